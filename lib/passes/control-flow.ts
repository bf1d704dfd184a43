// Small changes to control flow that several passes end with.

import { removeUnreachable } from "../analysis/unreachable.ts";
import { type Builder, whole } from "../ir/builder.ts";
import type { Assign, Edge, FunctionDefinition, Jump, Loop, Phi, Statement } from "../ir/nodes.ts";
import type { Context } from "../ir/pass.ts";
import { replaceStatements } from "../ir/walk.ts";

/** A loop's own breaks and continues, in the order of the text. */
export function jumpsOf(loop: Loop): Jump[] {
  return jumpsIn(loop.body);
}

/** The jumps that leave a list. */
export function jumpsIn(list: readonly Statement[], jumps: Jump[] = []): Jump[] {
  for (const node of list) {
    if (node.kind === "break" || node.kind === "continue") jumps.push(node);
    if (node.kind !== "if") continue;
    jumpsIn(node.thenArm, jumps);
    jumpsIn(node.elseArm, jumps);
  }
  return jumps;
}

/** What some phis amount to when control is known to come by one edge. */
function copiesFor(phis: readonly Phi[], edge: Edge, build: Builder): Assign[] {
  return phis.map((phi) => build.assign(phi, whole(phi.target), build.readOperand(phi, edge)));
}

/** Replaces an `if` on a constant with its arm, and a loop that just runs once with its body. */
export function straighten(fn: FunctionDefinition, { build, trace }: Context<"straighten">): void {
  let hasLostPaths = false;
  replaceStatements(fn.body, (node) => {
    if (node.kind !== "if" || node.condition.kind !== "constant") return node;
    const side = node.condition.values[0] ? "then" : "else";
    const arm = side === "then" ? node.thenArm : node.elseArm;
    trace?.({ kind: "straighten", node, why: `Only the ${side} arm can run, so the test goes.` });
    hasLostPaths = true;
    return [...arm, ...copiesFor(node.joinPhis, side, build)];
  });
  if (hasLostPaths) removeUnreachable(fn, build);
  replaceStatements(fn.body, (node) => {
    if (node.kind !== "loop") return node;
    const last = node.body.at(-1);
    if (last?.kind !== "break" || jumpsOf(node).length > 1) return node;
    trace?.({ kind: "straighten", node, why: "This loop never goes round, so it is no loop." });
    return [
      ...copiesFor(node.headerPhis, "entry", build),
      ...node.body.slice(0, -1),
      ...copiesFor(node.exitPhis, last.id, build),
    ];
  });
}
