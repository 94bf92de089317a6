import type { Vector3 } from 'three';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { Span } from './Draft.js';
import { DrapeGuide, FLATNESS } from './DrapeGuide.js';
import type { Ground } from './Ground.js';
import { nameLeg, nameWaypoint } from './names.js';

/** The share of the tolerance that chords may use. The rest is for the curve's distance from them, on a steep slope. */
const ALLOWED = 0.8;

/** Follows the ground. */
export class GroundGuide extends DrapeGuide {
  constructor(ground: Ground, given: PathGeometry, height: number, tolerance: number) {
    super(ground, given, height, tolerance);
    for (const index of given.waypoints.keys()) this.place(index);
    for (const curve of this.legs)
      for (const { point } of ground.stationsOn(curve, FLATNESS * tolerance))
        this.#settle(point, nameLeg(given.waypoints, curve.leg));
  }

  place(index: number): Vector3 {
    const { waypoints } = this.given;
    return this.#settle(waypoints[index].position, nameWaypoint(waypoints, index));
  }

  pointAt(leg: number, share: number): Vector3 {
    return this.#settle(this.givenAt(leg, share), nameLeg(this.given.waypoints, leg));
  }

  findFault(span: Span): number | undefined {
    // No curve can follow a step, so it is climbed within a tolerance of where it is.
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

  #settle(point: Vector3, place: string): Vector3 {
    const layer = this.ground.at(point);
    if (layer) return this.raised(point, layer.height + this.height);
    const coordinates = point.toArray().map((value) => +value.toFixed(3));
    throw new RangeError(`${place}: there is no ground below (${coordinates.join(', ')})`);
  }
}
