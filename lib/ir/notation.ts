// The notation that GLSL and the IR's listing share: precedence, stages, swizzles and literals.

import { componentCount, partCount, partType, type Scalar, type Type, typeName } from "./types.ts";

const LEVELS = [
  ["||"],
  ["^^"],
  ["&&"],
  ["|"],
  ["^"],
  ["&"],
  ["==", "!="],
  ["<", ">", "<=", ">="],
  ["<<", ">>"],
  ["+", "-"],
  ["*", "/", "%"],
];

/** How tightly each binary operator binds, from 1. All of them group to the left. */
export const BINARY_PRECEDENCE: ReadonlyMap<string, number> = new Map(
  LEVELS.flatMap((operators, level) => operators.map((operator) => [operator, level + 1])),
);
export const PREFIX_PRECEDENCE = LEVELS.length + 1;
export const POSTFIX_PRECEDENCE = LEVELS.length + 2;
export const PREFIX_OPERATORS: ReadonlySet<string> = new Set(["-", "!", "~"]);

export const STAGE_NAMES = { vert: "vertex", geom: "geometry", frag: "fragment" } as const;

export function swizzleText(components: readonly number[]): string {
  return components.reduce((text, component) => text + "xyzw"[component], "");
}

/** The shortest decimal that reads back as this 32-bit float; or `Infinity` or `NaN`. */
export function floatText(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (Object.is(value, -0)) return "-0.0";
  const shortest = shortestDecimal(value);
  const text = Math.abs(shortest) >= 1e9 ? shortest.toExponential() : String(shortest);
  return /[.e]/.test(text) ? text : `${text}.0`;
}

function shortestDecimal(value: number): number {
  // What people write, such as 0.25 or 12.5, is found by arithmetic, which is ten times as quick.
  let shortest = Math.round(value * 1000) / 1000;
  if (Math.abs(value) < 1000 && Math.fround(shortest) === value) return shortest;
  // Most floats need at most 6 digits, and reading the text back drops the zeros at its end.
  for (let digits = 6; digits <= 9; digits++) {
    shortest = Number(value.toPrecision(digits));
    if (Math.fround(shortest) === value) break;
  }
  return shortest;
}

export function scalarText(scalar: Scalar, value: number): string {
  switch (scalar) {
    case "float":
      return floatText(value);
    case "int":
      return String(value);
    case "uint":
      return `${value}u`;
    case "bool":
      return value ? "true" : "false";
  }
}

/** A flat value, written as a literal or as constructors of literals. */
export function valueText(type: Type, values: readonly number[]): string {
  if (type.kind === "scalar") return scalarText(type.scalar, values[0]);
  const isSplat = type.kind === "vector" && values.every((value) => Object.is(value, values[0]));
  const parts: string[] = [];
  for (let index = 0, at = 0; index < (isSplat ? 1 : partCount(type)); index++) {
    const part = partType(type, index);
    const size = componentCount(part);
    parts.push(valueText(part, values.slice(at, at + size)));
    at += size;
  }
  return `${typeName(type)}(${parts.join(", ")})`;
}
