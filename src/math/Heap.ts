/** A binary heap: gives back its items, lowest `priority` first. */
export class Heap<Item extends { readonly priority: number }> {
  readonly #items: Item[] = [];

  get size(): number {
    return this.#items.length;
  }

  /** The lowest priority, or `Infinity` if it is empty. */
  get lowest(): number {
    return this.#items[0]?.priority ?? Infinity;
  }

  push(item: Item): void {
    const items = this.#items;
    let at = items.length;
    for (; at > 0 && items[(at - 1) >> 1].priority > item.priority; at = (at - 1) >> 1)
      items[at] = items[(at - 1) >> 1];
    items[at] = item;
  }

  /** There must be an item. */
  pop(): Item {
    const items = this.#items;
    const first = items[0];
    const last = items.pop() as Item;
    if (items.length === 0) return first;
    let at = 0;
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && items[child + 1].priority < items[child].priority) child++;
      if (items[child].priority >= last.priority) break;
      items[at] = items[child];
    }
    items[at] = last;
    return first;
  }
}
