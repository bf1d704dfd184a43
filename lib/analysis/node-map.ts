// A map and a set of nodes, looked up by id. A pass meets nodes in about the order of their ids, so
// these touch memory in order, where a large `Map` would miss the cache at every step.

import type { Node } from "../ir/nodes.ts";

/** A function has only a few stretches of its program's ids, so room is made a page at a time. */
const PAGE_BITS = 7;
const PAGE_SIZE = 1 << PAGE_BITS;

/** As a `Map`, but it cannot list its keys, and `undefined` is not a value. */
export class NodeMap<Key extends Node, Value> {
  readonly #pages = new Map<number, (Value | undefined)[]>();

  get isEmpty(): boolean {
    return this.#pages.size === 0;
  }

  get({ id }: Key): Value | undefined {
    return this.#pages.get(id >> PAGE_BITS)?.[id & (PAGE_SIZE - 1)];
  }

  has(key: Key): boolean {
    return this.get(key) !== undefined;
  }

  set({ id }: Key, value: Value): void {
    let page = this.#pages.get(id >> PAGE_BITS);
    if (!page) {
      page = new Array(PAGE_SIZE);
      this.#pages.set(id >> PAGE_BITS, page);
    }
    page[id & (PAGE_SIZE - 1)] = value;
  }
}

/** As with a `Set`, its iterator also visits what is added on the way. */
export class NodeSet<Member extends Node> {
  readonly #isMember = new NodeMap<Member, true>();
  readonly #members: Member[] = [];

  has(node: Member): boolean {
    return this.#isMember.has(node);
  }

  add(node: Member): void {
    if (this.has(node)) return;
    this.#isMember.set(node, true);
    this.#members.push(node);
  }

  [Symbol.iterator](): Iterator<Member> {
    return this.#members.values();
  }
}
