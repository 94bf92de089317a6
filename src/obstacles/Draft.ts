import type { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { clamp } from '../core/range.js';
import { bisect } from '../math/search.js';
import { geometryOf } from '../path/BasePath.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { WaypointPath } from '../path/WaypointPath.js';
import { readWaypoint, type Waypoint, type WaypointInput } from '../path/waypoint.js';
import { Bezier } from './Bezier.js';

const MOST_ROUNDS = 60;

/** A waypoint of a draft, which lies some share of the way along one of the given legs. At share 0, it is a given one. */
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

/** Tells a draft where its curve is at fault, and where to put new knots. */
export interface Guide {
  /** The path as the user gave it. */
  readonly given: PathGeometry;
  /** Whether the handles of a leg that is divided may shrink with the parts that they are on. */
  readonly shortensHandles?: boolean;
  /** A span that is shorter than this, and still has a fault, cannot be mended. */
  readonly finest?: number;
  /** The point at a share of a given leg. */
  pointAt(leg: number, share: number): Vector3;
  /** The share at which a span needs another knot, if it does. */
  findFault(span: Span): number | undefined;
}

/** Given waypoints, with others put between them until the spline through them all satisfies a guide. */
export class Draft {
  /** One for each stop of the path, in order. */
  knots: Knot[];
  readonly path: WaypointPath;
  readonly given: PathGeometry;
  readonly #guide: Guide;
  /** A closed path's last waypoint, if it only repeats the first. It times the closing leg, and starts no span. */
  readonly #repeat: Knot[];
  /** The spans that were found to have no fault, by a hash of their control points. */
  readonly #passed = new Set<number>();

  /** `waypoints` stand in for the given ones, if those have been moved. */
  constructor(guide: Guide, waypoints: readonly Waypoint[] = guide.given.waypoints) {
    this.given = guide.given;
    this.knots = waypoints.map((waypoint, leg) => ({ leg, share: 0, waypoint }));
    this.path = new WaypointPath(waypoints.map(withoutTime), guide.given.settings);
    this.#guide = guide;
    this.#repeat = this.geometry.closed ? this.knots.splice(this.geometry.legCount) : [];
    // One that is off by rounding could become a leg of its own, once the first leg is divided.
    if (this.#repeat.length > 0) this.path.setWaypoint(this.knots.length, { position: waypoints[0].position });
  }

  get geometry(): PathGeometry {
    return geometryOf(this.path);
  }

  /** Adds knots until no span has a fault. If more knots do not help, it returns a span that still has one. */
  refine(): Span | undefined {
    for (let round = 0; ; round++) {
      const splits = new Map<number, number>();
      for (let index = 0; index < this.geometry.legCount; index++) {
        const share = this.#faultAt(index);
        if (share === undefined) continue;
        const { from, to, curve } = this.#span(index);
        if (round === MOST_ROUNDS || to - from < 1e-9 || curve.size < (this.#guide.finest ?? 0))
          return this.#span(index);
        splits.set(index, clamp(share, from + (to - from) / 5, to - (to - from) / 5));
      }
      if (splits.size === 0) return;
      this.setKnots(
        this.knots.flatMap((knot, index) => {
          const share = splits.get(index);
          const kept = this.#guide.shortensHandles ? this.#shortenHandles(index, splits) : knot;
          return share === undefined ? kept : [kept, this.knotAt(knot.leg, share)];
        }),
      );
    }
  }

  /**
   * Takes on the first of some other lists of knots that `isBetter` and leaves no fault nearby. They may differ only
   * near `anchor`, which is in all of them.
   */
  improve(anchor: Knot, candidates: readonly Knot[][], isBetter: () => boolean): boolean {
    const before = this.knots;
    for (const knots of candidates) {
      this.setKnots(knots);
      if (isBetter() && this.#areFaultless(this.#spansNear(anchor))) return true;
    }
    this.setKnots(before);
    return false;
  }

  /** Puts a knot after another, with any more that it takes to leave no fault. If that fails, it adds none. */
  insertAfter(anchor: Knot, added: Knot): void {
    const before = this.knots;
    this.setKnots(before.flatMap((knot) => (knot === anchor ? [knot, added] : knot)));
    if (this.refine()) this.setKnots(before);
  }

  /** Takes on the list of knots that costs least, of those that cost less than now and leave no fault. Only the spans nearby count. */
  choose(candidates: readonly Knot[][], isNear: (span: number) => boolean, cost: (spans: number[]) => number): boolean {
    const before = this.knots;
    const spansWith = (knots: Knot[]): number[] => {
      this.setKnots(knots);
      return this.spansWhere(isNear);
    };
    const limit = cost(spansWith(before));
    const ranked = candidates
      .map((knots) => ({ knots, cost: cost(spansWith(knots)) }))
      .filter(({ cost }) => cost < limit)
      .sort((a, b) => a.cost - b.cost);
    if (ranked.some(({ knots }) => this.#areFaultless(spansWith(knots)))) return true;
    if (ranked.length > 0) {
      // New knots can swing a long span beyond them into a wall, and another knot may pin it back.
      this.setKnots(ranked[0].knots);
      if (!this.refine() && cost(spansWith(this.knots)) < limit) return true;
    }
    this.setKnots(before);
    return false;
  }

  /** Changes the knots by edits of the path, so that only the legs nearby are fitted again. Those kept stay in order. */
  setKnots(knots: Knot[]): void {
    const [had, has] = [new Set(this.knots), new Set(knots)];
    for (let index = this.knots.length - 1; index >= 0; index--)
      if (!has.has(this.knots[index])) this.path.removeWaypoint(index);
    for (const [index, knot] of knots.entries())
      if (!had.has(knot)) this.path.insertWaypoint(index, withoutTime(knot.waypoint));
    this.knots = knots;
  }

  spansWhere(test: (span: number) => boolean): number[] {
    return Array.from({ length: this.geometry.legCount }, (_, span) => span).filter(test);
  }

  /** The spans that a change beside a knot bears on most, nearest first. */
  #spansNear(knot: Knot): number[] {
    const { geometry } = this;
    const index = this.knots.indexOf(knot);
    const legs = [0, 1, -1, 2, -2, 3, -3, -4].map((step) => index + step).filter((leg) => geometry.hasLeg(leg));
    return legs.map((leg) => geometry.wrapLeg(leg));
  }

  /** The waypoints, with any further fields for each. The `duration` of a given leg is shared among its parts. */
  finish(fieldsAt?: (knot: Knot) => Partial<Waypoint> | undefined): Waypoint[] {
    const { geometry } = this;
    const knots = [...this.knots, ...this.#repeat];
    const waypoints = knots.map((knot) => ({ ...knot.waypoint, ...fieldsAt?.(knot) }));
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

  /** A knot on the guide. */
  knotAt(leg: number, share: number): Knot {
    return { leg, share, waypoint: { position: this.#guide.pointAt(leg, share) } };
  }

  /** A knot whose leg and share are those at a distance along the curve. By default, so is its position. */
  knotAtDistance(distance: number, position = this.path.getPointAtDistance(distance)): Knot {
    const { geometry, knots } = this;
    const { length } = geometry.spline;
    const along = geometry.closed ? (distance + 2 * length) % length : distance;
    const starts = knots.map((_, stop) => geometry.distanceOf(stop));
    const index = bisect(starts, along, 0, geometry.legCount - 1);
    const { leg, from, to } = this.#span(index);
    return { leg, share: lerp(from, to, (along - starts[index]) / geometry.legLength(index)), waypoint: { position } };
  }

  #span(index: number): Span {
    const { leg, share } = this.knots[index];
    return { leg, from: share, to: this.knots[index + 1]?.share || 1, curve: new Bezier(this.geometry, index) };
  }

  /** A knot whose handles suit its spans once they are split. At full length, they would make a short span loop. */
  #shortenHandles(index: number, splits: ReadonlyMap<number, number>): Knot {
    const knot = this.knots[index];
    const before = (index || this.knots.length) - 1;
    const [arriving, leaving] = [splits.get(before), splits.get(index)];
    let { handleIn, handleOut } = knot.waypoint;
    if (arriving !== undefined)
      handleIn = handleIn?.clone().multiplyScalar((1 - arriving) / (1 - this.#span(before).from));
    if (leaving !== undefined) handleOut = handleOut?.clone().multiplyScalar(leaving / this.#span(index).to);
    const isSame = handleIn === knot.waypoint.handleIn && handleOut === knot.waypoint.handleOut;
    return isSame ? knot : { ...knot, waypoint: { ...knot.waypoint, handleIn, handleOut } };
  }

  #areFaultless(spans: readonly number[]): boolean {
    return spans.every((span) => this.#faultAt(span) === undefined);
  }

  #faultAt(index: number): number | undefined {
    if (this.geometry.legLength(index) === 0) return;
    const span = this.#span(index);
    const key = span.curve.points.reduce((hash, { x, y, z }) => Math.SQRT2 * hash + x + Math.PI * y + Math.E * z, 0);
    if (this.#passed.has(key)) return;
    const share = this.#guide.findFault(span);
    if (share === undefined) this.#passed.add(key);
    return share;
  }
}

/** Times may not fit until the durations have been shared out. A bare position is far quicker to check than a record. */
function withoutTime(waypoint: Waypoint): WaypointInput {
  return Object.keys(waypoint).length > 1 ? { ...waypoint, time: undefined } : waypoint.position;
}
