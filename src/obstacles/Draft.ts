import type { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { clamp } from '../core/range.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { WaypointPathOptions } from '../path/settings.js';
import { geometryOf, WaypointPath } from '../path/WaypointPath.js';
import { readWaypoint, type Waypoint } from '../path/waypoint.js';
import { Bezier } from './Bezier.js';

/** A span is not divided while its neighbour is this many times as long, which would make the spline overshoot. */
const UNEVEN = 4;
const MOST_ROUNDS = 60;
/** How far toward a neighbour a knot is slid, in each pass. */
const SLIDES = [0.3, 0.15];
/** The harshness that is worth one more knot. */
const KNOT_COST = 0.5;

/** A waypoint of a draft, some share of the way along one of the given legs. At share 0, it is a given one. */
export interface Knot {
  readonly leg: number;
  readonly share: number;
  readonly waypoint: Waypoint;
}

/** The curve from one knot to the next, which covers the shares `from` to `to` of a given leg. */
export interface Span {
  readonly leg: number;
  readonly from: number;
  readonly to: number;
  readonly curve: Bezier;
}

/** Where a draft should go. */
export interface Guide {
  /** The point at a share of a given leg. */
  pointAt(leg: number, share: number): Vector3;
  /** How long a span counts as beside its neighbours. */
  sizeOf(span: Span): number;
  /** The share at which a span needs another knot, if it does. */
  findFault(span: Span): number | undefined;
}

/** Given waypoints, with others put between them until the spline through them all satisfies a guide. */
export class Draft {
  knots: Knot[];
  readonly #path: WaypointPath;
  readonly #guide: Guide;
  /** The spans that have passed, by their control points. */
  readonly #passed = new Set<string>();

  constructor(given: readonly Waypoint[], options: WaypointPathOptions, guide: Guide) {
    this.knots = given.map((waypoint, leg) => ({ leg, share: 0, waypoint }));
    this.#path = new WaypointPath(this.knots.map(shapeOf), options);
    this.#guide = guide;
  }

  get geometry(): PathGeometry {
    return geometryOf(this.#path);
  }

  /** Adds knots until no span has a fault. If more knots do not help, it returns a span that still has one. */
  refine(): Span | undefined {
    for (let round = 0; ; round++) {
      const splits = new Map<number, number>();
      for (let index = 0; index < this.geometry.legCount; index++) {
        const share = this.#faultAt(index);
        if (share === undefined) continue;
        const { from, to } = this.#span(index);
        if (round === MOST_ROUNDS || to - from < 1e-9) return this.#span(index);
        const longer = to - from < 1 ? this.#muchLongerNeighbour(index) : undefined;
        if (longer === undefined) splits.set(index, clamp(share, from + (to - from) / 5, to - (to - from) / 5));
        else if (!splits.has(longer)) splits.set(longer, (this.#span(longer).from + this.#span(longer).to) / 2);
      }
      if (splits.size === 0) return;
      this.#setKnots(
        this.knots.flatMap((knot, index) => {
          const share = splits.get(index);
          return share === undefined ? knot : [knot, this.#knotAt(knot.leg, share)];
        }),
      );
    }
  }

  /** Takes out the added knots that can be spared, and slides the rest along to open bends tighter than `radius`. */
  polish(radius: number): void {
    const before = this.knots.slice();
    for (const reach of SLIDES) {
      for (let index = 1; index < this.knots.length; index++) {
        const [previous, { leg, share }, next] = this.knots.slice(index - 1, index + 2);
        if (share === 0) continue;
        const harshness = this.#harshness(index, radius);
        const tries = (count: number, shares: number[], limit: number): boolean =>
          this.#replace(
            index,
            count,
            shares.map((at) => this.#knotAt(leg, at)),
            () => this.#harshness(index, radius) < limit,
          );
        const spared = harshness + KNOT_COST;
        if (tries(1, [], spared) || (next?.share > 0 && tries(2, [(share + next.share) / 2], spared))) index--;
        else if (harshness > KNOT_COST)
          [previous.share, next?.share || 1].some((toward) => tries(1, [lerp(share, toward, reach)], harshness));
      }
    }
    // Only the spans nearby were checked, and on a natural spline a knot bears on those further off.
    if (this.refine()) this.#setKnots(before);
  }

  /** The waypoints, with any further fields for each. The `duration` of a given leg is shared among its parts. */
  finish(fieldsAt: (knot: Knot) => Partial<Waypoint> | undefined): Waypoint[] {
    const { geometry, knots } = this;
    const waypoints = knots.map((knot) => ({ ...knot.waypoint, ...fieldsAt(knot) }));
    for (let first = 0, end = 1; first < geometry.legCount; first = end++) {
      while (knots[end]?.share > 0) end++;
      const arrival = knots[end]?.waypoint;
      if (geometry.stop(first).lookAt === 'ahead' && geometry.endOfLeg(end - 1).lookAt === 'ahead')
        for (let index = first + 1; index < end; index++) waypoints[index].lookAt = 'ahead';
      const duration = arrival?.time === undefined ? geometry.endOfLeg(end - 1).duration : arrival.duration;
      if (duration === undefined || end - first === 1) continue;
      const length = geometry.distanceOf(end) - geometry.distanceOf(first);
      for (let index = first; index < end; index++)
        waypoints[(index + 1) % knots.length].duration = (duration * geometry.legLength(index)) / length;
    }
    return waypoints.map(readWaypoint);
  }

  #knotAt(leg: number, share: number): Knot {
    return { leg, share, waypoint: { position: this.#guide.pointAt(leg, share) } };
  }

  #setKnots(knots: Knot[]): void {
    this.knots = knots;
    this.#path.setWaypoints(knots.map(shapeOf));
  }

  #span(index: number): Span {
    const { leg, share } = this.knots[index];
    return { leg, from: share, to: this.knots[index + 1]?.share || 1, curve: new Bezier(this.geometry, index) };
  }

  #faultAt(index: number): number | undefined {
    if (this.geometry.legLength(index) === 0) return;
    const span = this.#span(index);
    const key = span.curve.points.map((point) => point.toArray()).join();
    if (this.#passed.has(key)) return;
    const share = this.#guide.findFault(span);
    if (share === undefined) this.#passed.add(key);
    return share;
  }

  #muchLongerNeighbour(index: number): number | undefined {
    const { geometry } = this;
    const size = this.#guide.sizeOf(this.#span(index));
    const longer = [-1, 1]
      .map((step) => geometry.nextMovingLeg(index, step))
      .find((leg) => leg !== undefined && this.#guide.sizeOf(this.#span(geometry.wrapLeg(leg))) > UNEVEN * size);
    return longer === undefined ? undefined : geometry.wrapLeg(longer);
  }

  /** The spans whose shape a knot bears on, nearest first. */
  #spansNear(index: number): number[] {
    const { geometry } = this;
    const legs = [-1, 0, -2, 1].map((step) => index + step).filter((leg) => geometry.hasLeg(leg));
    return legs.map((leg) => geometry.wrapLeg(leg));
  }

  /** How much the bends near a knot are tighter than `radius`. */
  #harshness(index: number, radius: number): number {
    let sum = 0;
    for (const leg of this.#spansNear(index))
      for (const t of [0, 0.25, 0.5, 0.75, 1])
        sum += Math.max(0, radius * this.geometry.spline.curvature({ leg, t, distance: 0 }) - 1) ** 2;
    return sum;
  }

  /** Replaces some knots, if that `isBetter` and leaves no fault nearby. */
  #replace(index: number, count: number, added: Knot[], isBetter: () => boolean): boolean {
    const removed = this.#splice(index, count, added);
    if (isBetter() && this.#spansNear(index).every((leg) => this.#faultAt(leg) === undefined)) return true;
    this.#splice(index, added.length, removed);
    return false;
  }

  #splice(index: number, count: number, added: Knot[]): Knot[] {
    for (let i = 0; i < count; i++) this.#path.removeWaypoint(index);
    for (const [i, knot] of added.entries()) this.#path.insertWaypoint(index + i, knot.waypoint);
    return this.knots.splice(index, count, ...added);
  }
}

/** A knot's waypoint without its time, which may not fit until the durations have been shared out. */
function shapeOf({ waypoint }: Knot): Waypoint {
  return { ...waypoint, time: undefined };
}
