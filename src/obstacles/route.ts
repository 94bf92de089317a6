import type { Vector3 } from 'three';
import { checkKeys, checkPositive } from '../input/check.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { PATH_OPTIONS, type WaypointPathOptions } from '../path/settings.js';
import { WaypointPath } from '../path/WaypointPath.js';
import type { Waypoint, WaypointInput } from '../path/waypoint.js';
import { findBreach, SLACK } from './clearance.js';
import { Detour } from './Detour.js';
import { Draft, type Guide, type Knot, type Span } from './Draft.js';
import { nameLeg, nameWaypoint } from './names.js';
import { evenOut, type LoopRoom, widenHairpins } from './polish.js';
import type { Surfaces } from './Surfaces.js';

/** Options of `Obstacles.route`: the clearance, and the options of the path that will be made from the result. */
export interface RouteOptions extends WaypointPathOptions {
  /** The least gap, in scene units. Default: a fifth of the waypoints' median gap, and at most ¾ of their least. */
  clearance?: number;
}

/** A bend is gentle if its radius is this many clearances, and no less than the gap at most waypoints. */
const GENTLE_RADIUS = 4;
/** A detour is long if it is this many times the straight line, or needs this many waypoints. */
const LONG_RATIO = 1.2;
const LONG_COUNT = 3;
/** The share of a long detour, at each end, that is left for turning from and to a viewpoint's own aim. */
const TURNING_SHARE = 0.12;

/** The waypoints, with others added to keep the path clear. */
export function route(surfaces: Surfaces, waypoints: readonly WaypointInput[], options: RouteOptions): Waypoint[] {
  checkKeys(options, 'options', ['clearance', ...Object.keys(PATH_OPTIONS)]);
  const { clearance: asked, ...pathOptions } = options;
  if (asked != null) checkPositive(asked, 'clearance');
  const { geometry, waypoints: given } = new WaypointPath(waypoints, pathOptions);
  if (!geometry || surfaces.bounds.isEmpty()) return [...given];

  const gaps = given.map(({ position }) => surfaces.gapAt(position));
  const clearance = asked ?? defaultClearance(gaps);
  gaps.forEach((gap, index) => {
    if (gap > 0 && gap >= clearance * (1 - SLACK)) return;
    const fault =
      gap > 0
        ? `is ${+gap.toPrecision(4)} from an obstacle, within the clearance of ${clearance}`
        : 'is on an obstacle';
    throw new RangeError(`${nameWaypoint(given, index)} ${fault}`);
  });

  const guide = new RouteGuide(surfaces, geometry, clearance);
  const draft = new Draft(given, pathOptions, guide);
  const stuck = draft.refine();
  if (stuck) {
    const cause = 'there is a way between them, but their handles or the shape of the path keep it from being followed';
    throw new RangeError(`${nameLeg(given, stuck.leg)}: ${cause}`);
  }
  const radius = Math.max(GENTLE_RADIUS * clearance, medianOf(gaps));
  const unpolished = draft.knots;
  widenHairpins(draft, radius, guide);
  evenOut(draft, radius);
  // Only the spans nearby were checked, and on a natural spline a knot bears on those further off.
  if (draft.refine()) draft.setKnots(unpolished);
  // With no aim on any waypoint, a follower faces along the path as it is.
  const aimed = given.some(({ quaternion, lookAt }) => quaternion || lookAt);
  return draft.finish((knot) => (aimed && guide.facesAhead(knot, draft.knots) ? { lookAt: 'ahead' } : undefined));
}

/** A viewpoint is most often at eye height, and a fifth of that passes through a door. */
function defaultClearance(gaps: readonly number[]): number {
  return Math.min(medianOf(gaps) / 5, 0.75 * gaps.reduce((least, gap) => Math.min(least, gap)));
}

function medianOf(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[(values.length - 1) >> 1];
}

/** Leaves a leg alone until it is found to be too near something, and from then on holds it to a detour. */
class RouteGuide implements Guide, LoopRoom {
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
    const breach = findBreach(this.#surfaces, curve, this.#clearance);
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
    return this.#surfaces.gapAt(point) >= Math.min(0.9 * atStop, 1.5 * this.#clearance);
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
