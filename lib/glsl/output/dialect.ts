// What the output may use in each version of GLSL.

import type { Language } from "../../ir/nodes.ts";

export interface Dialect {
  readonly isEs: boolean;
  /** Arrays can be assigned and constructed whole. */
  readonly hasArrayValues: boolean;
  /** `in` and `out`, in place of `attribute` and `varying`. */
  readonly hasInOut: boolean;
  /** `uintBitsToFloat` */
  readonly hasBitCasts: boolean;
  /** WebGL 1 takes no loop but a counted `for`: GLSL ES 1.00, appendix A. */
  readonly needsCountedLoops: boolean;
}

export function dialectOf({ version, profile }: Language): Dialect {
  return {
    isEs: profile === "es",
    hasArrayValues: version >= 120,
    hasInOut: version >= 130,
    hasBitCasts: version >= 300,
    needsCountedLoops: version === 100,
  };
}
