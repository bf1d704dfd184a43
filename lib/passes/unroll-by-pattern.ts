// An unroller in the manner of 2014, for code that is not in SSA form. With no use-def chains to
// follow, it knows a counter only by its looks:
//
//     i = CONSTANT;
//     loop { if (TEST OF i) break;  …  i = i + CONSTANT; }
//
// It is in no pipeline. The book runs it on what leaving SSA makes of such a loop.

import { isWhole } from "../ir/builder.ts";
import { namer } from "../ir/names.ts";
import type {
  Assign,
  Expression,
  FunctionDefinition,
  Loop,
  Statement,
  Variable,
} from "../ir/nodes.ts";
import { constantValue, type Value } from "../ir/operations/index.ts";
import type { Context } from "../ir/pass.ts";
import { code } from "../ir/trace.ts";
import {
  forEachStatement,
  listsOf,
  placesWritten,
  reads,
  replaceExpressions,
  replaceNodes,
} from "../ir/walk.ts";
import { clone, sizeOf } from "./clone.ts";
import { jumpsIn, jumpsOf } from "./control-flow.ts";
import { MAX_TURNS, MAX_UNROLLED } from "./unroll.ts";

export function unrollByPattern(
  fn: FunctionDefinition,
  { build, trace }: Context<"unroll" | "keep">,
): void {
  const newName = namer(fn, build);
  const put = (counter: Variable, value: Value) => (node: Expression) =>
    node.kind === "read" && node.variable === counter
      ? build.constant(node, node.type, value)
      : node;

  /** The unrolled code, or the reason why there is none. */
  function unroll(loop: Loop, before: readonly Statement[]): Statement[] | string {
    const position = loop.body.findIndex(
      (node) => node.kind === "if" && jumpsIn([node]).length > 0,
    );
    const [head, [test, ...body]] = [loop.body.slice(0, position), loop.body.slice(position)];
    const isExitTest = test?.kind === "if" && test.thenArm.at(-1)?.kind === "break";
    if (!isExitTest || test.elseArm.length > 0) return "It has no `if (…) break`.";
    if (jumpsOf(loop).length > 1) return "It has another jump.";
    const step = body.find((node) => isStep(node) && reads(test.condition, node.place.variable));
    if (step?.kind !== "assign") return "No variable in its test is stepped like `i = i + 1`.";
    const counter = step.place.variable;
    if (writesOf([loop], counter) > 1) return `${code(counter)} is written twice in it.`;
    const start = before.findLast((node) => node.kind === "call" || writesOf([node], counter) > 0);
    const isSet = start?.kind === "assign" && isWhole(start.place) && !start.condition;
    let value = isSet && counter.storage !== "global" ? constantValue(start.value) : null;

    const unrolled: Statement[] = [];
    const at = (node: Expression, now: Value): Value | null =>
      constantValue(replaceNodes(build.copy(node), put(counter, now)));
    for (let turn = 0; value && turn <= MAX_TURNS; turn++) {
      const leaves = at(test.condition, value)?.[0];
      if (leaves === 1) return unrolled.concat(head, test.thenArm.slice(0, -1));
      if (leaves !== 0 || turn * sizeOf([loop]) > MAX_UNROLLED) break;
      const { statements } = clone([...head, ...body], new Map(), newName, build);
      const replace = put(counter, value);
      forEachStatement(statements.slice(0, loop.body.indexOf(step)), (node) => {
        replaceExpressions(node, replace);
      });
      unrolled.push(...statements);
      value = at(step.value, value);
    }
    return `${code(counter)} does not run between constants, or runs too far.`;
  }

  function visit(list: Statement[]): void {
    for (const node of list.splice(0)) {
      listsOf(node).forEach(visit);
      const result = node.kind === "loop" ? unroll(node, list) : null;
      if (Array.isArray(result)) {
        trace?.({ kind: "unroll", node, why: "Its start, test and step all match the pattern." });
        list.push(...result);
        continue;
      }
      if (result) trace?.({ kind: "keep", node, why: result });
      list.push(node);
    }
  }

  visit(fn.body);
}

/** `i = i + CONSTANT`, or `i = i - CONSTANT`. */
function isStep(node: Statement): node is Assign {
  if (node.kind !== "assign" || !isWhole(node.place) || node.condition) return false;
  const { value } = node;
  if (value.kind !== "operation" || !["+", "-"].includes(value.operator)) return false;
  const [left, right] = value.operands;
  return (
    left.kind === "read" && left.variable === node.place.variable && right?.kind === "constant"
  );
}

function writesOf(list: readonly Statement[], variable: Variable): number {
  let count = 0;
  forEachStatement(list, (node) => {
    count += placesWritten(node).filter((place) => place.variable === variable).length;
  });
  return count;
}
