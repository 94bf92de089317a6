import { lerp } from '../core/lerp.js';
import { clamp } from '../core/range.js';
import type { WaypointPath } from '../path/WaypointPath.js';

/** Which waypoint lay at which distance when something was planned: what it takes to keep a place through edits. */
export class Itinerary {
  /** The distance of each stop: the waypoints, and a closed path's return to its first. */
  readonly distances: Float64Array;
  readonly #ids: number[];
  readonly #closed: boolean;

  constructor(path: WaypointPath) {
    const { legCount, closed, arcs } = path.course.spline;
    this.distances = arcs.legStarts;
    this.#ids = path.ids.slice(0, closed ? legCount : legCount + 1);
    this.#closed = closed;
  }

  /** For each stop, which stop of `later` it has become, or −1. */
  stopsIn(later: Itinerary): Int32Array {
    const ids = later.#ids;
    let moved: Map<number, number> | undefined;
    const stops = new Int32Array(this.distances.length).map((_, stop) => {
      if (ids[stop] === this.#ids[stop]) return stop < ids.length ? stop : -1;
      moved ??= new Map(ids.map((id, index) => [id, index]));
      return moved.get(this.#ids[stop]) ?? -1;
    });
    const sharesAny = stops.some((stop) => stop >= 0);
    if (this.#closed && later.#closed && sharesAny) stops[stops.length - 1] = later.distances.length - 1;
    return stops;
  }

  /** For each stop, its distance on `later`. One that is gone stays in proportion between those that are left. */
  distancesIn(later: Itinerary): Float64Array {
    const was = this.distances;
    const length = later.distances[later.distances.length - 1];
    const now = new Float64Array(was.length);
    let kept = -1;
    this.stopsIn(later).forEach((stop, index) => {
      if (stop < 0) return;
      now[index] = later.distances[stop];
      for (let gone = kept + 1; gone < index; gone++) {
        now[gone] =
          kept < 0
            ? now[index] - was[index] + was[gone]
            : lerp(now[kept], now[index], (was[gone] - was[kept]) / (was[index] - was[kept]) || 0);
      }
      kept = index;
    });
    for (let gone = kept + 1; gone < was.length; gone++) {
      now[gone] = kept < 0 ? length * (was[gone] / was[was.length - 1] || 0) : now[kept] + was[gone] - was[kept];
    }
    return now;
  }

  /** Carries a distance on one of these legs over to the result of `distancesIn`. */
  carry(distance: number, leg: number, later: Float64Array): number {
    const was = this.distances;
    return lerp(later[leg], later[leg + 1], clamp((distance - was[leg]) / (was[leg + 1] - was[leg]) || 0, 0, 1));
  }
}
