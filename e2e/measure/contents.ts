// What each set has. A set with no loops or no arrays says nothing about them.

import { countProgram } from "../../lib/analysis/stats.ts";
import type { Program } from "../../lib/ir/nodes.ts";
import { forEachStatement, functionsOf } from "../../lib/ir/walk.ts";
import { compiledTo, measurement } from "./measurement.ts";

export const contents = measurement({
  name: "contents",
  title: "What the sets hold, as trees before conversion",
  columns: {
    programs: "programs that compile",
    statements: "statements, without declarations",
    ifs: "ifs, a loop's own test included",
    loops: "loops",
    jumps: "breaks and continues that stand in the source",
    discards: "discards",
    localArrays: "local arrays",
    withLoop: "programs with a loop",
    withJump: "programs with a break or a continue in the source",
    withArray: "programs with a local array",
  },
  measure: (sources) =>
    sources.map((source) => {
      const program = compiledTo("tree", source);
      const { statements, ifs, loops, discards, localArrays } = countProgram(program);
      const jumps = writtenJumps(program);
      return {
        programs: 1,
        statements,
        ifs,
        loops,
        jumps,
        discards,
        localArrays,
        withLoop: Math.sign(loops),
        withJump: Math.sign(jumps),
        withArray: Math.sign(localArrays),
      };
    }),
});

/** Lowering gives every `for` loop a `break` of its own, which its author never wrote. */
function writtenJumps(program: Program): number {
  const starts = new Set<number>();
  for (const fn of functionsOf(program)) {
    forEachStatement(fn.body, ({ kind, span }) => {
      if (kind !== "break" && kind !== "continue") return;
      if (/^(break|continue)\b/.test(program.source.text.slice(span.start, span.end))) {
        starts.add(span.start);
      }
    });
  }
  return starts.size;
}
