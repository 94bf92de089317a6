import { lerp } from '../core/lerp.js';
import { clamp } from '../core/range.js';
import { findInterval } from '../math/search.js';
import type { PathGeometry } from './PathGeometry.js';
import type { Waypoint } from './waypoint.js';

/** Where the places of one geometry are on a later one, by the waypoints that the two share. */
export class PlaceMap {
  /** What the waypoint at an index has become, or −1. */
  readonly waypoint: (index: number) => number;
  readonly #before: PathGeometry;
  readonly #after: PathGeometry;
  /** The shared stops on either side of the leg last asked about. Past the ends if there are none. */
  #from = 0;
  #to = 0;

  constructor(before: PathGeometry, after: PathGeometry) {
    const traced = before === after ? (index: number): number => index : after.origin.trace?.(before);
    const matches = traced
      ? []
      : matchPositions(before.waypoints, after.waypoints, after.origin.path === before.origin.path);
    this.waypoint = traced ?? ((index) => matches[index]);
    this.#before = before;
    this.#after = after;
  }

  /** What a stop has become, or −1. */
  stop(index: number): number {
    const before = this.#before;
    const after = this.#after;
    if (before.closed && index === before.legCount) return after.closed && this.waypoint(0) === 0 ? after.legCount : -1;
    return index < before.waypoints.length ? Math.min(this.waypoint(index), after.legCount) : -1;
  }

  /** What a distance has become: in proportion between shared waypoints, as far beyond one, or else at the same share. */
  distance(distance: number, leg = findInterval(this.#before.spline.legStarts, distance)): number {
    const before = this.#before;
    const after = this.#after;
    const { legCount, closed } = before;
    const become = (stop: number): number => this.stop(before.wrapLeg(stop));
    const [first, last] = closed ? [leg + 1 - legCount, leg + legCount] : [0, legCount];
    if (!(leg >= this.#from && leg < this.#to)) {
      for (this.#from = leg; this.#from >= first && become(this.#from) < 0; ) this.#from--;
      for (this.#to = leg + 1; this.#to <= last && become(this.#to) < 0; ) this.#to++;
    }
    const from = this.#from;
    const to = this.#to;
    const now = (stop: number): number => after.distanceOf(become(stop));
    const length = after.spline.length;
    if (from < first && to > last) return length * (distance / before.spline.length || 0);

    const past = (stop: number): number => now(stop) + distance - before.distanceOf(stop);
    // A path that is no longer closed has no way round its seam.
    const staysOnLap = !closed || after.closed || (from >= 0 && to < legCount);
    if (from < first || (from < 0 && !staysOnLap)) return clamp(past(to), 0, length);
    if (to > last || !staysOnLap) return clamp(past(from), 0, length);
    const share = (distance - before.distanceOf(from)) / (before.distanceOf(to) - before.distanceOf(from)) || 0;
    const crossesSeam = closed && after.closed && become(to) <= become(from);
    const kept = lerp(now(from), now(to) + (crossesSeam ? length : 0), clamp(share, 0, 1));
    return kept > length ? kept - length : kept;
  }
}

/**
 * For each old waypoint, the new one at its position, or −1. In one path's list of the same length, any other is the
 * one at its index, moved.
 */
function matchPositions(old: readonly Waypoint[], waypoints: readonly Waypoint[], isSamePath: boolean): number[] {
  const keyOf = ({ position: { x, y, z } }: Waypoint): number => x + Math.PI * y + Math.E * z;
  const free = new Map<number, number[]>();
  for (let index = waypoints.length - 1; index >= 0; index--) {
    const key = keyOf(waypoints[index]);
    free.get(key)?.push(index) ?? free.set(key, [index]);
  }
  const found = old.map((waypoint) => free.get(keyOf(waypoint))?.pop());
  const taken = new Set(found);
  const byIndex = isSamePath && old.length === waypoints.length;
  return found.map((match, index) => match ?? (byIndex && !taken.has(index) ? index : -1));
}
