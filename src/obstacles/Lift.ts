import { lerpCosine } from '../core/lerp.js';
import type { PathGeometry } from '../path/PathGeometry.js';

/** On either side, a hump fades out over this many times the sum of its own height and the wanted one. */
const RUN_UP = 3;

/** A place that is too low: how far along the path it is, and by how much. */
export interface Shortfall {
  readonly leg: number;
  readonly distance: number;
  readonly amount: number;
}

/** A smooth hump over one shortfall, which starts `before` and ends `after` it. */
interface Hump extends Shortfall {
  readonly before: number;
  readonly after: number;
}

/** How far to raise each place of a path: the highest of a smooth hump over each shortfall. */
export class Lift {
  readonly #geometry: PathGeometry;
  /** The humps that reach each leg, highest first. */
  readonly #humps = new Map<number, Hump[]>();

  /** No hump reaches across a cut, or past a waypoint that is high enough already, as `isLow` tells. */
  constructor(geometry: PathGeometry, shortfalls: Shortfall[], height: number, isLow: (stop: number) => boolean) {
    this.#geometry = geometry;
    // Largest first, so that those which it covers need no hump of their own.
    for (const shortfall of shortfalls.sort((a, b) => b.amount - a.amount)) {
      const { leg, distance, amount } = shortfall;
      if (this.at(leg, distance) >= amount) continue;
      const width = RUN_UP * (amount + height);
      const legs = new Set<number>();
      const [before, after] = [-1, 1].map((step) => {
        for (let stop = step > 0 ? leg + 1 : leg; Math.abs(stop - leg) <= geometry.legCount; stop += step) {
          legs.add(geometry.wrapLeg(stop - 1)).add(geometry.wrapLeg(stop));
          const reach = Math.abs(geometry.distanceOf(stop) - distance);
          if (reach < width && !isLow(stop)) return reach;
          if (reach >= width || !geometry.joins(step > 0 ? stop : stop - 1)) break;
        }
        return width;
      });
      const hump = { ...shortfall, before, after };
      for (const reached of legs) {
        const humps = this.#humps.get(reached) ?? [];
        humps.push(hump);
        this.#humps.set(reached, humps);
      }
    }
  }

  /** The lift at a distance along the path, which is on `leg`. */
  at(leg: number, distance: number): number {
    const geometry = this.#geometry;
    let lift = 0;
    for (const hump of this.#humps.get(geometry.wrapLeg(leg)) ?? []) {
      if (hump.amount <= lift) break;
      for (let lap = geometry.closed ? -1 : 0; lap <= (geometry.closed ? 1 : 0); lap++) {
        const past = distance + lap * geometry.spline.length - hump.distance;
        const faded = past === 0 ? 0 : past / (past < 0 ? -hump.before : hump.after);
        const here = leg + lap * geometry.legCount;
        if (faded < 1 && geometry.isOneTake(Math.min(here, hump.leg), Math.max(here, hump.leg)))
          lift = Math.max(lift, lerpCosine(hump.amount, 0, faded));
      }
    }
    return lift;
  }
}
