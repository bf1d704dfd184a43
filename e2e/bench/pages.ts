// The pages, in Chromium: loading, typing, stepping, and memory over many edits.

import { chromium, type Page } from "@playwright/test";
import { largeShader } from "../../lib/check/large.ts";
import { launchOptions } from "../../scripts/chromium.mjs";
import { buildSite, type Site } from "../../site/build/index.ts";
import { startServer } from "../../site/build/server.ts";
import { type Benchmark, figure, type Rows } from "./benchmark.ts";
import { type Loading, load } from "./loading.ts";
import { median, percentile } from "./processes.ts";

type Open = (name: string, width?: number) => Promise<Loading & { page: Page }>;

const KEYSTROKES = 40;
const STEPS = 200;
const FRAME_MS = 1000 / 60;

async function inBrowser(
  only: string[] | undefined,
  measure: (open: Open, site: Site) => Promise<Rows>,
): Promise<Rows> {
  const site = await buildSite({ only });
  const server = await startServer(() => site.files, { port: 0 });
  const browser = await chromium.launch(launchOptions());
  let page: Page | undefined;
  try {
    return await measure(async (name, width = 1440) => {
      await page?.close();
      page = await browser.newPage({ viewport: { width, height: 900 }, reducedMotion: "reduce" });
      return { ...(await load(page, site, server.url, name)), page };
    }, site);
  } finally {
    await browser.close();
    await server.close();
  }
}

async function setShader(page: Page, lines: number): Promise<void> {
  await page.evaluate(
    `phibook.page.inputs.shader.setText(${JSON.stringify(largeShader("functions", lines))})`,
  );
  await page.evaluate("phibook.page.settled()");
}

/** Milliseconds from a key until the figures in the window are painted, and until all are. */
interface Keystroke {
  readonly inView: number;
  readonly all: number;
}

/** Types digits into a literal and takes them out, with the editor at the foot of the window. */
async function type(page: Page, keystrokes: number): Promise<Keystroke[]> {
  await page.evaluate(`(async () => {
    const { edit, text, element } = phibook.page.inputs.shader;
    await edit(text.indexOf(";", text.indexOf("float v0")));
    element.scrollIntoView({ block: "end" });
    element.onkeydown = ({ timeStamp }) => (globalThis.times = { pressed: timeStamp });
    const stamp = (name) => new MutationObserver(() => requestAnimationFrame(() =>
      setTimeout(() => (times[name] = performance.now() - times.pressed))));
    globalThis.watchers ??= { inView: stamp("inView"), all: stamp("all") };
    for (const output of document.querySelectorAll(".cell-output")) {
      const { top, bottom } = output.getBoundingClientRect();
      const changes = { childList: true, subtree: true };
      if (bottom > 0 && top < innerHeight) watchers.inView.observe(output, changes);
      watchers.all.observe(output, changes);
    }
    globalThis.times = {};
  })()`);
  const times: Keystroke[] = [];
  for (let i = 0; i < keystrokes; i++) {
    await page.keyboard.press(i % 2 ? "Backspace" : String(1 + (i % 9)));
    const time = await page.evaluate<Keystroke>("phibook.page.settled().then(() => times)");
    if (!(time.inView > 0)) throw new Error("a keystroke changed no figure in the window");
    times.push(time);
  }
  const [error] = await page.locator(".cell-error").allTextContents();
  if (error) throw new Error(`a figure shows an error: ${error}`);
  return times;
}

export const firstFigure: Benchmark = {
  name: "loading",
  target:
    "at most 250 kB of gzipped script comes before a page's first figure, with no layout shift",
  run: () =>
    inBrowser(undefined, async (open, { files }) => {
      const rows: Rows = [["page", "script, kB", "shift at 1440 px", "shift at 390 px"]];
      for (const file of [...files.keys()].filter((each) => each.endsWith(".html"))) {
        const name = file.replace(".html", "");
        const [wide, narrow] = [await open(name), await open(name, 390)];
        rows.push([
          name,
          figure(wide.first, 0, 250),
          figure(wide.shift, 3, 0.001),
          figure(narrow.shift, 3, 0.001),
        ]);
      }
      return rows;
    }),
};

const TYPED_IN = ["eight-phases", "renaming"];
/** Lines of a shader, and the most milliseconds. */
const TYPING_TARGETS = [
  [200, 50],
  [1000, 150],
];

