// How many of minimal form's phis are dead, and how many of those counting uses fails to remove.

import { findLivePhis } from "../../lib/analysis/live-phis.ts";
import { functionsOf } from "../../lib/ir/walk.ts";
import { removeUnusedPhis } from "../../lib/reference/use-counts.ts";
import { compiledTo, measurement } from "./measurement.ts";

export const deadPhis = measurement({
  name: "dead-phis",
  title: "The dead phis of minimal form",
  columns: {
    dead: "phis that no statement reads, directly or through phis",
    missed: "those of them that are left when phis with no uses are removed, again and again",
  },
  measure: (sources) =>
    sources.map((source) => {
      const row = { dead: 0, missed: 0 };
      const program = compiledTo("ssa", source, { phis: "minimal" });
      for (const fn of functionsOf(program)) {
        const live = findLivePhis(fn);
        for (const [phi, uses] of removeUnusedPhis(fn)) {
          if (live.has(phi)) continue;
          row.dead++;
          if (uses > 0) row.missed++;
        }
      }
      return row;
    }),
});
