import { cubeTerm, squareTerm } from '../core/cubic.js';
import { invertRise } from '../math/monotone.js';

/** A span of time over which distance is one cubic. It never runs backwards. */
export class Segment {
  /** The times at its ends, and the distances. */
  readonly start: number = 0;
  readonly end: number = 0;
  readonly from: number = 0;
  readonly to: number = 0;
  /** Its slopes at both ends, for a rise of 1 in a time of 1. */
  readonly #leaving: number = 0;
  readonly #arriving: number = 0;
  /** The factors of the first, second and third powers of the time since its start. */
  readonly #speed: number = 0;
  readonly #square: number = 0;
  readonly #cube: number = 0;

  constructor(start: number, end: number, from: number, to: number, startSpeed: number, endSpeed: number) {
    const [seconds, rise] = [end - start, to - from];
    const [leaving, arriving] = [seconds * startSpeed, seconds * endSpeed];
    const rate = seconds > 1e-80 ? 1 / seconds : 0;
    this.start = start;
    this.end = end;
    this.from = from;
    this.to = to;
    this.#leaving = leaving / rise;
    this.#arriving = arriving / rise;
    this.#speed = leaving * rate;
    this.#square = squareTerm(rise, leaving, arriving) * rate ** 2;
    this.#cube = cubeTerm(rise, leaving, arriving) * rate ** 3;
  }

  distanceAt(time: number): number {
    const past = time - this.start;
    return time < this.end
      ? this.from + past * this.#speed + past * past * (this.#square + past * this.#cube)
      : this.to;
  }

  speedAt(time: number): number {
    const past = Math.min(time, this.end) - this.start;
    return this.#speed + past * (2 * this.#square + 3 * past * this.#cube);
  }

  timeAt(distance: number): number {
    const { start, end, from, to } = this;
    if (distance >= to) return end;
    return start + invertRise((distance - from) / (to - from), this.#leaving, this.#arriving) * (end - start);
  }
}
