import { expect, test } from "vitest";
import { NodeMap, NodeSet } from "./node-map.ts";

const nodes = [0, 127, 128, 5_000_000].map((id) => ({ id }));

test("a map keeps a value for each id, however far apart, and null is a value", () => {
  const map = new NodeMap();
  expect(map.isEmpty).toBe(true);
  for (const node of nodes) map.set(node, node.id || null);
  expect(nodes.map((node) => map.get(node))).toEqual([null, 127, 128, 5_000_000]);
  expect([0, 1, 255, 256].map((id) => map.has({ id }))).toEqual([true, false, false, false]);
  expect(map.isEmpty).toBe(false);
});

test("a set lists each member once, with those that are added on the way", () => {
  const set = new NodeSet();
  set.add(nodes[3]);
  const visited = [];
  for (const node of set) {
    visited.push(node.id);
    for (const each of nodes) set.add(each);
  }
  expect(visited).toEqual([5_000_000, 0, 127, 128]);
});
