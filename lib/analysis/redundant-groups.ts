// Finds groups of phis that only pass one value round among themselves (Braun et al., 2013).
//
//     x_2 = phi(a_1, x_3);   …   x_3 = phi(a_1, x_2);
//
// Neither is trivial, yet both are `a_1`. Such a group is a strongly connected component of the
// graph in which each phi points to its operands. A trivial phi is a group of one.

import { stronglyConnected } from "./components.ts";

/**
 * Gives each group with the one value that enters it; null is `undefined`. The caller replaces a
 * group before it asks for the next, and `valuesOf` gives a phi's operands as they are by then.
 */
export function* redundantGroups<Phi, Value>(
  phis: readonly Phi[],
  nameOf: (phi: Phi) => Value,
  valuesOf: (phi: Phi) => Value[],
): Generator<[group: Phi[], value: Value | null]> {
  const byName = new Map<Value, Phi>();
  for (const phi of phis) byName.set(nameOf(phi), phi);
  const operandPhis = (phi: Phi): Phi[] =>
    valuesOf(phi)
      .map((value) => byName.get(value))
      .filter((each) => each !== undefined);

  // Operands come first, so a group sees what has become of the groups that feed it.
  for (const group of stronglyConnected(phis, operandPhis)) {
    const members = new Set(group.map(nameOf));
    const entering = new Set<Value>();
    const inner: Phi[] = [];
    for (const phi of group) {
      const outside = valuesOf(phi).filter((value) => !members.has(value));
      for (const value of outside) entering.add(value);
      if (outside.length === 0) inner.push(phi);
    }
    const [value = null] = entering;
    if (entering.size <= 1) yield [group, value];
    // The phis at which values enter are needed, but a smaller group may hide behind them.
    // Each such step peels off a loop, so the recursion is no deeper than the nesting.
    else if (inner.length > 0) yield* redundantGroups(inner, nameOf, valuesOf);
  }
}
