// Memory over many edits, in the page and in its worker.

import type { CDPSession } from "@playwright/test";
import { type Benchmark, figure, type Rows } from "./benchmark.ts";
import { inBrowser, setShader } from "./browser.ts";
import { type } from "./typing.ts";

type Send = (method: "HeapProfiler.collectGarbage" | "Runtime.getHeapUsage") => Promise<object>;

export const manyEdits: Benchmark = {
  name: "heap",
  target: "over 500 edits in one tab, the heap does not keep growing",
  run: () =>
    inBrowser(["renaming"], async (open) => {
      const { page } = await open("renaming");
      const tools = await page.context().newCDPSession(page);
      const toWorker = await workerOf(tools);
      await setShader(page, 200);
      const rows: Rows = [["edits", "page, MB", "worker, MB", "DOM nodes"]];
      for (let edits = 100; edits <= 500; edits += 100) {
        await type(page, 100);
        const heaps = [await heapOf((method) => tools.send(method)), await heapOf(toWorker)];
        const { nodes } = await tools.send("Memory.getDOMCounters");
        rows.push([String(edits), ...heaps, String(nodes)]);
      }
      return rows;
    }),
};

async function heapOf(send: Send): Promise<string> {
  await send("HeapProfiler.collectGarbage");
  const { usedSize } = (await send("Runtime.getHeapUsage")) as { usedSize: number };
  return figure(usedSize / 2 ** 20, 1);
}

/** Playwright opens no session on a worker, so the page's session passes messages on. */
async function workerOf(tools: CDPSession): Promise<Send> {
  const { targetInfos } = await tools.send("Target.getTargets");
  const worker = targetInfos.find((target) => target.type === "worker");
  if (!worker) throw new Error("the page has no worker");
  const { sessionId } = await tools.send("Target.attachToTarget", { targetId: worker.targetId });
  return (method) =>
    new Promise((resolve, reject) => {
      tools.once("Target.receivedMessageFromTarget", ({ message }) =>
        resolve(JSON.parse(message).result),
      );
      const message = JSON.stringify({ id: 1, method });
      tools.send("Target.sendMessageToTarget", { sessionId, message }).catch(reject);
    });
}
