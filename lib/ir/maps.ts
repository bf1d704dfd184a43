// Maps whose values are lists or counts.

/** A `Map`, or anything else that can be read and written like one. */
interface Table<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** Adds to a key's list, unless the list already ends with this item. */
export function addTo<Key, Item>(lists: Table<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (!list) lists.set(key, [item]);
  else if (list.at(-1) !== item) list.push(item);
}

/** Adds to a key's count, which starts at zero, and gives the new count. */
export function tally<Key>(counts: Table<Key, number>, key: Key, change = 1): number {
  const count = (counts.get(key) ?? 0) + change;
  counts.set(key, count);
  return count;
}
