import type { Vector3 } from 'three';
import { pointAlong } from '../math/polyline.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { Bezier } from './Bezier.js';
import type { Span } from './Draft.js';
import { DrapeGuide, FLATNESS } from './DrapeGuide.js';
import type { Ground, Station } from './Ground.js';
import { nameLeg, nameWaypoint } from './names.js';
import { findRamps, levelOn, type Spot } from './ramps.js';
import type { Layer } from './Surfaces.js';
import { carryAlong, leaksThrough } from './storeys.js';

/**
 * Heights are checked on chords, which may use this share of the tolerance. The rest is for the curve's distance from
 * them.
 */
const ALLOWED = 0.8;

/** Follows the ground, with a ramp on the low side of each step. */
export class GroundGuide extends DrapeGuide {
  /** The ramps that reach each leg. Each runs from its top to its foot. */
  readonly #ramps: Spot[][][] = this.legs.map(() => []);
  /** For each leg whose given curve goes through a floor, a line just over the ramp or stairs that it follows instead. */
  readonly #carried = new Map<number, { points: Vector3[]; shares: number[] }>();

  constructor(ground: Ground, given: PathGeometry, height: number, tolerance: number) {
    super(ground, given, height, tolerance);
    // This comes first so that an error names a waypoint with no ground, and not its leg.
    for (const index of given.waypoints.keys()) this.place(index);
    const profile = this.legs.flatMap((curve) =>
      this.#stationsOn(curve).map(({ point }) => {
        const { height, normal } = ground.at(point) ?? refuseNoGround(point, nameLeg(given.waypoints, curve.leg));
        const plan = point.clone().projectOnPlane(ground.up);
        return {
          leg: curve.leg,
          plan,
          level: point.dot(ground.up) + height,
          normal,
          incline: Math.abs(Math.tan(normal.angleTo(ground.up))),
          point,
          isBuried: height > tolerance,
        };
      }),
    );
    // A path that leaves the edge of its floor has no ground, whatever is overhead.
    for (const [i, { leg, plan, point, isBuried }] of profile.entries()) {
      const isEdge = [profile[i - 1], profile[i + 1]].some(
        (next) => next && !next.isBuried && next.plan.distanceTo(plan) < tolerance,
      );
      if (isBuried && isEdge && ground.isInVoid(point)) refuseNoGround(point, nameLeg(given.waypoints, leg));
    }
    for (const spots of [profile, [...profile].reverse()])
      for (const ramp of findRamps(spots, height, tolerance, given.closed))
        for (const leg of new Set(ramp.map(({ leg }) => leg))) this.#ramps[leg].push(ramp);
  }

  /** A point's level tells which storey is meant, so on a leg that follows a ramp or stairs, it is moved to their level. */
  override givenAt(leg: number, share: number): Vector3 {
    const point = super.givenAt(leg, share);
    const carried = this.#carried.get(leg);
    if (!carried) return point;
    const between = pointAlong(carried.points, carried.shares, share);
    return this.raised(point, between.sub(point).dot(this.ground.up));
  }

  override groundAt(leg: number, point: Vector3): Layer | undefined {
    const { ground } = this;
    let layer = ground.at(point);
    const plan = point.clone().projectOnPlane(ground.up);
    for (const ramp of this.#ramps[leg] ?? []) {
      const height = levelOn(ramp, plan, this.tolerance) - point.dot(ground.up);
      if (layer && height > layer.height) layer = { ...layer, height, normal: ramp[0].normal };
    }
    return layer;
  }

  place(index: number): Vector3 {
    const { waypoints } = this.given;
    const leg = Math.min(this.given.wrapLeg(index), this.legs.length - 1);
    return this.#settle(leg, waypoints[index].position, nameWaypoint(waypoints, index));
  }

  pointAt(leg: number, share: number): Vector3 {
    return this.#settle(leg, this.givenAt(leg, share), nameLeg(this.given.waypoints, leg));
  }

  findFault(span: Span): number | undefined {
    // No curve can follow a step with no room for a ramp, so it is climbed within a tolerance of where it is.
    const [start, , , end] = span.curve.points;
    if (end.clone().sub(start).projectOnPlane(this.ground.up).length() < this.tolerance / 2 && span.to - span.from < 1)
      return;
    let worst = ALLOWED * this.tolerance;
    let found: number | undefined;
    for (const { share, excess = Infinity } of this.survey(span))
      if (Math.abs(excess) > worst) [worst, found] = [Math.abs(excess), share];
    if (found !== undefined) return found;
    const fromAbove = (point: Vector3): Vector3 => point.projectOnPlane(this.ground.up);
    if (this.strays(span, (share) => this.givenAt(span.leg, share), ALLOWED * this.tolerance, fromAbove))
      return (span.from + span.to) / 2;
  }

  /** The places at which to check a leg. If the given curve goes through a floor, they keep to the top of that floor. */
  #stationsOn(curve: Bezier): Station[] {
    const stations = this.ground.stationsOn(curve, FLATNESS * this.tolerance);
    const headroom = Math.max(this.height, 10 * this.tolerance);
    // A path that leaves its floor altogether is refused later, for having no ground.
    if (!leaksThrough(this.ground, stations, headroom) || stations.some(({ point }) => this.ground.isInVoid(point)))
      return stations;
    const carried = carryAlong(this.ground, stations, headroom);
    if (!carried)
      throw new RangeError(
        `${nameLeg(this.given.waypoints, curve.leg)}: the path would go through a floor. Add waypoints on the ramp or the stairs`,
      );
    this.#carried.set(curve.leg, { points: carried.map(({ point }) => point), shares: carried.map(({ t }) => t) });
    return carried;
  }

  #settle(leg: number, point: Vector3, place: string): Vector3 {
    const { height } = this.groundAt(leg, point) ?? refuseNoGround(point, place);
    return this.raised(point, height + this.height);
  }
}

function refuseNoGround(point: Vector3, place: string): never {
  const coordinates = point.toArray().map((value) => +value.toFixed(3));
  throw new RangeError(`${place}: there is no ground below (${coordinates.join(', ')})`);
}
