import { normalize } from '../math/direction.js';
import { bisect, IntervalIndex } from '../math/IntervalIndex.js';
import type { Xyz, XyzTarget } from '../math/types.js';
import {
  A,
  B,
  BOX,
  BOX_SIZE,
  END,
  LENGTH,
  type LegShape,
  LegStore,
  PIECE_COUNT,
  PIECE_SIZE,
  PIECES,
  QUINTIC,
  RATE,
  rowSize,
  START,
  X,
  Y,
  Z,
} from './LegStore.js';
import { type Run, rebuild } from './runs.js';

/** Where the squared speed is under this share of the leg's squared length, its direction is lost in rounding. */
const STALLED = 1e-18;
/** How far into a leg to look for the direction at a stall. */
const NUDGE = 1e-6;
/** A store keeps room for edits: this share of its legs, and this many numbers more. */
const SPARE_SHARE = 0.2;
const SPARE = 2000;
/** The size of a long spline's store is judged from this many legs, so that it is seldom copied. */
const TRIAL_LEGS = 1000;

const NO_PIECES = /* @__PURE__ */ new Int32Array(0);
const probe: Cursor = { distance: 0.5, leg: 0, t: 0.5 };

/** A place on a spline: the distance along it, and the leg and parameter there. */
export interface Cursor {
  distance: number;
  leg: number;
  t: number;
}

/** What a spline is made from. The legs in `kept` are shared with `earlier`, and `shapeOf` gives the rest. */
export interface SplinePlan {
  readonly legCount: number;
  readonly closed: boolean;
  readonly tolerance: number;
  readonly earlier: Spline | undefined;
  readonly kept: readonly Run[];
  shapeOf(leg: number): LegShape;
}

/** Cubic legs end to end, measured by arc length. It never changes. */
export class Spline {
  readonly legCount: number;
  readonly closed: boolean;
  readonly length: number = 0;
  /** The distance at which each leg starts, and then the whole length. */
  readonly legStarts: readonly number[];
  readonly legLengths: readonly number[];
  readonly #store: LegStore;
  readonly #data: Float64Array;
  /** Where each leg's row is in `#data`. */
  readonly #rows: readonly number[];
  /** Finds a piece by its distance; `#pieces` then has where it is in `#data`, and its leg. */
  #index: IntervalIndex | undefined;
  #pieces = NO_PIECES;
  #lookups = 0;

