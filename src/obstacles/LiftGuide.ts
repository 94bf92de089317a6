import type { Vector3 } from 'three';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { Span } from './Draft.js';
import { DrapeGuide } from './DrapeGuide.js';
import type { Ground } from './Ground.js';
import { Lift, type Shortfall } from './Lift.js';

/** Heights are checked on chords. They must have this share of the tolerance to spare, so that the curve is not too low. */
const MARGIN = 0.2;

/** Keeps to the given path, but rises over the places where that is too low. */
export class LiftGuide extends DrapeGuide {
  readonly #lift: Lift;
  readonly #lowLegs = new Set<number>();

  constructor(ground: Ground, given: PathGeometry, height: number, tolerance: number) {
    super(ground, given, height, tolerance);
    const shortfalls: Shortfall[] = [];
    for (const curve of this.legs) {
      const { leg } = curve;
      for (const { share, excess = Infinity } of this.survey({ leg, from: 0, to: 1, curve })) {
        if (excess < -this.#rounding) this.#lowLegs.add(leg);
        if (excess < tolerance) shortfalls.push({ leg, distance: curve.distanceAt(share), amount: tolerance - excess });
      }
    }
    const isLow = (stop: number): boolean => this.#lackAt(given.stop(stop).position) > 0;
    this.#lift = new Lift(
      given,
      shortfalls.filter(({ leg }) => this.#lowLegs.has(leg)),
      height,
      isLow,
    );
  }

  place(index: number): Vector3 {
    const { position } = this.given.waypoints[index];
    const lack = this.#lackAt(position);
    if (lack === 0) return position;
    const stop = this.given.wrapLeg(index);
    const lift = this.#lift.at(stop, this.given.distanceOf(stop));
    return this.raised(position, Math.max(lift, lack + this.tolerance));
  }

  pointAt(leg: number, share: number): Vector3 {
    const point = this.givenAt(leg, share);
    const lack = this.#lackAt(point);
    return this.raised(point, Math.max(this.#liftAt(leg, share), lack && lack + this.tolerance));
  }

  findFault(span: Span): number | undefined {
    if (this.#lowLegs.size === 0) return;
    const { leg, from, to } = span;
    const stations = this.survey(span);
    const atEnds = Math.min(stations[0].excess ?? Infinity, stations[stations.length - 1].excess ?? Infinity);
    const margin = MARGIN * this.tolerance;
    // A curve cannot help dipping a little beside a waypoint that is only just high enough.
    let worst = atEnds < margin / 4 ? -margin : Math.min(margin, atEnds / 2);
    let found: number | undefined;
    for (const { share, excess = Infinity } of stations) if (excess < worst) [worst, found] = [excess, share];
    if (found !== undefined) return found;
    const middle = (from + to) / 2;
    const limit = this.tolerance + this.#liftAt(leg, middle) / 4;
    if (this.strays(span, (share) => this.pointAt(leg, share), limit)) return middle;
  }

  get #rounding(): number {
    return 1e-6 * this.tolerance;
  }

  #liftAt(leg: number, share: number): number {
    return this.#lift.at(leg, this.legs[leg].distanceAt(share));
  }

  /** How far a point is under the wanted height, or else 0. */
  #lackAt(point: Vector3): number {
    const lack = (this.ground.at(point)?.height ?? -Infinity) + this.height;
    return lack > this.#rounding ? lack : 0;
  }
}
