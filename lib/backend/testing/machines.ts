// Machines for tests: typed as listings, or compiled from GLSL.

import { componentsOf } from "../../run/outputs.ts";
import { compiled } from "../../testing/compile.ts";
import { executor, startingMemory } from "../execute.ts";
import { prepareMachine, toRegisters } from "../index.ts";
import { parseListing } from "../parse.ts";
import { listMachine } from "../print.ts";

/** A listing of the shape that the 2011 thread describes. */
export const THREAD = `
  MUL TEMP[0], IN[0], IN[1]
  RCP TEMP[1], TEMP[0]
  CMP TEMP[2], TEMP[1], IN[1], TEMP[2]`;

export function typed(text) {
  const { machine, diagnostics } = parseListing(text);
  if (!machine) throw new Error(diagnostics.map((each) => each.message).join("\n"));
  return machine;
}

export function linesOf(machine) {
  return listMachine(machine).flatMap(({ role, text }) => (role === "declaration" ? [] : text));
}

/** What a machine leaves in `OUT`, given the first components of `IN`. */
export function outputOf(machine, input = []) {
  const memory = startingMemory(machine);
  memory.IN.set(input.slice(0, memory.IN.length));
  executor(machine)(memory, { maxSteps: 100_000 });
  return componentsOf(memory.OUT);
}

/** The machine of the last shader. */
export function machineOf(source, options = {}) {
  return toRegisters(compiled(source, options), options).at(-1);
}

/** Runs the last shader on the register machine. */
export function runnerOf(source, options = {}) {
  const program = compiled(source, options);
  const runner = prepareMachine(toRegisters(program, options).at(-1), program.shaders.at(-1));
  return (inputs) => runner({ inputs });
}
