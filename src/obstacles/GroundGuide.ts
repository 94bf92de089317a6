import { Line3, Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { Span } from './Draft.js';
import { DrapeGuide, FLATNESS } from './DrapeGuide.js';
import type { Ground } from './Ground.js';
import { nameLeg, nameWaypoint } from './names.js';
import type { Layer } from './Surfaces.js';

/** The share of the tolerance that chords may use. The rest is for the curve's distance from them, on a steep slope. */
const ALLOWED = 0.8;
/** The face of a step rises by more than this many times its width. */
const SHEER = 2;
/** A ramp is this many times as long as its step is high, if there is room. */
const RUN = 7;

/** The ground at a station: where it is from above, and its level along `up`. */
interface Spot {
  readonly leg: number;
  readonly plan: Vector3;
  readonly level: number;
  readonly normal: Vector3;
}

/** Follows the ground, with a ramp on the low side of each step. */
export class GroundGuide extends DrapeGuide {
  /** The ramps that reach each leg. Each runs from its top to its foot. */
  readonly #ramps: Spot[][][] = this.legs.map(() => []);

  constructor(ground: Ground, given: PathGeometry, height: number, tolerance: number) {
    super(ground, given, height, tolerance);
    for (const index of given.waypoints.keys()) this.place(index);
    const profile = this.legs.flatMap((curve) =>
      ground.stationsOn(curve, FLATNESS * tolerance).map(({ point }) => {
        const { height, normal } = this.#require(ground.at(point), point, nameLeg(given.waypoints, curve.leg));
        const plan = point.clone().projectOnPlane(ground.up);
        return {
          leg: curve.leg,
          plan,
          level: point.dot(ground.up) + height,
          normal,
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
      if (isBuried && isEdge && ground.isInVoid(point)) this.#require(undefined, point, nameLeg(given.waypoints, leg));
    }
    this.#addRamps(profile);
    this.#addRamps(profile.reverse());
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
    return this.#settle(
      index < this.legs.length ? index : index - 1,
      waypoints[index].position,
      nameWaypoint(waypoints, index),
    );
  }

  pointAt(leg: number, share: number): Vector3 {
    return this.#settle(leg, this.givenAt(leg, share), nameLeg(this.given.waypoints, leg));
  }

  findFault(span: Span): number | undefined {
    // No curve can follow a step with no room for a ramp, so it is climbed within a tolerance of where it is.
    if (this.sizeOf(span) < this.tolerance / 2 && span.to - span.from < 1) return;
    let worst = ALLOWED * this.tolerance;
    let found: number | undefined;
    for (const { share, excess = Infinity } of this.survey(span))
      if (Math.abs(excess) > worst) [worst, found] = [Math.abs(excess), share];
    if (found !== undefined) return found;
    const fromAbove = (point: Vector3): Vector3 => point.projectOnPlane(this.ground.up);
    if (this.strays(span, (share) => this.givenAt(span.leg, share), fromAbove, ALLOWED * this.tolerance))
      return (span.from + span.to) / 2;
  }

  /** Adds a ramp after each step down. It ends early at the next one, so on stairs it goes from edge to edge. */
  #addRamps(profile: readonly Spot[]): void {
    const { height, tolerance, given } = this;
    const at = (index: number): Spot => profile[index % profile.length];
    const widthAt = (index: number): number => at(index).plan.distanceTo(at(index + 1).plan);
    const goesOn = (index: number): boolean =>
      (given.closed || index + 1 < profile.length) &&
      (at(index).leg === at(index + 1).leg || widthAt(index) < tolerance);
    const dropAt = (index: number): number => {
      let [end, width] = [index, 0];
      while (goesOn(end) && at(end).level - at(end + 1).level > SHEER * widthAt(end)) width += widthAt(end++);
      const drop = at(index).level - at(end).level;
      // A wide face is a hillside, and a low one is within the tolerance.
      return width <= Math.max(height / 2, tolerance) && drop > tolerance / 2 ? drop : 0;
    };
    for (let top = 0; top < profile.length; top++) {
      const drop = dropAt(top);
      if (!drop || (top > 0 && dropAt(top - 1))) continue;
      // A waypoint is not left in mid-air beside a cliff.
      const isCliff = drop > 2 * Math.max(height, 10 * tolerance);
      const runs = [0];
      const { level } = at(top);
      let [end, run, room] = [top, 0, RUN * drop];
      while (run < room && goesOn(end) && end < top + profile.length) {
        // Ground that comes back up, as beyond a pothole, leaves less to go down.
        const left = dropAt(end) ? drop : Math.min(drop, level - at(end).level);
        if (run >= RUN * left) break;
        room = RUN * left;
        if (end > top && dropAt(end) && !dropAt(end - 1)) break;
        if (isCliff && at(end).leg !== at(end + 1).leg) break;
        run += widthAt(end++);
        runs.push(run);
      }
      const ramp = runs.map((_, i) => at(top + i));
      let foot = at(end).level;
      if (run > room) {
        const back = (run - room) / widthAt(end - 1);
        foot = lerp(foot, at(end - 1).level, back);
        ramp[end - top] = {
          ...at(end),
          plan: at(end)
            .plan.clone()
            .lerp(at(end - 1).plan, back),
        };
      }
      const length = run > room || (!goesOn(end) && !isCliff) ? room : run;
      const sloped = ramp.map((spot, i) => ({
        ...spot,
        level: lerp(level, Math.min(level, foot), Math.min(1, runs[i] / length)),
      }));
      for (const leg of new Set(ramp.map(({ leg }) => leg))) this.#ramps[leg].push(sloped);
    }
  }

  #settle(leg: number, point: Vector3, place: string): Vector3 {
    return this.raised(point, this.#require(this.groundAt(leg, point), point, place).height + this.height);
  }

  #require(layer: Layer | undefined, point: Vector3, place: string): Layer {
    if (layer) return layer;
    const coordinates = point.toArray().map((value) => +value.toFixed(3));
    throw new RangeError(`${place}: there is no ground below (${coordinates.join(', ')})`);
  }
}

const piece = /* @__PURE__ */ new Line3();
const nearest = /* @__PURE__ */ new Vector3();

/** The level of a ramp at its nearest to a place, or `-Infinity` if that is out of reach. */
function levelOn(ramp: readonly Spot[], plan: Vector3, reach: number): number {
  let level = -Infinity;
  for (let i = 1; i < ramp.length; i++) {
    const share = piece.set(ramp[i - 1].plan, ramp[i].plan).closestPointToPointParameter(plan, true);
    const gap = piece.at(share, nearest).distanceTo(plan);
    if (gap < reach) [reach, level] = [gap, lerp(ramp[i - 1].level, ramp[i].level, share)];
  }
  return level;
}
