// SSA form on the fly (Braun, Buchwald, Hack, Leißa, Mallon and Zwinkau). It works backward from
// the reads, needs no dominators, and gives pruned form.
//
// A block is filled when its statements are renamed, and sealed when all its predecessors are
// filled. The paper's search is recursive. It can go as deep as the program is long, so here the
// phis that still need operands wait in a list.

import { reversePostorder } from "../analysis/dominators.ts";
import { redundantGroups } from "../analysis/redundant-groups.ts";
import { addTo } from "../ir/maps.ts";
import {
  type Block,
  type Graph,
  type GraphTrace,
  newName,
  newPhi,
  type Phi,
  replacePhi,
  resolve,
  type Value,
  type Variable,
} from "./graph.ts";
import * as tell from "./sentences.ts";

export function braun(graph: Graph, trace?: GraphTrace): void {
  /** For each block, what each variable is known to hold at the point that filling has reached. */
  const known = graph.map(() => new Map<Variable, Value>());
  /** For each block, how many of its predecessors are not filled. */
  const unfilled = graph.map(({ predecessors }) => predecessors.length);
  const needOperands: Phi[] = [];
  /** The phis to look at again if a value is replaced. */
  const users = new Map<Value, Phi[]>();

  function lookUp(variable: Variable, from: Block): Value {
    const passed: Block[] = [];
    let block = from;
    while (!known[block.index].has(variable)) {
      const { index, predecessors } = block;
      if (index === variable.first) {
        known[index].set(variable, null);
      } else if (predecessors.length === 1) {
        trace?.({ kind: "ask", block, others: predecessors, ...tell.ask(block, variable) });
        passed.push(block);
        block = graph[predecessors[0]];
      } else {
        // The phi is the answer from now on, so a search that comes round a loop ends at it.
        const phi = newPhi(variable, block, ++variable.versions);
        known[index].set(variable, phi);
        if (unfilled[index] === 0) needOperands.push(phi);
        trace?.({ kind: "place", ...tell.pathsMeet(phi, unfilled[index] === 0) });
      }
    }
    const value = resolve(known[block.index].get(variable) ?? null);
    for (const { index } of passed) known[index].set(variable, value);
    return value;
  }

  function addOperands(): void {
    for (let phi = needOperands.pop(); phi; phi = needOperands.pop()) {
      for (const index of phi.block.predecessors) {
        const value = lookUp(phi.variable, graph[index]);
        phi.operands.push(value);
        trace?.({ kind: "operand", ...tell.operand(phi, graph[index], value) });
      }
      removeIfTrivial(phi);
    }
  }

  function removeIfTrivial(first: Phi): void {
    const suspects = [first];
    for (const phi of suspects) {
      if (phi.replacement !== undefined) continue;
      const values = new Set(phi.operands.map(resolve));
      values.delete(phi);
      const [value = null, other] = values;
      if (values.size > 1) {
        // These two prove that the phi is needed, for as long as both of them last.
        for (const witness of [value, other]) addTo(users, witness, phi);
        continue;
      }
      trace?.({ kind: "trivial", ...tell.trivial(phi, value) });
      replacePhi(phi, value);
      for (const user of users.get(phi) ?? []) suspects.push(user);
    }
  }

  function fill(block: Block): void {
    for (const line of block.instructions) {
      for (const variable of line.reads) {
        trace?.({ kind: "read", block, line, ...tell.question(variable) });
        const value = lookUp(variable, block);
        addOperands();
        line.values.push(value);
        trace?.({ kind: "use", block, line, ...tell.answer(variable, resolve(value)) });
      }
      for (const name of line.writes.map(newName)) {
        line.names.push(name);
        known[block.index].set(name.variable, name);
        trace?.({ kind: "write", block, line, ...tell.note(block, name) });
      }
    }
  }

  function seal(block: Block): void {
    if (block.predecessors.length === 1) return; // Only a join can have phis that wait.
    trace?.({ kind: "seal", block, others: block.predecessors, ...tell.seal(block) });
    for (const phi of block.phis) needOperands.push(phi);
    addOperands();
  }

  // In this order a block's only predecessor is always filled before it.
  for (const index of reversePostorder(graph)) {
    fill(graph[index]);
    for (const next of graph[index].successors) if (--unfilled[next] === 0) seal(graph[next]);
  }
  removeRedundantGroups(graph, trace);
  for (const { phis, instructions } of graph) {
    for (const { operands } of phis) resolveAll(operands);
    for (const { values } of instructions) resolveAll(values);
  }
}

/** In a loop with two ways in, phis can feed one another so that none is trivial. */
function removeRedundantGroups(graph: Graph, trace?: GraphTrace): void {
  const placed = graph.flatMap(({ phis }) => [...phis]);
  const valuesOf = (phi: Phi): Value[] => phi.operands.map(resolve);
  for (const [group, value] of redundantGroups(placed, (phi): Value => phi, valuesOf)) {
    for (const phi of group) {
      trace?.({ kind: "group", ...tell.group(phi, group, value) });
      replacePhi(phi, value);
    }
  }
}

function resolveAll(values: Value[]): void {
  for (const [index, value] of values.entries()) values[index] = resolve(value);
}
