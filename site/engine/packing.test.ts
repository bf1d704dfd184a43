import fc from "fast-check";
import { expect, test } from "vitest";
import { pack, unpack } from "./packing.ts";

const sent = (value) => unpack(structuredClone(pack(value)));

test("any value arrives as `postMessage` would have brought it", () => {
  const anything = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withTypedArray: true,
    withUnicodeString: true,
    key: fc.constantFrom("a", "b", "c", "0", "length", ""),
  });
  const property = fc.property(fc.array(anything), (value) => {
    expect(sent(value)).toStrictEqual(structuredClone(value));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("numbers that do not fit beside a tag keep their values", () => {
  const numbers = [0, -0, -1, 2 ** 28 - 1, 2 ** 28, -(2 ** 28) - 1, 2 ** 32, 0.5, Number.NaN];
  expect(sent(numbers)).toStrictEqual(numbers);
});

test("a value longer than the first array of codes arrives whole", () => {
  const rows = Array.from({ length: 3000 }, (_, i) => ({ text: `the text of row ${i}`, of: [i] }));
  expect(sent(rows)).toStrictEqual(rows);
});

test("what is shared stays shared, and a cycle stays a cycle", () => {
  const line = { mentions: [] };
  const ring = { lines: [line, line] };
  ring.self = ring;
  const copy = sent(ring);
  expect(copy.lines[0]).toBe(copy.lines[1]);
  expect(copy.self).toBe(copy);
});

test("a key that a user chose stays a key", () => {
  const values = JSON.parse('[{"__proto__": {"x": 1}}, {"constructor": 2}]');
  values.push({ '"]: 0 }; throw 1; //\u2028\\': 3 });
  const copy = sent(values);
  expect(JSON.stringify(copy)).toBe(JSON.stringify(values));
  expect(copy[0].x).toBeUndefined();
});
