import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { phibook as command } from "../bin/testing/command.ts";
import * as phibook from "./index.ts";

const manual = readFileSync(new URL("../docs/library.md", import.meta.url), "utf8");
const examples = [...manual.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code);

test.each(examples)("the manual's example %# prints what its comments say", (code) => {
  const printed = [];
  const log = (value) => printed.push(JSON.stringify(value));
  const script = code.replace(/^import (.*) from "phibook";/, "const $1 = phibook;");
  new Function("phibook", "console", script)(phibook, { log });
  expect(printed).not.toEqual([]);
  expect(printed).toEqual([...code.matchAll(/; \/\/ (.*)/g)].map(([, shown]) => shown));
});

test("the manual names every export", () => {
  for (const name of Object.keys(phibook)) expect(manual).toContain(`\`${name}`);
});

const BRANCH = `uniform float t;
void main() { float x = 1.0; if (t > 0.5) x = t * 2.0; gl_FragColor = vec4(x); }`;

test.each([{ phis: "best" }, { to: "regs" }, { stage: "fragment" }, { passes: ["dec"] }])(
  "refuses the option %j, even with a shader that does not compile",
  (options) => expect(() => phibook.compile("oops", options)).toThrow(RangeError),
);

test("prints the registers that the command does, and leaves the program as it is", async () => {
  const { program } = phibook.compile(BRANCH);
  const before = structuredClone(program);
  const { out } = await command("compile - --emit regs --predication predicate", BRANCH);
  expect(phibook.printRegisters(program, { predication: "predicate" })).toBe(out);
  expect(program).toEqual(before);
  expect(() => phibook.printRegisters(program, { fuse: true })).toThrow(RangeError);
});

test("refuses to print SSA form as GLSL, which would lose its phis", () => {
  expect(() => phibook.printSource(phibook.compile(BRANCH).program)).toThrow(/to: "out"/);
});
