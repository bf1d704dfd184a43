// Brings every Update into the one shape that can be done in place, the shape that phase 7 made:
//
//     a_2 = Update(a_1, i, Update(Access(a_1, i), j, x));
//     a_2 = select(c, Update(a_1, i, x), a_1);
//
// An Update that stands anywhere else gets a statement of its own.

import { findValues } from "../analysis/values.ts";
import { whole } from "../ir/builder.ts";
import { isName, namer } from "../ir/names.ts";
import type {
  Assign,
  Expression,
  FunctionDefinition,
  Operation,
  Statement,
  Update,
} from "../ir/nodes.ts";
import type { Context } from "../ir/pass.ts";
import { hasUpdate, replaceRoots, replaceStatements } from "../ir/walk.ts";
import { gatherUpdates } from "./gather-updates.ts";

/** An assignment whose value is an old version with one part overwritten. */
export interface Overwrite {
  readonly statement: Assign;
  /** The outermost Update in it. Its old version is an SSA name, or undefined. */
  readonly update: Update;
}

export function findOverwrites(fn: FunctionDefinition, { build }: Context<never>): Overwrite[] {
  if (!hasUpdate(fn)) return [];
  gatherUpdates(fn, build);
  const { same } = findValues(fn);
  const newName = namer(fn, build);
  const overwrites: Overwrite[] = [];
  let before: Statement[] = [];

  function define(value: Expression): Assign {
    const name = newName(value, build.temporary(value, value.type));
    return build.assign(value, whole(name), value);
  }

  /** The outermost Update of a value that has the right shape. */
  function updateIn(value: Expression): Update | null {
    if (!isSelect(value)) return value.kind === "update" ? value : null;
    const [, update, otherwise] = value.operands;
    return update.kind === "update" && same(update.operands[0], otherwise, true) ? update : null;
  }

  /** Moves every Update in an expression out to a statement before this one. */
  function extract(value: Expression): Expression {
    if (updateIn(value)) return extractAll(define(value));
    if (!("operands" in value)) return value;
    const operands: Expression[] = value.operands;
    for (const [i, operand] of operands.entries()) operands[i] = extract(operand);
    return value;
  }

  function extractAll(statement: Assign): Expression {
    before.push(shape(statement));
    return build.read(statement, statement.place.variable);
  }

  function shape(statement: Assign): Assign {
    const { value } = statement;
    const update = updateIn(value);
    if (!update) {
      statement.value = extract(value);
      return statement;
    }
    const nest = [update];
    for (let outer = update; isNested(outer); ) {
      outer = outer.operands[2] as Update;
      nest.push(outer);
    }
    let [old] = update.operands;
    const isNamed = old.kind === "read" && isName(old.variable);
    if (!isNamed && old.kind !== "undefined") old = extractAll(define(old));

    // The nest is rebuilt on its old version, which may now have a name.
    let base = old;
    for (const { operands } of nest) {
      operands[0] = base;
      operands[1] = extract(operands[1]);
      base = build.access(base, build.copy(base), build.copy(operands[1]));
    }
    const { operands } = nest[nest.length - 1];
    operands[2] = extract(operands[2]);
    if (isSelect(value)) {
      value.operands[0] = extract(value.operands[0]);
      value.operands[2] = build.copy(old);
    }
    overwrites.push({ statement, update });
    return statement;
  }

  /** Is the new part made from the part that it replaces? */
  function isNested({ operands: [old, index, part] }: Update): boolean {
    if (part.kind !== "update") return false;
    const [inner] = part.operands;
    return inner.kind === "undefined" || same(inner, build.access(old, old, index), true);
  }

  replaceStatements(fn.body, (statement) => {
    before = [];
    if (statement.kind === "assign" && isName(statement.place.variable)) shape(statement);
    else replaceRoots(statement, extract);
    return before.length > 0 ? [...before, statement] : statement;
  });
  return overwrites;
}

export function isSelect(value: Expression): value is Operation & { operator: "select" } {
  return value.kind === "operation" && value.operator === "select";
}
