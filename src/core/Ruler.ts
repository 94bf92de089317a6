const BUCKETS_PER_SPAN = 3;

/** Finds the span between rising marks that holds a value: in constant time, or by bisection where marks crowd. */
export class Ruler {
  /** Where each span starts, from 0, and then where the last one ends. */
  readonly marks: Float64Array;
  /** The value that `find` looks for, which must lie on the ruler. A field, as an argument would be allocated. */
  sought = 0;
  /** For each of some evenly spaced buckets, the last span that starts before it. */
  readonly #buckets: Int32Array;
  readonly #scale: number = 0;

  constructor(marks: Float64Array) {
    const spans = marks.length - 1;
    const buckets = new Int32Array(spans * BUCKETS_PER_SPAN + 2);
    const scale = marks[spans] > 1e-290 ? (spans * BUCKETS_PER_SPAN) / marks[spans] : 0;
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
    const value = this.sought;
    const bucket = (value * this.#scale) | 0;
    let low = this.#buckets[bucket];
    let high = this.#buckets[bucket + 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.marks[middle] <= value) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
