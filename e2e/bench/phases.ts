// The eight phases alone, warm: against LLVM's mem2reg, and against a build with no trace calls.

import { execFileSync, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import { largeShader, type Shape } from "../../lib/check/large.ts";
import { type Bench, type Benchmark, figure, LINES } from "./benchmark.ts";
import { isInstalled, median, versionOf } from "./processes.ts";

type Timer = typeof import("./time-phases.ts").timePhases;

const WARM_UP = 10;

/** The minifier then drops each call, and whatever only it used. */
const WITHOUT_TRACE: Plugin = {
  name: "without-trace",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]to-ssa[\\/].*\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll("trace?.(", "false && trace?.("),
      loader: "ts",
    }));
  },
};

async function bundle({ scratch }: Bench, name: string, plugins: Plugin[]): Promise<Timer> {
  const outfile = join(scratch, `${name}.mjs`);
  const entryPoints = [fileURLToPath(new URL("time-phases.ts", import.meta.url))];
  await build({ entryPoints, outfile, plugins, bundle: true, format: "esm", minifySyntax: true });
  return (await import(pathToFileURL(outfile).href)).timePhases;
}

/**
 * The median of each. They take turns in a shuffled order, so that neither a busy moment nor the
 * rhythm of the garbage collector falls on one more than on another.
 */
function race(timers: readonly Timer[], text: string, runs: number): number[] {
  const times = timers.map((): number[] => []);
  for (let round = 0; round < WARM_UP + runs; round++) {
    const first = randomInt(timers.length);
    for (let turn = 0; turn < timers.length; turn++) {
      const i = (first + turn) % timers.length;
      times[i].push(timers[i](text));
    }
  }
  return times.map((each) => median(each.slice(WARM_UP)));
}

/** The `functions` shape uses vector operations, which C lacks. The others need only a new header. */
function inC(shape: Shape): string {
  const body = largeShader(shape, LINES).replace(/^.*void main\(\)/s, "void shader(void)");
  return `struct { float x, y, z, w; } u; int n; float color;\n${body.replace("vec4(", "(").replaceAll(/\d\.\d/g, "$&f")}`;
}

function timeMem2reg({ scratch, runs }: Bench, shape: Shape): number {
  const [source, bitcode] = [join(scratch, "large.c"), join(scratch, "large.bc")];
  writeFileSync(source, inC(shape));
  execFileSync("clang", [
    "-O0",
    "-Xclang",
    "-disable-O0-optnone",
    "-emit-llvm",
    "-c",
    source,
    "-o",
    bitcode,
  ]);
  const once = (): number => {
    const { stderr } = spawnSync(
      "opt",
      ["-passes=mem2reg", "-time-passes", "-disable-output", bitcode],
      { encoding: "utf8" },
    );
    // The last column is wall time. Building the dominator tree is not counted against LLVM.
    return 1000 * Number(/([\d.]+) \( *[\d.]+%\) +(?:\d+ +)?PromotePass/.exec(stderr)?.[1]);
  };
  const first = once();
  return first > 2000 ? first : median([first, ...Array.from({ length: runs - 1 }, once)]);
}

export const againstMem2reg: Benchmark = {
  name: "phases",
  target: "the eight phases, warm, on 20,000 lines are faster than LLVM's mem2reg",
  async run(bench) {
    const hasPeer = isInstalled("clang") && isInstalled("opt");
    if (!hasPeer) console.log("clang or opt is not on PATH. Install Debian's clang and llvm.\n");
    else console.log(`${versionOf("opt")}\n`);
    const timer = await bundle(bench, "phases", []);
    const rows = bench.shapes.map((shape) => {
      const [ours] = race([timer], largeShader(shape, LINES), 4 * bench.runs + 1);
      const theirs = hasPeer && shape !== "functions" ? timeMem2reg(bench, shape) : Number.NaN;
      return [shape, figure(ours, 1), figure(theirs, 1), figure(ours / theirs, 2, 1)];
    });
    return [["shape", "ours, ms", "mem2reg, ms", "ratio"], ...rows];
  },
};

export const tracingOff: Benchmark = {
  name: "tracing",
  target: "with tracing switched off, the phases take at most 5% longer than a build without it",
  async run(bench) {
    const timers = [
      await bundle(bench, "traced", []),
      await bundle(bench, "untraced", [WITHOUT_TRACE]),
      // The same build again shows how much of a difference is noise.
      await bundle(bench, "twin", [WITHOUT_TRACE]),
    ];
    const rows = bench.shapes.map((shape) => {
      // On a long shader, the collector's pauses would drown a difference of a few per cent.
      const [off, without, twin] = race(timers, largeShader(shape, 1000), 100 * bench.runs + 1);
      const more = (time: number): number => 100 * (time / without - 1);
      return [
        shape,
        figure(off, 2),
        figure(without, 2),
        figure(more(off), 1, 5),
        figure(more(twin), 1),
      ];
    });
    return [["shape", "switched off, ms", "without, ms", "more, %", "noise, %"], ...rows];
  },
};