  constructor({ legCount, closed, tolerance, earlier, kept, shapeOf }: SplinePlan) {
    const old = kept.length > 0 ? earlier : undefined;
    // A full store is left behind, with the rows that no spline of this line will need again.
    const shares = old && old.#data.length - old.#store.size > SPARE / 2;
    const store = shares
      ? old.#store
      : new LegStore(old ? old.#data.length : 130 * Math.min(legCount, TRIAL_LEGS) + SPARE, tolerance);
    const add = (leg: number): number => {
      if (!old && leg === TRIAL_LEGS) store.resize(roomFor((store.size * legCount) / leg));
      return store.add(shapeOf(leg));
    };
    const rows = rebuild(old ? old.#rows : [], kept, legCount, add, (row) =>
      old && !shares ? row.map((at) => store.copy(old.#data, at)) : row,
    );
    const lengths = rebuild(old?.legLengths ?? [], kept, legCount, (leg) => store.data[rows[leg] + LENGTH]);
    const starts = startsOf(lengths);
    const wanted = roomFor(store.size);
    if (!shares && Math.abs(store.data.length - wanted) > 0.75 * (wanted - store.size)) store.resize(wanted);

    this.legCount = legCount;
    this.closed = closed;
    this.length = starts[legCount];
    this.legStarts = starts;
    this.legLengths = lengths;
    this.#store = store;
    this.#data = store.data;
    this.#rows = rows;
  }

  /** Puts the cursor at a distance, which is wrapped or clamped onto the spline. */
  locate(distance: number, cursor: Cursor): void {
    const index = this.#index;
    if (index && distance >= 0 && distance < this.length) {
      const piece = index.find(distance);
      cursor.t = parameterAt(this.#data, this.#pieces[2 * piece], distance - index.marks[piece]);
      cursor.leg = this.#pieces[2 * piece + 1];
      cursor.distance = distance;
    } else {
      this.#search(distance, cursor);
    }
  }

  /** Puts the cursor at a leg and parameter: the inverse of `locate`. */
  measure(leg: number, t: number, cursor: Cursor): void {
    const data = this.#data;
    const row = this.#rows[leg];
    const end = row + rowSize(data, row);
    let at = row + PIECES;
    cursor.leg = leg;
    cursor.t = t;
    cursor.distance = this.legStarts[leg + 1];
    if (at === end || t >= 1) return;
    while (at + PIECE_SIZE < end && data[at + PIECE_SIZE + QUINTIC] <= t) at += PIECE_SIZE;
    // Newton's method, with the quintic and its slope by Horner's rule.
    let w = 0;
    for (let tries = 0; tries < 6; tries++) {
      let value = 0;
      let slope = 0;
      for (let power = 5; power >= 0; power--) {
        slope = slope * w + value;
        value = value * w + data[at + QUINTIC + power];
      }
      w += (t - value) / slope;
      if (Math.abs(t - value) < 1e-9 * slope) break;
    }
    const within = Math.min(w * (2 * data[at + A] + data[at + B] * w), 2 * data[at + A] + data[at + B]);
    cursor.distance = this.legStarts[leg] + (data[at + START] + within);
  }

  /** The point at the cursor's leg and parameter. It is exact at both ends of a leg. */
  position<T extends XyzTarget>({ leg, t }: Cursor, target: T): T {
    const data = this.#data;
    const row = this.#rows[leg];
    if (t === 1) return endOf(data, row, target);
    target.x = cubicAt(data, row + X, t);
    target.y = cubicAt(data, row + Y, t);
    target.z = cubicAt(data, row + Z, t);
    return target;
  }

  /** The derivative by the parameter, at the cursor's leg and parameter. */
  derivative<T extends XyzTarget>({ leg, t }: Cursor, target: T): T {
    const data = this.#data;
    const row = this.#rows[leg];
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

  /** One over the radius of the turn, at the cursor's leg and parameter. */
  curvature(cursor: Cursor): number {
    const data = this.#data;
    const row = this.#rows[cursor.leg];
    // A stall has no curvature of its own, and it comes at the end of a leg far more often than inside one.
    const t = Math.min(Math.max(cursor.t, NUDGE / 1e3), 1 - NUDGE / 1e3);
    const x = slopeAt(data, row + X, t);
    const y = slopeAt(data, row + Y, t);
    const z = slopeAt(data, row + Z, t);
    const bendX = bendAt(data, row + X, t);
    const bendY = bendAt(data, row + Y, t);
    const bendZ = bendAt(data, row + Z, t);
    const crossSq = (y * bendZ - z * bendY) ** 2 + (z * bendX - x * bendZ) ** 2 + (x * bendY - y * bendX) ** 2;
    const speedSq = x * x + y * y + z * z;
    // Speed that only changes along the line of travel, to within rounding, is no turn.
    const bendSq = bendX * bendX + bendY * bendY + bendZ * bendZ;
    return crossSq > 1e-28 * bendSq * bendSq && speedSq > 0 ? Math.sqrt(crossSq / speedSq) / speedSq : 0;
  }

  /** A squared distance from a point that no part of a leg is nearer than. Where the leg curves round the point, it is tight. */
  leastGapSq(leg: number, point: Xyz): number {
    const data = this.#data;
    // The squared distance is a sextic, and no less than the least of its Bernstein coefficients.
    let c0 = 0;
    let c1 = 0;
    let c2 = 0;
    let c3 = 0;
    let c4 = 0;
    let c5 = 0;
    let c6 = 0;
    for (let axis = 0, at = this.#rows[leg]; axis < 3; axis++, at += 4) {
      const a = data[at] - (axis === 0 ? point.x : axis === 1 ? point.y : point.z);
      const b = a + data[at + 1] * (1 / 3);
      const c = b + (data[at + 1] + data[at + 2]) * (1 / 3);
      const d = a + data[at + 1] + data[at + 2] + data[at + 3];
      c0 += a * a;
      c1 += a * b;
      c2 += 0.4 * a * c + 0.6 * b * b;
      c3 += 0.1 * a * d + 0.9 * b * c;
      c4 += 0.4 * b * d + 0.6 * c * c;
      c5 += c * d;
      c6 += d * d;
    }
    return Math.min(c0, c1, c2, c3, c4, c5, c6);
  }

  /** Copies a leg's least x, y and z, and then its greatest, to `at` in `target`. */
  readBox(leg: number, target: Float64Array, at: number): void {
    for (let i = 0, from = this.#rows[leg] + BOX; i < BOX_SIZE; i++) target[at + i] = this.#data[from + i];
  }

  /** `locate` without the index. That costs more than an edit, so it is built only once it will pay. */
  #search(wanted: number, cursor: Cursor): void {
    const { length, legStarts } = this;
    const laps = this.closed && wanted !== length && length > 0 ? Math.floor(wanted / length) : 0;
    const distance = Math.max(0, wanted - laps * length);
    let leg = bisect(legStarts, distance, 0, this.legCount - 1);
    if (!(distance < length)) {
      while (leg > 0 && legStarts[leg] === length) leg--;
      this.measure(leg, length > 0 ? 1 : 0, cursor);
      return;
    }
    const data = this.#data;
    const last = this.#rows[leg] + rowSize(data, this.#rows[leg]) - PIECE_SIZE;
    let at = this.#rows[leg] + PIECES;
    while (at < last && legStarts[leg] + data[at + PIECE_SIZE + START] <= distance) at += PIECE_SIZE;
    cursor.t = parameterAt(data, at, distance - (legStarts[leg] + data[at + START]));
    cursor.leg = leg;
    cursor.distance = distance;
    if (this.#lookups++ === 2 * this.legCount) this.#buildIndex();
  }

  #buildIndex(): void {
    const data = this.#data;
    const count = this.#rows.reduce((sum, row) => sum + data[row + PIECE_COUNT], 0);
    const marks = new Float64Array(count + 1).fill(this.length, count);
    const pieces = new Int32Array(2 * count);
    for (let leg = 0, piece = 0; leg < this.legCount; leg++) {
      const row = this.#rows[leg];
      for (let at = row + PIECES, end = row + rowSize(data, row); at < end; at += PIECE_SIZE, piece++) {
        marks[piece] = this.legStarts[leg] + data[at + START];
        pieces[2 * piece] = at;
        pieces[2 * piece + 1] = leg;
      }
    }
    this.#pieces = pieces;
    this.#index = new IntervalIndex(marks);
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

function roomFor(size: number): number {
  return (1 + SPARE_SHARE) * size + SPARE;
}

function startsOf(lengths: readonly number[]): number[] {
  const starts = [0.5].concat(lengths);
  starts[0] = 0;
  for (let leg = 1, sum = 0; leg < starts.length; leg++) {
    sum += starts[leg];
    starts[leg] = sum;
  }
  return starts;
}

/** The parameter at a distance `s` into the piece at `at`. */
function parameterAt(p: Float64Array, at: number, s: number): number {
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

function bendAt(c: Float64Array, at: number, t: number): number {
  return 2 * c[at + 2] + 6 * t * c[at + 3];
}
