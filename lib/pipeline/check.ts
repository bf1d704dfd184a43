// Errors and warnings, for a file that need not be a whole program.

import { unwrittenReadWarnings } from "../backend/warnings.ts";
import { readProgram } from "../glsl/index.ts";
import type { SourceFile } from "../ir/source.ts";
import { asSource, type Checked, checkSourceOptions, type SourceOptions } from "./given.ts";

/** Each shader stands alone: it needs no `main`, and is not held against the other stages. */
export function check(input: string | SourceFile, given: SourceOptions = {}): Checked {
  checkSourceOptions(given);
  const source = asSource(input);
  const { program, diagnostics } = readProgram(source, { ...given, alone: true });
  const unwritten = program ? unwrittenReadWarnings(program) : [];
  return { source, diagnostics: [...diagnostics, ...unwritten] };
}
