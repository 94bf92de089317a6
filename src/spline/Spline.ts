import { normalize } from '../math/direction.js';
import { solvePolynomial } from '../math/polynomial.js';
import { findInterval } from '../math/search.js';
import type { XyzTarget } from '../math/types.js';
import { A, B, END, type LegStore, PIECE_SIZE, PIECES, QUINTIC, RATE, rowSize, START, X, Y, Z } from './LegStore.js';

/** Where the squared speed is under this share of the leg's squared length, its direction is lost in rounding. */
const STALLED = 1e-18;
/** How far into a leg to look for the direction at a stall. */
export const NUDGE = 1e-6;

const probe: Cursor = { distance: 0.5, leg: 0, t: 0.5 };

/** A place on a spline: the distance along it, and the leg and parameter there. */
export interface Cursor {
  distance: number;
  leg: number;
  t: number;
}

/** Cubic legs end to end, measured by arc length. It never changes. */
export class Spline {
  readonly legCount: number;
  readonly closed: boolean;
  readonly length: number;
  /** The distance at which each leg starts, and then the whole length. */
  readonly legStarts: readonly number[];
  readonly legLengths: readonly number[];
  /** The store that its legs are in, that store's array as it was when they were added, and where each leg's row is. */
  readonly store: LegStore;
  readonly data: Float64Array;
  readonly rows: readonly number[];

  constructor(store: LegStore, rows: readonly number[], lengths: readonly number[], closed: boolean) {
    // Starting from a fraction keeps the list's numbers unboxed.
    const starts = [0.5].concat(lengths);
    starts[0] = 0;
    for (let leg = 1, sum = 0; leg < starts.length; leg++) starts[leg] = sum += starts[leg];
    this.legCount = rows.length;
    this.closed = closed;
    this.length = starts[rows.length];
    this.legStarts = starts;
    this.legLengths = lengths;
    this.store = store;
    this.data = store.data;
    this.rows = rows;
  }

  /** Puts the cursor at a distance, which is wrapped or clamped onto the spline. */
  locate(wanted: number, cursor: Cursor): void {
    const { length, legStarts } = this;
    const laps = this.closed && wanted !== length && length > 0 ? Math.floor(wanted / length) : 0;
    const distance = Math.max(0, wanted - laps * length);
    let leg = findInterval(legStarts, distance, cursor.leg);
    if (!(distance < length)) {
      while (leg > 0 && legStarts[leg] === length) leg--;
      this.measure(leg, length > 0 ? 1 : 0, cursor);
      return;
    }
    const data = this.data;
    const last = this.rows[leg] + rowSize(data, this.rows[leg]) - PIECE_SIZE;
    let at = this.rows[leg] + PIECES;
    while (at < last && legStarts[leg] + data[at + PIECE_SIZE + START] <= distance) at += PIECE_SIZE;
    cursor.t = parameterAt(data, at, distance - (legStarts[leg] + data[at + START]));
    cursor.leg = leg;
    cursor.distance = distance;
  }

  /** Puts the cursor at a leg and parameter: the inverse of `locate`. */
  measure(leg: number, t: number, cursor: Cursor): void {
    const data = this.data;
    const row = this.rows[leg];
    const end = row + rowSize(data, row);
    let at = row + PIECES;
    cursor.leg = leg;
    cursor.t = t;
    cursor.distance = this.legStarts[leg + 1];
    if (at === end || t >= 1) return;
    while (at + PIECE_SIZE < end && data[at + PIECE_SIZE + QUINTIC] <= t) at += PIECE_SIZE;
    const w = solvePolynomial(data, at + QUINTIC, 5, t, 0);
    const within = w * (2 * data[at + A] + data[at + B] * w);
    cursor.distance = this.legStarts[leg] + (data[at + START] + within);
  }

  /** The point at the cursor's leg and parameter. It is exact at both ends of a leg. */
  position<T extends XyzTarget>({ leg, t }: Cursor, target: T): T {
    const data = this.data;
    const row = this.rows[leg];
    if (t === 1) return endOf(data, row, target);
    target.x = cubicAt(data, row + X, t);
    target.y = cubicAt(data, row + Y, t);
    target.z = cubicAt(data, row + Z, t);
    return target;
  }

  /** The derivative by the parameter, at the cursor's leg and parameter. */
  derivative<T extends XyzTarget>({ leg, t }: Cursor, target: T): T {
    const data = this.data;
    const row = this.rows[leg];
    target.x = slopeAt(data, row + X, t);
    target.y = slopeAt(data, row + Y, t);
    target.z = slopeAt(data, row + Z, t);
    return target;
  }

  /** The direction of travel, of any length, on a leg that has some. At a stall, it is the one just inside the leg. */
  direction<T extends XyzTarget>(cursor: Cursor, target: T): T {
    const { x, y, z } = this.derivative(cursor, target);
    if (x * x + y * y + z * z <= STALLED * this.legLengths[cursor.leg] ** 2) this.#passStall(cursor, target);
    return target;
  }

  /** The same, of unit length. */
  tangent<T extends XyzTarget>(cursor: Cursor, target: T): T {
    return normalize(this.direction(cursor, target));
  }

  #passStall({ leg, t }: Cursor, target: XyzTarget): void {
    probe.leg = leg;
    for (let nudge = NUDGE; nudge < 1; nudge *= 4) {
      probe.t = t < 0.5 ? t + nudge : t - nudge;
      const { x, y, z } = this.derivative(probe, target);
      if (x * x + y * y + z * z > STALLED * this.legLengths[leg] ** 2) return;
    }
  }
}

/** The parameter at a distance `s` into the piece at `at`. */
export function parameterAt(p: Float64Array, at: number, s: number): number {
  const q = at + QUINTIC;
  const rate = p[at + RATE];
  const w = Math.min(rate > 0 ? s * rate : s / (p[at + A] + Math.sqrt(Math.abs(p[at + A] ** 2 + p[at + B] * s))), 1);
  return p[q] + w * p[q + 1] + w * w * (p[q + 2] + w * p[q + 3] + w * w * (p[q + 4] + w * p[q + 5]));
}

function endOf<T extends XyzTarget>(data: Float64Array, row: number, target: T): T {
  target.x = data[row + END];
  target.y = data[row + END + 1];
  target.z = data[row + END + 2];
  return target;
}

/** The value at `t` of the cubic whose terms, lowest first, start at `at`. */
export function cubicAt(c: Float64Array, at: number, t: number): number {
  return c[at] + t * (c[at + 1] + t * (c[at + 2] + t * c[at + 3]));
}

/** Its derivative. */
export function slopeAt(c: Float64Array, at: number, t: number): number {
  return c[at + 1] + t * (2 * c[at + 2] + 3 * t * c[at + 3]);
}
