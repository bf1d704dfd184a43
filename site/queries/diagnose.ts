// Whether a page's input compiles.

import type { ReadOptions } from "../../lib/glsl/index.ts";
import { diagnosticsOf, type Located } from "../recording/read.ts";

export function diagnose(text: string, options: ReadOptions = {}): Located[] {
  return diagnosticsOf(text, options);
}
