import { cubeTerm, squareTerm } from '../core/cubic.js';
import { normalize } from '../math/direction.js';
import type { Xyz, XyzTarget } from '../math/types.js';
import { ArcTable, type Cursor } from './ArcTable.js';
import type { Velocity } from './PieceFit.js';

/** A leg is a cubic in t: four rising powers for x, then for y, then for z. */
const X = 0;
const Y = 4;
const Z = 8;
const STRIDE = 12;

/** Where the squared speed is under this share of the leg's squared length, its direction is lost in rounding. */
const STALLED = 1e-18;
/** How far into a leg to look for the direction at a stall. */
const NUDGE = 1e-6;

const probe: Cursor = { distance: 0, leg: 0, t: 0 };
const stall: Cursor = { distance: 0, leg: 0, t: 0 };
const direction: XyzTarget = { x: 0, y: 0, z: 0 };
const velocity: Velocity = /* @__PURE__ */ new Float64Array(9);

/** Cubic legs end to end, measured by arc length. Cursors carry the numbers in and out, so that no call boxes one. */
export class Spline {
  readonly legCount: number;
  readonly closed: boolean;
  readonly arcs: ArcTable;
  length = 0;
  /** One row a leg, and one more whose constant terms are the exact end point. */
  readonly #legs: Float64Array;

  constructor(legCount: number, closed: boolean, tolerance: number) {
    this.legCount = legCount;
    this.closed = closed;
    this.arcs = new ArcTable(legCount, tolerance);
    this.#legs = new Float64Array((legCount + 1) * STRIDE);
  }

  /** Makes a leg the Hermite cubic that leaves `start` with slope `m0`, and rises by `chord` to arrive with `m1`. */
  setLeg(leg: number, start: Xyz, chord: Xyz, m0: Xyz, m1: Xyz): void {
    this.#setAxis(leg * STRIDE + X, start.x, chord.x, m0.x, m1.x);
    this.#setAxis(leg * STRIDE + Y, start.y, chord.y, m0.y, m1.y);
    this.#setAxis(leg * STRIDE + Z, start.z, chord.z, m0.z, m1.z);
  }

  /** Measures the legs that were set, given as runs from a first leg up to an end. */
  measureLegs(runs: readonly (readonly [number, number])[]): void {
    for (const [first, end] of runs) this.arcs.fit(first, end, (leg) => this.velocityOf(leg));
    this.arcs.index();
    this.length = this.arcs.legStarts[this.legCount];
  }

  /** The length of one leg. */
  legLength(leg: number): number {
    return this.arcs.legStarts[leg + 1] - this.arcs.legStarts[leg];
  }

  /** A leg's derivative, in an array that the next call overwrites. */
  velocityOf(leg: number): Velocity {
    for (let axis = 0; axis < 3; axis++) {
      for (let power = 1; power < 4; power++)
        velocity[3 * axis + power - 1] = power * this.#legs[leg * STRIDE + 4 * axis + power];
    }
    return velocity;
  }

  /** Brings the cursor's distance onto the spline, by wrapping or clamping, and sets its leg and parameter. */
  locate(cursor: Cursor): void {
    if (cursor.distance >= 0 && cursor.distance < this.length) this.arcs.locate(cursor);
    else this.#locateAtEnd(cursor);
  }

  /** The point at the cursor's leg and parameter. */
  position<T extends XyzTarget>(cursor: Cursor, target: T): T {
    const c = this.#legs;
    const ended = cursor.t === 1;
    const x = offsetOf(ended ? cursor.leg + 1 : cursor.leg);
    const y = x + Y;
    const z = x + Z;
    const t = ended ? 0 : cursor.t;
    // This and `derivative` spell their sums out: a call that the engine does not inline allocates the numbers that it passes.
    target.x = c[x] + t * (c[x + 1] + t * (c[x + 2] + t * c[x + 3]));
    target.y = c[y] + t * (c[y + 1] + t * (c[y + 2] + t * c[y + 3]));
    target.z = c[z] + t * (c[z + 1] + t * (c[z + 2] + t * c[z + 3]));
    return target;
  }

  /** The derivative by the parameter, at the cursor's leg and parameter. */
  derivative<T extends XyzTarget>({ leg, t }: Cursor, target: T): T {
    const c = this.#legs;
    const x = offsetOf(leg);
    const y = x + Y;
    const z = x + Z;
    target.x = c[x + 1] + t * (2 * c[x + 2] + 3 * t * c[x + 3]);
    target.y = c[y + 1] + t * (2 * c[y + 2] + 3 * t * c[y + 3]);
    target.z = c[z + 1] + t * (2 * c[z + 2] + 3 * t * c[z + 3]);
    return target;
  }

