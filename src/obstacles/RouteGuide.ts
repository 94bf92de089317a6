import type { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { findBreach } from './clearance.js';
import { Detour } from './Detour.js';
import type { Guide, Knot, Span } from './Draft.js';
import { nameLeg } from './names.js';
import type { LoopRoom } from './polish.js';
import type { Surfaces } from './Surfaces.js';

/** The gap that a loop keeps where it can, in clearances. */
const LOOP_GAP = 1.5;
/** A detour is long if it is this many times the straight line, or needs this many waypoints. */
const LONG_RATIO = 1.2;
const LONG_COUNT = 3;
/** The share of a long detour, at each end, that is left for turning from and to a viewpoint's own aim. */
const TURNING_SHARE = 0.12;

/** Leaves a leg alone until it is found to be too near something, and from then on holds it to a detour. */
export class RouteGuide implements Guide, LoopRoom {
  readonly #surfaces: Surfaces;
  readonly #given: PathGeometry;
  readonly #clearance: number;
  /** How far from each given waypoint its legs are free to stray. */
  readonly #loose: number[] = [];
  readonly #detours = new Map<number, Detour>();

  constructor(surfaces: Surfaces, given: PathGeometry, clearance: number) {
    this.#surfaces = surfaces;
    this.#given = given;
    this.#clearance = clearance;
  }

  pointAt(leg: number, share: number): Vector3 {
    return this.#detourOf(leg).pointAt(share);
  }

  sizeOf({ curve: { points } }: Span): number {
    return points[0].distanceTo(points[3]);
  }

  findFault(span: Span): number | undefined {
    const { leg, from, to, curve } = span;
    const looseEnds = [leg, this.#given.wrapLeg(leg + 1)].map((stop) => this.#loose[stop] ?? 0);
    const stray = this.#detours.get(leg)?.findStray(span, looseEnds);
    if (stray !== undefined) return stray;
    // A span that is free to stray must still not cut a door close.
    const spare = this.#detours.get(leg)?.leastGapIn(span) ?? 0;
    const wanted = looseEnds.some(Boolean)
      ? clamp(0.8 * spare, this.#clearance, LOOP_GAP * this.#clearance)
      : this.#clearance;
    const breach = findBreach(this.#surfaces, curve, wanted);
    if (breach !== undefined) return this.#detourOf(leg).findStray(span, looseEnds) ?? from + breach * (to - from);
  }

  lengthOf(leg: number): number {
    return this.#detourOf(leg).length;
  }

  loosen(stop: number, reach: number): void {
    this.#loose[stop] = reach;
  }

  admits(stop: number, point: Vector3): boolean {
    const atStop = this.#surfaces.gapAt(this.#given.stop(stop).position);
    return this.#surfaces.gapAt(point) >= Math.min(0.9 * atStop, LOOP_GAP * this.#clearance);
  }

  /** Whether a knot is one that was added in the middle of a long detour. */
  facesAhead({ leg, share }: Knot, knots: readonly Knot[]): boolean {
    if (share === 0) return false;
    const { length, straight } = this.#detourOf(leg);
    const shares = knots.filter((knot) => knot.leg === leg && knot.share > 0).map((knot) => knot.share);
    const chord = this.#given.stop(leg).position.distanceTo(this.#given.endOfLeg(leg).position);
    const long = !straight && (length > LONG_RATIO * chord || shares.length >= LONG_COUNT);
    const inMiddle = (at: number): boolean => at > TURNING_SHARE && at < 1 - TURNING_SHARE;
    return long && (inMiddle(share) || !shares.some(inMiddle));
  }

  #detourOf(leg: number): Detour {
    const given = this.#given;
    let detour = this.#detours.get(leg);
    if (!detour) {
      const [start, end] = [given.stop(leg).position, given.endOfLeg(leg).position];
      const passage = { surfaces: this.#surfaces, start, end, clearance: this.#clearance, up: given.up };
      detour = new Detour(passage, nameLeg(given.waypoints, leg));
      this.#detours.set(leg, detour);
    }
    return detour;
  }
}
