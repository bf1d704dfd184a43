// How soon a page shows its first figure, and how long a step of the stepper takes.

import { type Benchmark, figure, type Rows } from "./benchmark.ts";
import { inBrowser, setShader } from "./browser.ts";
import { median, percentile } from "./processes.ts";

const STEPS = 200;
const FRAME_MS = 1000 / 60;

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
