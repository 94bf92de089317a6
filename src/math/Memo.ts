/** After this many it starts afresh, so that playing a very long path does not fill the memory. */
const MOST_KEPT = 30_000;

/** A row of values, each worked out when it is first asked for. That is what keeps an edit cheap on a long path. */
export class Memo<Value> {
  readonly #compute: (index: number) => Value;
  readonly #values = new Map<number, Value>();
  #lastIndex = -1e9;
  #last: Value | undefined;

  constructor(compute: (index: number) => Value) {
    this.#compute = compute;
  }

  get(index: number): Value {
    return index === this.#lastIndex ? (this.#last as Value) : this.#find(index);
  }

  #find(index: number): Value {
    const values = this.#values;
    if (!values.has(index)) {
      if (values.size >= MOST_KEPT) values.clear();
      values.set(index, this.#compute(index));
    }
    this.#lastIndex = index;
    this.#last = values.get(index);
    return this.#last as Value;
  }
}
