/** More buckets mean less bisection. A short ruler can afford many for each span. */
const FEWEST_PER_SPAN = 2;
const MOST_PER_SPAN = 24;
const AFFORDABLE = 12_000;

/** Finds the span between rising marks that holds a value: in constant time, or by bisection where marks crowd. */
export class Ruler {
  /** Where each span starts, and then where the last one ends. */
  readonly marks: Float64Array;
  /** The value that `find` looks for, which must lie on the ruler. A field, as an argument would be allocated. */
  sought = 0;
  /** For each of some evenly spaced buckets, the last span that starts before it. */
  readonly #buckets: Int32Array;
  readonly #scale: number = 0;

  constructor(marks: Float64Array) {
    const spans = marks.length - 1;
    const count = Math.max(spans * FEWEST_PER_SPAN, Math.min(spans * MOST_PER_SPAN, AFFORDABLE));
    const buckets = new Int32Array(count + 2);
    const scale = marks[spans] - marks[0] > 1e-290 ? count / (marks[spans] - marks[0]) : 0;
    for (let span = 1; span < spans; span++) buckets[(((marks[span] - marks[0]) * scale) | 0) + 1] = span;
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
    const bucket = ((value - this.marks[0]) * this.#scale) | 0;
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
