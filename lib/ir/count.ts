// Numbers in sentences.

// `toLocaleString` would make one of these at each call, which takes far longer than using it.
let format: Intl.NumberFormat | undefined;

/** `count(2, "phi")` is "2 phis". */
export function count(number: number, one: string, many = `${one}s`): string {
  format ??= new Intl.NumberFormat("en");
  return `${format.format(number)} ${number === 1 ? one : many}`;
}
