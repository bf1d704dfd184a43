// What the playground asks the compiler for, and the program that answers it.

import type { BackendOptions } from "../../../lib/backend/options.ts";
import type { Program } from "../../../lib/ir/nodes.ts";
import { type Options, withDefaults } from "../../../lib/ir/options.ts";
import { runToEnd } from "../../../lib/ir/pass.ts";
import { chosenPasses } from "../../../lib/pipeline/passes.ts";
import { steps } from "../../../lib/pipeline/steps.ts";
import { type QueryOptions, read } from "../../recording/read.ts";

export interface Request extends QueryOptions, Partial<BackendOptions> {
  readonly text: string;
  /** Runs the standard passes before those that are named. */
  readonly optimise?: boolean;
}

/** "ssa" is fresh from conversion, and "optimised" is SSA form after the passes. */
export type IrForm = "tree" | "ssa" | "optimised" | "out";

export function optionsOf(request: Request): Options {
  return withDefaults({ ...request, passes: chosenPasses(request) });
}

export function programIn(form: IrForm, request: Request): Program {
  const program = read(request.text, request);
  const isPlain = form === "tree" || form === "ssa";
  const options = isPlain ? withDefaults({ ...request, passes: [] }) : optionsOf(request);
  runToEnd(steps(program, form === "optimised" ? "ssa" : form, options));
  return program;
}
