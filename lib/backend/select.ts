// Instruction selection: from a tree that is not in SSA form to the register machine. Every
// variable and every intermediate result gets a `TEMP` of its own; allocation packs them later.

import { placeType, typeAt } from "../ir/builder.ts";
import { tally } from "../ir/maps.ts";
import type {
  Assign,
  Call,
  Expression,
  FunctionDefinition,
  NodeId,
  Place,
  Shader,
  Statement,
} from "../ir/nodes.ts";
import { BOOL, partCount, type Type } from "../ir/types.ts";
import { forEachStatement } from "../ir/walk.ts";
import type { Emitter } from "./emitter.ts";
import { fitsOneRegister, partOf, registerTypes, scalarOf, split } from "./layout.ts";
import { ALWAYS, negated, type Register, type Source, swizzled, widthOf } from "./machine.ts";
import { indexed, laneChosen, selectInto, selectValue } from "./select-expression.ts";

interface Routine {
  readonly fn: FunctionDefinition;
  readonly name: string;
  /** GLSL has no recursion, so a function's result, like its parameters, has one fixed home. */
  readonly result: Register | null;
}

interface Scope {
  readonly out: Emitter;
  readonly routines: ReadonlyMap<NodeId, Routine>;
  readonly result: Register | null;
  /** A conditional assignment gets guards. Otherwise it is a `CMP` that reads its own target. */
  readonly hasGuards: boolean;
}

/** Selects `functions`, which must include all that they call, callees first. */
export function selectFunctions(
  out: Emitter,
  functions: readonly FunctionDefinition[],
  hasGuards: boolean,
): void {
  const routines = new Map<NodeId, Routine>();
  const overloads = new Map<string, number>();
  for (const fn of functions) {
    const count = tally(overloads, fn.name);
    const name = count === 1 ? fn.name : `${fn.name}@${count}`;
    const result = fn.returnType.kind === "void" ? null : out.fresh(fn.returnType);
    routines.set(fn.id, { fn, name, result });

    const isMain = fn.name === "main" && fn === functions.at(-1);
    for (const global of isMain ? out.globals : []) {
      if (global.storage !== "global" || !global.initializer) continue;
      out.at = global;
      selectInto(out, global.initializer, out.home(global));
    }
    out.at = fn;
    if (!isMain) out.control("BGNSUB", [], name);
    selectList({ out, routines, result, hasGuards }, fn.body);
    out.at = fn;
    out.control(isMain ? "END" : "ENDSUB");
  }
}

/** `main`, after all that it calls. */
export function functionsInUse({ functions }: Shader): FunctionDefinition[] {
  const called = new Set<NodeId>();
  const inUse = functions.toReversed().filter((fn) => {
    if (fn.name !== "main" && !called.has(fn.id)) return false;
    forEachStatement(fn.body, (statement) => {
      if (statement.kind === "call") called.add(statement.callee);
    });
    return true;
  });
  return inUse.reverse();
}

function selectList(scope: Scope, list: readonly Statement[]): void {
  const { out } = scope;
  const close = (statement: Statement, opcode: string): void => {
    out.at = statement;
    out.control(opcode);
  };
  for (const statement of list) {
    out.at = statement;
    switch (statement.kind) {
      case "declare":
        break;
      case "assign":
        selectAssign(scope, statement);
        break;
      case "call":
        selectCall(scope, statement);
        break;
      case "if":
        out.control("IF", [selectValue(out, statement.condition)]);
        selectList(scope, statement.thenArm);
        if (statement.elseArm.length > 0) close(statement, "ELSE");
        selectList(scope, statement.elseArm);
        close(statement, "ENDIF");
        break;
      case "loop":
        out.control("BGNLOOP");
        selectList(scope, statement.body);
        close(statement, "ENDLOOP");
        break;
      case "return":
        if (statement.value && scope.result) selectInto(out, statement.value, scope.result);
        out.control("RET");
        break;
      case "break":
        out.control("BRK");
        break;
      case "continue":
        out.control("CONT");
        break;
      case "discard":
        out.control("KIL");
        break;
      case "emit":
        out.control(statement.what === "vertex" ? "EMIT" : "ENDPRIM");
        break;
    }
  }
}

