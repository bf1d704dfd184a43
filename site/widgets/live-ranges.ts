// A listing with a bar beside it for each SSA name, where that name is live. Bars that come to
// share a variable slide into one lane.

import type { NodeId } from "../../lib/ir/nodes.ts";
import { html, svg } from "../engine/page.ts";
import type { LiveRange, RangeChart } from "../recording/live-ranges.ts";
import { count } from "./count.ts";
import { createLink, type Link, mentionLight, setLight } from "./link.ts";
import { rowElement } from "./listing-row.ts";
import "./listing.css";
import "./live-ranges.css";
import type { Row } from "../recording/rows.ts";

/** Ranges with the same key share a lane. */
export interface Lane {
  readonly key: NodeId;
  readonly label: string;
}

export interface LiveRanges extends HTMLElement {
  /** The rows are the chart's lines, with tones and notes. `reveal` scrolls one into view. */
  showRows(rows: readonly Row[], reveal?: number): void;
  showLanes(laneOf: (range: LiveRange) => Lane): void;
}

export interface LiveRangesOptions {
  readonly title: string;
  readonly aside?: string | Node;
  readonly link?: Link;
  /** The most rows to show without scrolling. */
  readonly rows?: number;
}

const ROW = 20;
const LANE = 18;
const MARGIN = 16;
const HEAD = 58;

export function ownLane({ name, label }: LiveRange): Lane {
  return { key: name, label };
}

export function liveRanges(chart: RangeChart, options: LiveRangesOptions): LiveRanges {
  const { title, link = createLink(), rows: height = 26 } = options;
  const { lines, ranges, hidden } = chart;
  const width = ranges.length === 0 ? 0 : MARGIN + ranges.length * LANE;
  const bars = ranges.map(bar);
  const labels = ranges.map(
    () => svg`<text class="range-label" transform="rotate(-90)" dy="0.35em">`,
  );
  const heads = labels.map((label) => svg`<g class="range-head">${label}</g>`);
  const code = html`<div class="ranges-code">`;
  const scroller: HTMLElement = html`<div class="listing-rows ranges-scroller" tabindex="0" role="group"
    aria-label=${`${title}. The left and right arrow keys go from one name to the next.`}>
    <div class="ranges-sheet">
      <div class="ranges-top" aria-hidden="true">
        ${svg`<svg width=${width} height=${HEAD}><g transform="translate(0, ${HEAD - 5})">${heads}</g></svg>`}${legend()}
      </div>
      <div class="ranges-body">
        ${code}
        ${svg`<svg width=${width} height=${lines.length * ROW} role="img" aria-label=${ranges.map(describe).join(" ") || "No live ranges."}>${bars}</svg>`}
      </div>
    </div>
  </div>`;
  scroller.style.setProperty("--pane-height", `${HEAD + height * ROW + 12}px`);
  scroller.style.setProperty("--lanes", `${width}px`);
  const element = html`<div class="pane ranges">
    <div class="pane-title"><span>${title}</span><span class="pane-aside">${hidden > 0 ? `${count(hidden, "name")} not drawn ` : ""}${options.aside}</span></div>
    ${scroller}
  </div>`;

  let mentions: { element: HTMLElement; mention: Row["mentions"][number] }[] = [];
  function showRows(rows: readonly Row[], reveal = -1): void {
    const made = rows.map((row) => rowElement(row, false));
    mentions = made.flatMap((each, row) =>
      each.mentions.flatMap((element, i) => ({ element, mention: rows[row].mentions[i] })),
    );
    for (const { element, mention } of mentions) element.onpointerover = () => link.point(mention);
    code.replaceChildren(...made.map((each) => each.element));
    if (reveal >= 0) scroller.scrollTop = (reveal - height / 2) * ROW;
    light();
  }

  function showLanes(laneOf: (range: LiveRange) => Lane): void {
    const places = new Map<NodeId, number>();
    ranges.forEach((range, i) => {
      const { key, label } = laneOf(range);
      heads[i].classList.toggle("is-absorbed", places.has(key));
      labels[i].textContent = label.length > 8 ? `${label.slice(0, 4)}…${label.slice(-3)}` : label;
      const place = places.get(key) ?? i;
      places.set(key, place);
      for (const each of [heads[i], bars[i]]) each.style.translate = `${MARGIN + place * LANE}px`;
    });
  }

  function light(): void {
    const { focus } = link;
    for (const { element, mention } of mentions) {
      setLight(element, mentionLight(mention, focus));
    }
    ranges.forEach(({ name }, i) => {
      for (const each of [heads[i], bars[i]]) {
        each.classList.toggle("lit", focus?.variable === name);
      }
    });
  }

  let chosen = -1;
  function point(index: number): void {
    chosen = index;
    const range = ranges.at(index);
    link.point(range ? { variable: range.name, original: range.original } : null);
  }
  ranges.forEach((_, i) => {
    for (const each of [heads[i], bars[i]]) each.addEventListener("pointerover", () => point(i));
  });
  scroller.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || !ranges[chosen + by]) return; // Past either end, the keys scroll.
    event.preventDefault();
    event.stopPropagation();
    point(chosen + by);
  });
  for (const type of ["pointerleave", "blur"]) {
    scroller.addEventListener(type, () => link.point(null));
  }
  link.watch(element, light);

  showRows(lines);
  showLanes(ownLane);
  return Object.assign(element, { showRows, showLanes });
}

function bar({ label, born, isPhi, uses, live, crowded }: LiveRange): SVGElement {
  const y = (row: number): number => row * ROW + ROW / 2;
  const path = (rows: readonly number[]): string =>
    rows.map((row) => `M0 ${y(row)}v${ROW}`).join("");
  const last = Math.max(born, uses.at(-1)?.row ?? 0, (live.at(-1) ?? 0) + 1);
  return svg`<g class="range">
    <title>${label}</title>
    <path class="range-reach" d="M0 ${y(born)}V${y(last)}"/>
    <path class="range-live" d=${path(live)} />
    <path class="range-crowded" d=${path(crowded)} />
    ${uses.map(({ row, byPhi }) => useMark(y(row), byPhi))}
    ${definitionMark(y(born), isPhi)}
  </g>`;
}

function useMark(y: number, byPhi: boolean): SVGElement {
  return byPhi
    ? svg`<path class="range-edge" d="M-5 ${y - 4}h10l-5 7z"/>`
    : svg`<path class="range-use" d="M-6 ${y}h12"/>`;
}

function definitionMark(y: number, isPhi: boolean): SVGElement {
  return svg`<circle class="range-definition ${isPhi ? "is-phi" : ""}" cy=${y} r="3.75"/>`;
}

function legend(): HTMLElement {
  const key = (mark: SVGElement, text: string): HTMLElement =>
    html`<span>${svg`<svg width="14" height="14" viewBox="-7 -7 14 14">${mark}</svg>`}${text}</span>`;
  return html`<div class="ranges-legend">
    ${key(definitionMark(0, false), "defined")}${key(useMark(0, false), "read")}
    ${key(useMark(0, true), "passed to a phi")}${key(svg`<path class="range-crowded" d="M0 -7V7"/>`, "overlap")}
  </div>`;
}

function describe({ label, born, live, crowded }: LiveRange): string {
  const end = live.length > 0 ? `live as far as line ${live[live.length - 1] + 2}` : "never live";
  return `${label} is defined on line ${born + 1} and ${end}${crowded.length > 0 ? ", and overlaps a relative" : ""}.`;
}
