// Dims a view that is out of date. Only a long wait shows, so that typing does not make it blink.

const DIM_AFTER_MS = 600;
const timers = new WeakMap<Element, ReturnType<typeof setTimeout>>();

export function markAsBehind(view: Element, isBehind: boolean): void {
  if (!isBehind) {
    clearTimeout(timers.get(view));
    timers.delete(view);
    view.classList.remove("is-behind");
  } else if (!timers.has(view)) {
    const dim = (): void => view.classList.add("is-behind");
    timers.set(view, setTimeout(dim, DIM_AFTER_MS));
  }
}
