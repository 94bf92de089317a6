import { cubeTerm, squareTerm } from '../core/cubic.js';
import { invertRise } from '../math/monotone.js';

/** A span of time over which distance is one cubic. It never runs backwards. */
export class Segment {
  /** The times at its ends, and the distances. */
  readonly start: number;
  readonly end: number;
  readonly from: number;
  readonly to: number;
  /** The factors of the first, second and third powers of the time since its start. */
  readonly speed: number;
  readonly square: number;
  readonly cube: number;
  readonly #endSpeed: number;

  constructor(start: number, end: number, from: number, to: number, speed: number, endSpeed: number) {
    const rate = end - start > 1e-80 ? 1 / (end - start) : 0;
    this.start = start;
    this.end = end;
    this.from = from;
    this.to = to;
    this.speed = rate && speed;
    this.square = squareTerm((to - from) * rate, speed, endSpeed) * rate;
    this.cube = cubeTerm((to - from) * rate, speed, endSpeed) * rate * rate;
    this.#endSpeed = endSpeed;
  }

  distanceAt(time: number): number {
    const past = time - this.start;
    return time < this.end ? this.from + past * this.speed + past * past * (this.square + past * this.cube) : this.to;
  }

  timeAt(distance: number): number {
    const { start, end, from, to } = this;
    const mean = (to - from) / (end - start);
    if (distance >= to) return end;
    return (
      start + invertRise((distance - from) / (to - from), this.speed / mean, this.#endSpeed / mean) * (end - start)
    );
  }
}
