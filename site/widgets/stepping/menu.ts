// A stepper's menu. A long shader has hundreds of variables, so a long menu is filled on first use.

import { html } from "../../engine/page.ts";

export interface Menu extends HTMLSelectElement {
  /** Shows a choice, without calling `onChoose`. */
  choose(index: number): void;
}

const FILLED_AT_FIRST = 24;

export function menu(
  label: string,
  choices: readonly string[],
  onChoose: (index: number) => void,
): Menu {
  const select = html<HTMLSelectElement>`<select aria-label=${label} title=${label}>`;
  function fill(count: number): void {
    for (const choice of choices.slice(select.length, count)) select.append(new Option(choice));
  }
  fill(FILLED_AT_FIRST);
  for (const type of ["focus", "pointerdown"]) {
    select.addEventListener(type, () => fill(choices.length));
  }
  select.addEventListener("input", (event) => {
    event.stopPropagation();
    onChoose(select.selectedIndex);
  });
  return Object.assign(select, {
    choose(index: number): void {
      if (index === select.selectedIndex) return;
      fill(index + 1);
      select.selectedIndex = index;
    },
  });
}
