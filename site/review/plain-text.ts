// A review as text for a mailing list or a pull request: what it is about quoted, then the replies.

import { diffLines } from "../widgets/diff-lines.ts";
import { changesOf, patchOf } from "./changes.ts";
import { lastLineOf } from "./follow.ts";
import type { Anchor, Comment, Review, State, Thread } from "./formats.ts";

const WIDTH = 72;

/** Where a comment is, in words. */
export function placeOf(anchor: Anchor): string {
  switch (anchor.kind) {
    case "paragraph":
      return anchor.section ? `A paragraph under “${anchor.section}”` : "A paragraph";
    case "lines": {
      const last = lastLineOf(anchor);
      return `${anchor.file}:${anchor.first}${last > anchor.first ? `-${last}` : ""}`;
    }
    case "node":
      return `A line of “${anchor.listing}”`;
    case "step":
      return `A step of ${anchor.bookmark.stage}`;
  }
}

export function plainText({ threads, work }: Review): string {
  const parts = threads.map(threadText);
  // Two pages may have edited one file, so only one page's edits are a patch. It comes last and
  // unindented, and `git apply` takes the whole text.
  const patched = work.find(({ state }) => patchOf(state.edits) !== "");
  for (const each of work) {
    const code = each === patched ? { ...each.state, edits: {} } : each.state;
    for (const [title, change] of changesOf(code)) {
      parts.push(`${title}, on ${each.page}:\n\n${indented(diffLines(change).join("\n"))}`);
    }
  }
  if (patched) {
    const patch = patchOf(patched.state.edits).replace(/\n$/, "");
    parts.push(`The edits made on ${patched.page}:\n\n${patch}`);
  }
  return parts.map((part) => `${part}\n`).join("\n");
}

function threadText({ page, anchor, state, comments, status }: Thread): string {
  const isCode = anchor.kind === "lines" || anchor.kind === "node";
  const heading = `${placeOf(anchor)}, in ${page}${status.resolved ? " (resolved)" : ""}:`;
  return [
    heading.replace(/\s+/g, " "),
    prefixed("> ", isCode ? anchor.quote : wrapped(anchor.quote)),
    ...(anchor.kind === "node" || anchor.kind === "step" ? shadersOf(anchor, state) : []),
    ...comments.map((comment) => commentText(comment, anchor)),
  ].join("\n\n");
}

/** A step means nothing without its shader. The hunt's steps are on the program that it found. */
function shadersOf(anchor: Anchor<"node" | "step">, { inputs, widgets }: State): string[] {
  const { hunt } = widgets;
  const isHunt = (anchor.kind === "step" ? anchor.stepper : anchor.figure).startsWith("hunt");
  const found = isHunt && hunt && typeof hunt === "object" && "source" in hunt && hunt.source;
  const shaders = found ? { "the hunt's find": String(found) } : inputs;
  return Object.entries(shaders).map(([name, text]) => `With ${name}:\n\n${prefixed("> ", text)}`);
}

function commentText({ author, at, text, suggestion }: Comment, anchor: Anchor): string {
  const name = author.replace(/\s+/g, " ").trim() || "Anonymous";
  const parts = [`${name} wrote on ${at.slice(0, 10)}:\n${prefixed("  ", wrapped(text))}`];
  if (suggestion !== undefined && anchor.kind === "lines") {
    const lines = diffLines({ base: anchor.quote, text: suggestion }, anchor.first);
    parts.push(`  Suggested edit:\n\n${indented(lines.join("\n"))}`);
  }
  return parts.join("\n\n");
}

function prefixed(prefix: string, text: string): string {
  const lines = text.trimEnd().split("\n");
  return lines.map((line) => (prefix + line).trimEnd()).join("\n");
}

function indented(text: string): string {
  return prefixed("    ", text);
}

/** An indented line is code, and stays whole. */
function wrapped(text: string): string {
  const fill = new RegExp(`(.{1,${WIDTH - 2}}|\\S+)(?: +|$)`, "gy");
  const wrap = (line: string): string =>
    /^\s/.test(line) ? line : line.replace(fill, "$1\n").trimEnd();
  return text.split("\n").map(wrap).join("\n");
}
