import { expect, test } from "vitest";
import { diagnosticsOf, read } from "./read.ts";

const SHADER = "void main() { float x = N; }";

test("two queries never get the same program, since each changes its own", () => {
  const options = { defines: { N: "1.0" } };
  expect(diagnosticsOf(SHADER, options)).toEqual([]);
  expect(read(SHADER, options)).not.toBe(read(SHADER, options));
});

test("a program that was checked under other options is read again", () => {
  diagnosticsOf(SHADER, { defines: { N: "1.0" } });
  expect(() => read(SHADER)).toThrow("Line 1, column 25");
});
