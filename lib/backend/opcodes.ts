// The classic opcodes. What each computes is a row of the compiler's one table of operations.

import {
  type ComponentRule,
  choose,
  convert,
  findOverload,
  UNDEFINED,
} from "../ir/operations/index.ts";
import { type Scalar, type Type, vectorType } from "../ir/types.ts";

/** Works on each component that it writes, from the same lane of each source. */
interface Lanewise {
  readonly sources: number;
  /** The operators and functions that select it. It computes the first that takes its type. */
  readonly operators?: readonly string[];
  /** For the few that are no single operation. Null for a type that it does not take. */
  readonly rule?: (scalar: Scalar) => ComponentRule | null;
  /** It only moves values, so it is printed without a type. */
  readonly untyped?: true;
}

function ruleOf(operator: string, scalar: Scalar, sources: number): ComponentRule | null {
  const withLength = (length: number): ComponentRule | null =>
    findOverload(operator, new Array<Type>(sources).fill(vectorType(scalar, length)))?.each ?? null;
  return withLength(4) ?? withLength(1);
}

/** The product is rounded before the sum, so fusing never changes a result. */
function multiplyAdd(scalar: Scalar): ComponentRule | null {
  const [times, plus] = [ruleOf("*", scalar, 2), ruleOf("+", scalar, 2)];
  return times && plus && ((a, b, c) => plus(times(a, b, 0), c, 0));
}

function reciprocal(scalar: Scalar): ComponentRule | null {
  const divide = scalar === "float" ? ruleOf("/", scalar, 2) : null;
  return divide && ((a) => divide(1, a, 0));
}

const compare: ComponentRule = (a, b, c) => choose(a === UNDEFINED ? a : Number(a < 0), b, c);

const unary = (...operators: string[]): Lanewise => ({ sources: 1, operators });
const binary = (...operators: string[]): Lanewise => ({ sources: 2, operators });
const conversion = (to: Scalar): Lanewise => ({
  sources: 1,
  rule: () => (a) => convert(to, a),
  untyped: true,
});

export const LANEWISE: ReadonlyMap<string, Lanewise> = new Map(
  Object.entries<Lanewise>({
    MOV: { sources: 1, rule: () => (a) => a, untyped: true },
    CMP: { sources: 3, rule: () => compare, untyped: true },
    ARL: conversion("int"),
    FLT: conversion("float"),
    INT: conversion("int"),
    UINT: conversion("uint"),
    ADD: binary("+"),
    SUB: binary("-"),
    MUL: binary("*", "matrixCompMult"),
    MAD: { sources: 3, rule: multiplyAdd },
    DIV: binary("/"),
    MOD: binary("%"),
    RCP: { sources: 1, rule: reciprocal },
    RSQ: unary("inversesqrt"),
    ABS: unary("abs"),
    SSG: unary("sign"),
    FLR: unary("floor"),
    FRC: unary("fract"),
    TRUNC: unary("trunc"),
    EX2: unary("exp2"),
    LG2: unary("log2"),
    POW: binary("pow"),
    SIN: unary("sin"),
    COS: unary("cos"),
    MIN: binary("min"),
    MAX: binary("max"),
    DDX: unary("dFdx"),
    DDY: unary("dFdy"),
    SLT: binary("lessThan", "<"),
    SLE: binary("lessThanEqual", "<="),
    SGT: binary("greaterThan", ">"),
    SGE: binary("greaterThanEqual", ">="),
    SEQ: binary("equal"),
    SNE: binary("notEqual"),
    AND: binary("&", "&&"),
    OR: binary("|", "||"),
    XOR: binary("^", "^^"),
    NOT: unary("~", "!", "not"),
    SHL: binary("<<"),
    SHR: binary(">>"),
  }),
);

const SELECTED = new Map(
  [...LANEWISE].flatMap(([opcode, { operators = [] }]) => operators.map((each) => [each, opcode])),
);

export function lanewiseOpcode(operator: string): string | undefined {
  return SELECTED.get(operator);
}

/** Null if the opcode does not take that type. */
export function lanewiseRule(opcode: string, scalar: Scalar): ComponentRule | null {
  const row = LANEWISE.get(opcode);
  if (row?.rule) return row.rule(scalar);
  const rules = row?.operators?.map((operator) => ruleOf(operator, scalar, row.sources));
  return rules?.find((rule) => rule !== null) ?? null;
}

/** The classic opcodes that mix lanes. Each is a function on two vectors of one length. */
export const ACROSS_LANES: ReadonlyMap<string, { name: string; length: number }> = new Map([
  ["DP2", { name: "dot", length: 2 }],
  ["DP3", { name: "dot", length: 3 }],
  ["DP4", { name: "dot", length: 4 }],
  ["XPD", { name: "cross", length: 3 }],
]);

const CONTROL = new Set(
  "IF ELSE ENDIF BGNLOOP ENDLOOP BRK CONT BGNSUB ENDSUB CAL RET KIL EMIT ENDPRIM END".split(" "),
);

/** It writes no register, and no instruction may be moved across it. */
export function isControl(opcode: string): boolean {
  return CONTROL.has(opcode);
}

export const SUFFIXES: Readonly<Record<Scalar, string>> = {
  float: "",
  int: ".S",
  uint: ".U",
  bool: ".B",
};
