// Runs a shader's machine as the interpreter of the IR runs the shader: inputs and outputs by name.

import type { Shader, Variable } from "../ir/nodes.ts";
import { filled, UNDEFINED } from "../ir/operations/index.ts";
import { componentCount } from "../ir/types.ts";
import { inputValues } from "../run/inputs.ts";
import type { Outputs, Runner } from "../run/invocation.ts";
import { maxVertices, readOutputs } from "../run/outputs.ts";
import { executor, startingMemory } from "./execute.ts";
import { registerTypes } from "./layout.ts";
import type { Binding, Machine } from "./machine.ts";

/** Where each component of a variable's flat value lies in its file. */
function addressesOf({ variable, index }: Binding): number[] {
  return registerTypes(variable.type).flatMap((type, row) =>
    filled(componentCount(type), 4 * (index + row)).map((first, component) => first + component),
  );
}

/** A pixel runs alone, so a derivative is zero. The runner takes no `trace` and no `watch`. */
export function prepareMachine(machine: Machine, shader: Shader): Runner {
  const execute = executor(machine);
  const image = startingMemory(machine);
  const homes = new Map(
    machine.bindings.map((each) => [each.variable, { ...each, addresses: addressesOf(each) }]),
  );
  // `ftransform()` reads built-ins that the shader itself need not mention.
  const withState = { ...shader, globals: [...new Set([...shader.globals, ...homes.keys()])] };
  const mostVertices = maxVertices(shader);

  return ({ inputs = {}, ignoreUnknownInputs, textures, maxSteps } = {}) => {
    const { TEMP, CONST, IN, OUT } = image;
    const memory = { TEMP: TEMP.slice(), CONST: CONST.slice(), IN: IN.slice(), OUT: OUT.slice() };
    const given = inputValues(withState, inputs, ignoreUnknownInputs);
    for (const { variable, file, addresses } of homes.values()) {
      const values = given.get(variable) ?? variable.initializer?.values ?? [];
      for (const [i, value] of values.entries()) memory[file][addresses[i]] = value;
    }

    const read = (variable: Variable): number[] =>
      homes.get(variable)?.addresses.map((address) => memory.OUT[address] ?? UNDEFINED) ??
      filled(componentCount(variable.type), UNDEFINED);
    const strips: Outputs[][] = [[]];
    let emitted = 0;
    function onEmit(opcode: string): void {
      if (opcode === "ENDPRIM") {
        strips.push([]);
        return;
      }
      if (emitted++ < mostVertices) strips[strips.length - 1].push(readOutputs(shader, read));
      memory.OUT.fill(UNDEFINED);
    }

    const execution = execute(memory, { textures, maxSteps, onEmit });
    if (execution.discarded) memory.OUT.fill(UNDEFINED);
    const isGeometry = shader.language.stage === "geom";
    const primitives = isGeometry ? strips.filter((strip) => strip.length > 0) : undefined;
    return { ...execution, outputs: readOutputs(shader, read), primitives };
  };
}
