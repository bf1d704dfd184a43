// The compiler's own sentences, for the page.

import { make } from "./element.ts";

/** A sentence in which code stands between backticks. Nothing in it is markup. */
export function sentence(text: string): HTMLElement {
  const pieces = text.split(/`([^`]+)`/);
  return make("span", "", ...pieces.map((piece, i) => (i % 2 ? make("code", "", piece) : piece)));
}
