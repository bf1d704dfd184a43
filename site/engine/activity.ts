// Knows whether the page is still working, so that add-ons and tests can wait for it.

const running = new Set<object>();
let starts = 0;

export function begin(task: object): void {
  running.add(task);
  starts++;
}

export function end(task: object): void {
  running.delete(task);
}

export function isRunning(task: object): boolean {
  return running.has(task);
}

/** Counts the page as busy until `work` is over. */
export function track<T>(work: Promise<T>): Promise<T> {
  begin(work);
  return work.finally(() => end(work));
}

/** The runtime takes up to two frames to pass a change on, and nothing runs in between. */
const QUIET_FRAMES = 3;

/** Resolves once no cell, query or script is pending. */
export async function settled(): Promise<void> {
  for (let quiet = 0; quiet < QUIET_FRAMES; ) {
    const before = starts;
    await new Promise(requestAnimationFrame);
    quiet = running.size === 0 && starts === before ? quiet + 1 : 0;
  }
}
