// The steps that take a program into SSA form.

import type { Departure } from "../from-ssa/index.ts";
import type { Program } from "../ir/nodes.ts";
import type { Options } from "../ir/options.ts";
import { type Context, eachFunction, type Pass } from "../ir/pass.ts";
import { makeMinimal, prune, semiPrune } from "../passes/prune.ts";
import { ifToCond } from "../to-ssa/if-to-cond.ts";
import { eightPhases } from "../to-ssa/index.ts";
import { PHASE_NAMES, PHASE_PURPOSES, type PhaseResult } from "../to-ssa/phase-result.ts";
import { checkZeroCount, zeroLocals } from "../to-ssa/zero-locals.ts";
import { type Finding, type Moment, verify } from "../verify/index.ts";

/** A pass or a phase that has just run. */
export interface Step {
  readonly name: string;
  readonly purpose?: string;
  /** Of a phase: what it gave, for each shader. */
  readonly results?: readonly PhaseResult[];
  /** Of leaving SSA: what it cost, for each function. */
  readonly departures?: readonly Departure[];
}

const IF_TO_COND: Pass = {
  name: "if-to-cond",
  purpose: "Turn an `if` of plain assignments into conditional assignments.",
  run: eachFunction(ifToCond),
};

const ZERO_LOCALS: Pass = {
  name: "zero-locals",
  purpose: "Start every local at zero.",
  run(program, context) {
    checkZeroCount(program);
    eachFunction(zeroLocals)(program, context);
  },
};

const MAKE_MINIMAL: Pass = {
  name: "make-minimal",
  purpose: "Drop each phi that has only one value to choose.",
  run: eachFunction(makeMinimal),
};

const SEMI_PRUNE: Pass = {
  name: "semi-prune",
  purpose: "Drop the phis of variables that are never live from one block into another.",
  run: eachFunction(semiPrune),
};

const PRUNE: Pass = {
  name: "prune",
  purpose: "Drop each phi whose variable is dead where it stands.",
  run: eachFunction(prune),
};

/** What follows the eight phases, under each placement. */
export const PRUNING: Readonly<Record<Options["phis"], readonly Pass[]>> = {
  exact: [],
  posted: [],
  reviewed: [],
  minimal: [MAKE_MINIMAL],
  "semi-pruned": [MAKE_MINIMAL, SEMI_PRUNE],
  pruned: [MAKE_MINIMAL, PRUNE],
};

export function* runPasses(
  program: Program,
  passes: readonly Pass[],
  context: Context,
): Generator<Step> {
  for (const { name, purpose, run } of passes) {
    run(program, context);
    yield { name, purpose };
  }
}

/** What the options ask for before conversion. The result is still a tree. */
export function* preparation(program: Program, context: Context): Generator<Step> {
  const { options } = context;
  if (options.undefined === "zero") yield* runPasses(program, [ZERO_LOCALS], context);
  if (options.ifToCond) yield* runPasses(program, [IF_TO_COND], context);
}

/** The eight phases, with all shaders of the program in step, and then any pruning. */
export function* conversion(program: Program, context: Context): Generator<Step> {
  const runs = program.shaders.map((shader) => eightPhases(shader, context));
  for (const name of PHASE_NAMES) {
    const results: PhaseResult[] = [];
    for (const run of runs) {
      const { done, value } = run.next();
      if (!done) results.push(value);
    }
    yield { name, purpose: PHASE_PURPOSES[name], results };
  }
  yield* runPasses(program, PRUNING[context.options.phis], context);
}

type PhaseName = (typeof PHASE_NAMES)[number];

const ONLY_LOOKING: readonly string[] = [
  "dead-branches",
  "loop-jumps",
  "variable-state",
  "stacks",
] satisfies PhaseName[];

/** False of a phase that leaves the tree as it was. */
export function changesTree({ name }: Step): boolean {
  return !ONLY_LOOKING.includes(name);
}

const MOMENTS: Readonly<Record<string, Moment>> = {
  "trivial-phis": "unnamed",
  rewrite: "renamed",
} satisfies Partial<Record<PhaseName, Moment>>;

/** Runs the checks that hold after this step. */
export function verifyAfter(step: Step, program: Program): Finding[] {
  return changesTree(step) ? verify(program, MOMENTS[step.name]) : [];
}