/** The registers of a place, and the lane among them if only the running program knows it. */
interface Target {
  readonly registers: Register;
  readonly type: Type;
  readonly lane: Source | null;
}

function selectPlace(out: Emitter, place: Place): Target {
  let registers = out.home(place.variable);
  let { type } = place.variable;
  for (const step of place.path) {
    const index = selectValue(out, step);
    if (index.file !== "literal" && type.kind === "vector") {
      return { registers, type, lane: laneChosen(out, index, widthOf(registers)) };
    }
    if (index.file !== "literal") registers = indexed(out, registers, type, index);
    else if (index.values[0] >= 0 && index.values[0] < partCount(type)) {
      registers = partOf(registers, type, index.values[0]);
    } else registers = out.fresh(typeAt(type, step)); // Out of range: the write goes nowhere.
    type = typeAt(type, step);
  }
  if (place.mask) registers = swizzled(registers, place.mask);
  return { registers, type: placeType(place), lane: null };
}

/** With a `test`, the lanes in which that is false keep what they had. */
function store(out: Emitter, target: Target, value: Source, test = target.lane): void {
  const { registers, type } = target;
  if (!test) {
    out.copy(registers, value, type);
    return;
  }
  const [types, values] = [registerTypes(type), split(value, type)];
  split(registers, type).forEach((row, i) => {
    out.lanewise("CMP", scalarOf(types[i]), row, negated(test), values[i], row);
  });
}

function selectAssign({ out, hasGuards }: Scope, { place, value, condition }: Assign): void {
  if (value.kind === "undefined") return;
  if (condition && hasGuards) guardWith(out, condition, place);
  const target = selectPlace(out, place);
  if (condition && !hasGuards) {
    let test = selectValue(out, condition);
    if (target.lane) {
      test = out.lanewise("AND", "bool", out.fresh(target.type), test, target.lane);
    }
    // The first of several writes could change what the condition reads.
    else if (!fitsOneRegister(target.type)) {
      test = out.lanewise("MOV", "bool", out.fresh(BOOL), test);
    }
    store(out, target, selectValue(out, value), test);
  } else if (target.lane) store(out, target, selectValue(out, value));
  else selectInto(out, value, target.registers);
  out.guard = ALWAYS;
}

/** Adds the tests of `p && !q && …` to the guard of the instructions that follow. */
function guardWith(out: Emitter, condition: Expression, written: Place): void {
  const operation = condition.kind === "operation" ? condition : null;
  if (operation?.operator === "&&") {
    for (const operand of operation.operands) guardWith(out, operand, written);
    return;
  }
  const wanted = operation?.operator !== "!";
  const value = selectValue(out, operation && !wanted ? operation.operands[0] : condition);
  const isSteady =
    value.file !== "literal" && !value.relative && value.variable !== written.variable;
  const of = isSteady ? value : out.lanewise("MOV", "bool", out.fresh(BOOL), value);
  out.guard = [...out.guard, { of, wanted }];
}

function selectCall({ out, routines }: Scope, call: Call): void {
  const callee = routines.get(call.callee);
  if (!callee) throw new Error("a function is selected before the functions that call it");
  const copiesBack: [Target, Register][] = [];
  call.arguments.forEach((argument, i) => {
    const parameter = out.home(callee.fn.parameters[i].variable);
    if (argument.direction === "in") {
      selectInto(out, argument.value, parameter);
      return;
    }
    const target = selectPlace(out, argument.place);
    copiesBack.push([target, parameter]);
    if (argument.direction === "inout") {
      selectInto(out, out.build.readPlace(call, argument.place), parameter);
    }
  });
  if (call.result && callee.result) copiesBack.push([selectPlace(out, call.result), callee.result]);
  out.control("CAL", [], callee.name);
  for (const [target, value] of copiesBack) store(out, target, value);
}
