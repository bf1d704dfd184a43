// Numbers and lists in words.

export { count } from "../../lib/ir/count.ts";

/** "a, b and c" */
export function listed(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export function capitalised(text: string): string {
  return text.replace(/^./, (first) => first.toUpperCase());
}
