// Hands the program that the first look at a shader has read to whoever compiles it next.

import type { ReadOptions } from "../../../lib/glsl/index.ts";
import type { Program } from "../../../lib/ir/nodes.ts";
import { read } from "../../recording/read.ts";
import type { Request } from "./request.ts";

let kept: { key: string; program: Program } | undefined;

function keyOf(text: string, { stage, std, defines }: ReadOptions): string {
  return JSON.stringify([stage, std, defines]) + text;
}

export function keepRead(text: string, options: ReadOptions, program: Program): void {
  kept = { key: keyOf(text, options), program };
}

/** A program fresh from the front end, for the caller to change. */
export function takeRead(request: Request): Program {
  if (kept?.key !== keyOf(request.text, request)) return read(request.text, request);
  const { program } = kept;
  kept = undefined;
  return program;
}
