// The worker's whole program: it takes modules, and runs one exported function at a time.

import { type Packed, pack } from "./packing.ts";
import { createRegistry } from "./registry.ts";

export interface WorkerRequest {
  /** The modules that are new to this worker, or have changed. */
  modules: Record<string, string>;
  file: string;
  /** Without a name, the file is only evaluated. */
  name?: string;
  args: unknown[];
}

export type WorkerReply =
  | { kind: "started" }
  | { kind: "progress"; value: unknown }
  | { kind: "result"; value: Packed }
  | { kind: "error"; name: string; message: string; stack: string };

const registry = createRegistry();
const reply: (message: WorkerReply) => void = (message) => postMessage(message);

addEventListener("message", async ({ data }: MessageEvent<WorkerRequest>) => {
  reply({ kind: "started" });
  try {
    for (const [file, code] of Object.entries(data.modules)) registry.define(file, code);
    reply({ kind: "result", value: pack(await run(data)) });
  } catch (thrown) {
    const { name, message, stack = "" } = thrown instanceof Error ? thrown : Error(String(thrown));
    reply({ kind: "error", name, message, stack });
  }
});

/** A query that is a generator reports each value that it yields as progress. */
async function run({ file, name, args }: WorkerRequest): Promise<unknown> {
  const exports = registry.require(file);
  if (name === undefined) return undefined;
  const query = exports[name];
  if (typeof query !== "function") throw new TypeError(`${file} exports no function ${name}.`);
  const result = query(...args);
  if (typeof result?.next !== "function") return result;
  for (;;) {
    const { done, value } = await result.next();
    if (done) return value;
    reply({ kind: "progress", value });
  }
}