function typingRow(name: string, lines: number, times: number[], most: number): string[] {
  return [name, String(lines), figure(median(times), 0), figure(percentile(times, 0.95), 0, most)];
}

export const typing: Benchmark = {
  name: "typing",
  target:
    "from a keystroke to new figures in view, the 95th percentile is 50 ms at 200 lines and 150 ms at 1,000",
  run: () =>
    inBrowser(TYPED_IN, async (open) => {
      const rows: Rows = [
        ["page", "lines", "median, ms", "95th percentile, ms", "all figures, ms"],
      ];
      for (const name of TYPED_IN) {
        const { page } = await open(name);
        for (const [lines, most] of TYPING_TARGETS) {
          await setShader(page, lines);
          const times = await type(page, KEYSTROKES);
          const [inView, all] = [times.map((each) => each.inView), times.map((each) => each.all)];
          rows.push([...typingRow(name, lines, inView, most), figure(percentile(all, 0.95), 0)]);
        }
      }
      return rows;
    }),
};

/** Each key follows as soon as both listings have been painted, so the pictures wait throughout. */
async function typeInPlayground(page: Page, keystrokes: number): Promise<number[][]> {
  await page.evaluate(`(async () => {
    const { edit, text, element } = phibook.page.inputs.shader;
    await edit(text.indexOf(";", text.indexOf("float v0")));
    const painted = (sheet, pressed) => new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
      });
      watcher.observe(sheet, { childList: true });
    });
    const sheets = [...document.querySelectorAll("[data-side] .listing-sheet")];
    element.onkeydown = ({ timeStamp }) =>
      (globalThis.times = Promise.all(sheets.map((sheet) => painted(sheet, timeStamp))));
  })()`);
  const times: number[][] = [];
  for (let i = 0; i < keystrokes; i++) {
    await page.keyboard.press(i % 2 ? "Backspace" : String(1 + (i % 9)));
    times.push(await page.evaluate<number[]>("times"));
  }
  return times;
}

export const typingInPlayground: Benchmark = {
  name: "playground",
  target: typing.target,
  run: () =>
    inBrowser(["playground"], async (open) => {
      const rows: Rows = [["listing", "lines", "median, ms", "95th percentile, ms"]];
      const { page } = await open("playground");
      for (const [lines, most] of TYPING_TARGETS) {
        await setShader(page, lines);
        const both = await typeInPlayground(page, KEYSTROKES);
        ["SSA form", "GLSL output, after `-O`"].forEach((name, side) => {
          const times = both.map((each) => each[side]);
          rows.push(typingRow(name, lines, times, most));
        });
      }
      return rows;
    }),
};

export const stepping: Benchmark = {
  name: "stepping",
  target: "one step of the stepper, on 1,000 lines, takes less than a frame",
  run: () =>
    inBrowser(["renaming"], async (open) => {
      const { page } = await open("renaming");
      await setShader(page, 1000);
      const times = await page.evaluate<number[]>(`(async () => {
        const button = document.querySelector('#rename-stepper [aria-label="Step forward"]');
        button.scrollIntoView();
        const times = [];
        while (times.length < ${STEPS}) {
          await new Promise(requestAnimationFrame);
          const start = performance.now();
          button.click();
          document.body.offsetHeight;
          times.push(performance.now() - start);
        }
        return times;
      })()`);
      return [
        ["median, ms", "95th percentile, ms"],
        [figure(median(times), 1), figure(percentile(times, 0.95), 1, FRAME_MS)],
      ];
    }),
};

export const manyEdits: Benchmark = {
  name: "heap",
  target: "over 500 edits in one tab, the page's heap does not keep growing",
  run: () =>
    inBrowser(["renaming"], async (open) => {
      const { page } = await open("renaming");
      const tools = await page.context().newCDPSession(page);
      await setShader(page, 200);
      const rows: Rows = [["edits", "heap, MB", "DOM nodes"]];
      for (let edits = 100; edits <= 500; edits += 100) {
        await type(page, 100);
        await tools.send("HeapProfiler.collectGarbage");
        const { usedSize } = await tools.send("Runtime.getHeapUsage");
        const { nodes } = await tools.send("Memory.getDOMCounters");
        rows.push([String(edits), figure(usedSize / 2 ** 20, 1), String(nodes)]);
      }
      return rows;
    }),
};
