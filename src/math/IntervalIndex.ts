/** More buckets mean less bisection. A short row can afford many for each interval. */
const FEWEST_PER_INTERVAL = 2;
const MOST_PER_INTERVAL = 16;
const AFFORDABLE = 12_000;

/** The last of the rising marks from `low` to `high` that is at or before `value`, or `low` if none is. */
export function bisect(marks: ArrayLike<number>, value: number, low: number, high: number): number {
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (marks[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The last interval between rising marks that starts at or before `value`. It is quickest if that is `guess`. */
export function findInterval(marks: ArrayLike<number>, value: number, guess = 0): number {
  return value >= marks[guess] && value < marks[guess + 1] ? guess : bisect(marks, value, 0, marks.length - 2);
}

/** `findInterval` in constant time, but for where marks crowd. */
export class IntervalIndex {
  /** Where each interval starts, from 0 or later, and then where the last one ends. */
  readonly marks: Float64Array;
  /** For each of some evenly spaced buckets, the last interval that starts before it. */
  readonly #buckets: Int32Array;
  readonly #scale: number = 0;

  constructor(marks: Float64Array) {
    const intervals = marks.length - 1;
    const count = Math.max(intervals * FEWEST_PER_INTERVAL, Math.min(intervals * MOST_PER_INTERVAL, AFFORDABLE));
    const buckets = new Int32Array(count + 2);
    const scale = marks[intervals] > 1e-290 ? count / marks[intervals] : 0;
    for (let interval = 1; interval < intervals; interval++) buckets[((marks[interval] * scale) | 0) + 1] = interval;
    for (let i = 1; i < buckets.length; i++) buckets[i] = Math.max(buckets[i - 1], buckets[i]);
    this.marks = marks;
    this.#buckets = buckets;
    this.#scale = scale;
  }

  /** `value` must lie between the first mark and the last. */
  find(value: number): number {
    const bucket = (value * this.#scale) | 0;
    return bisect(this.marks, value, this.#buckets[bucket], this.#buckets[bucket + 1]);
  }
}
