// Running a program, and taking its time and its peak memory.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface Cost {
  readonly seconds: number;
  /** NaN where GNU time is not installed. */
  readonly megabytes: number;
}

const GNU_TIME = "/usr/bin/time";
/** A run that takes longer than this is not repeated. */
const SLOW_SECONDS = 4;

/** A machine may have two builds of a peer, and they differ in speed. */
export function versionOf(command: string): string {
  const { stdout, stderr } = spawnSync(command, ["--version"], { encoding: "utf8" });
  return (
    `${stdout}${stderr}`
      .split("\n")
      .find((line) => /\d/.test(line))
      ?.trim() ?? command
  );
}

export function isInstalled(program: string): boolean {
  return spawnSync(program, ["--version"], { stdio: "ignore" }).error === undefined;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export function percentile(values: readonly number[], part: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(part * values.length) - 1];
}

/** Wall time. Output is thrown away, and a failure throws unless `mayFail`. */
export function cost(command: readonly string[], scratch: string, mayFail = false): Cost {
  const report = join(scratch, "memory");
  const canMeasure = process.platform === "linux" && existsSync(GNU_TIME);
  const [program, ...args] = canMeasure ? [GNU_TIME, "-qf%M", `-o${report}`, ...command] : command;
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, { stdio: ["ignore", "ignore", "pipe"] });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0 && !mayFail) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
  return {
    seconds,
    megabytes: canMeasure ? Number(readFileSync(report, "utf8")) / 1024 : Number.NaN,
  };
}

/** The median time and the highest peak of a few runs. */
export function typical(runs: number, run: () => Cost): Cost {
  const costs = [run()];
  while (costs.length < runs && costs[0].seconds < SLOW_SECONDS) costs.push(run());
  return {
    seconds: median(costs.map((each) => each.seconds)),
    megabytes: Math.max(...costs.map((each) => each.megabytes)),
  };
}
