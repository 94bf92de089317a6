/** More buckets mean less bisection. A short ruler can afford many for each span. */
const FEWEST_PER_SPAN = 2;
const MOST_PER_SPAN = 16;
const AFFORDABLE = 12_000;

/** Finds the span between rising marks that holds a value: in constant time, or by bisection where marks crowd. */
export class Ruler {
  /** Where each span starts, from 0 or later, and then where the last one ends. */
  readonly marks: Float64Array;
  /** The value that `find` looks for, which must lie on the ruler. A field, as an argument would be allocated. */
  sought = 0;
  /** For each of some evenly spaced buckets, the last span that starts before it. */
  readonly #buckets: Int32Array;
  readonly #scale: number = 0;
  #last = 0;

  constructor(marks: Float64Array) {
    const spans = marks.length - 1;
    const count = Math.max(spans * FEWEST_PER_SPAN, Math.min(spans * MOST_PER_SPAN, AFFORDABLE));
    const buckets = new Int32Array(count + 2);
    const scale = marks[spans] > 1e-290 ? count / marks[spans] : 0;
    for (let span = 1; span < spans; span++) buckets[((marks[span] * scale) | 0) + 1] = span;
    for (let i = 1, latest = 0; i < buckets.length; i++) {
      latest = Math.max(latest, buckets[i]);
      buckets[i] = latest;
    }
    this.marks = marks;
    this.#buckets = buckets;
    this.#scale = scale;
  }

  /** The last span that starts at or before `sought`. */
  find(): number {
    const { marks, sought } = this;
    // Most lookups fall where the last one did, and on that guess the processor can run ahead.
    const last = this.#last;
    return sought >= marks[last] && sought < marks[last + 1] ? last : this.#search();
  }

  #search(): number {
    const { marks, sought } = this;
    const bucket = (sought * this.#scale) | 0;
    let high = this.#buckets[bucket + 1];
    let low = this.#buckets[bucket];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (marks[middle] <= sought) low = middle;
      else high = middle - 1;
    }
    this.#last = low;
    return low;
  }
}