  /** The unit tangent on a leg that has some length. At a stall, it is the direction just inside the leg. */
  tangent<T extends XyzTarget>(cursor: Cursor, target: T): T {
    const { x, y, z } = this.derivative(cursor, target);
    const starts = this.arcs.legStarts;
    if (x * x + y * y + z * z <= STALLED * (starts[cursor.leg + 1] - starts[cursor.leg]) ** 2)
      this.#passStall(cursor, target);
    return normalize(target);
  }

  /** The positions and directions of travel, not of unit length, at `count` legs and parameters. */
  sampleMany(
    legs: Int32Array,
    parameters: Float64Array,
    count: number,
    positions: Float64Array,
    directions: Float64Array,
  ): void {
    const c = this.#legs;
    const stalled = STALLED * this.length * this.length;
    for (let i = 0, to = 0; i < count; i++, to = (to + 3) & 0xffff) {
      const t = parameters[i];
      const at = offsetOf(legs[i]);
      // All the reads come before the writes, so that the engine loads each coefficient once.
      const x = cubicAt(c, at + X, t);
      const y = cubicAt(c, at + Y, t);
      const z = cubicAt(c, at + Z, t);
      const slopeX = slopeAt(c, at + X, t);
      const slopeY = slopeAt(c, at + Y, t);
      const slopeZ = slopeAt(c, at + Z, t);
      positions[to] = x;
      positions[to + 1] = y;
      positions[to + 2] = z;
      directions[to] = slopeX;
      directions[to + 1] = slopeY;
      directions[to + 2] = slopeZ;
      if (slopeX * slopeX + slopeY * slopeY + slopeZ * slopeZ <= stalled) {
        stall.leg = legs[i];
        stall.t = t;
        this.tangent(stall, direction);
        directions[to] = direction.x;
        directions[to + 1] = direction.y;
        directions[to + 2] = direction.z;
      }
    }
  }

  /** One over the radius of the turn, at the cursor's leg and parameter. */
  curvature(cursor: Cursor): number {
    const c = this.#legs;
    const at = offsetOf(cursor.leg);
    // A stall has no curvature of its own, and it comes at the end of a leg far more often than inside one.
    const t = Math.min(Math.max(cursor.t, NUDGE / 1e3), 1 - NUDGE / 1e3);
    const x = slopeAt(c, at + X, t);
    const y = slopeAt(c, at + Y, t);
    const z = slopeAt(c, at + Z, t);
    const bendX = bendAt(c, at + X, t);
    const bendY = bendAt(c, at + Y, t);
    const bendZ = bendAt(c, at + Z, t);
    const crossSq = (y * bendZ - z * bendY) ** 2 + (z * bendX - x * bendZ) ** 2 + (x * bendY - y * bendX) ** 2;
    const speedSq = x * x + y * y + z * z;
    // Speed that only changes along the line of travel, to within rounding, is no turn.
    const bendSq = bendX * bendX + bendY * bendY + bendZ * bendZ;
    return crossSq > 1e-28 * bendSq * bendSq && speedSq > 0 ? Math.sqrt(crossSq / speedSq) / speedSq : 0;
  }

  #passStall({ leg, t }: Cursor, target: XyzTarget): void {
    const starts = this.arcs.legStarts;
    probe.leg = leg;
    for (let nudge = NUDGE; nudge < 1; nudge *= 4) {
      probe.t = t < 0.5 ? t + nudge : t - nudge;
      const { x, y, z } = this.derivative(probe, target);
      if (x * x + y * y + z * z > STALLED * (starts[leg + 1] - starts[leg]) ** 2) return;
    }
  }

  #setAxis(at: number, start: number, rise: number, m0: number, m1: number): void {
    const c = this.#legs;
    c[at] = start;
    c[at + 1] = m0;
    c[at + 2] = squareTerm(rise, m0, m1);
    c[at + 3] = cubeTerm(rise, m0, m1);
  }

  #locateAtEnd(cursor: Cursor): void {
    const { length } = this;
    if (length > 0) {
      const laps = this.closed && cursor.distance !== length ? Math.floor(cursor.distance / length) : 0;
      cursor.distance = Math.max(0, Math.min(cursor.distance - laps * length, length));
      this.arcs.locate(cursor);
      if (cursor.distance === length) cursor.t = 1;
    } else {
      cursor.distance = 0;
      cursor.leg = 0;
      cursor.t = 0;
    }
  }
}

/** The mask changes nothing, but tells the engine that offsets added to the result cannot overflow. */
function offsetOf(leg: number): number {
  return Math.imul(leg, STRIDE) & 0x3fffffff;
}

function cubicAt(c: Float64Array, at: number, t: number): number {
  return c[at] + t * (c[at + 1] + t * (c[at + 2] + t * c[at + 3]));
}

function slopeAt(c: Float64Array, at: number, t: number): number {
  return c[at + 1] + t * (2 * c[at + 2] + 3 * t * c[at + 3]);
}

function bendAt(c: Float64Array, at: number, t: number): number {
  return 2 * c[at + 2] + 6 * t * c[at + 3];
}
