import { Heap } from '../math/Heap.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { findJunctions } from './junctions.js';

/** The legs of one path between two named waypoints in a row. If `to` is before `from`, they are taken backwards. */
export interface Link {
  readonly geometry: PathGeometry;
  readonly from: number;
  readonly to: number;
  readonly length: number;
  readonly start: Junction;
  readonly end: Junction;
}

/** A name, and the ways on from it. */
export interface Junction {
  readonly index: number;
  /** The waypoint that speaks for it: the first with a roll, or else the first. */
  readonly geometry: PathGeometry;
  readonly stop: number;
  readonly links: Link[];
}

/** The junctions of some paths as they are now, and the links between them. */
export class RouteGraph {
  readonly junctions = new Map<string, Junction>();
  /** Whether any waypoint has a roll. */
  readonly isBanked: boolean;

  /** An empty path has no geometry. Throws a `RangeError` if one name is at two places. */
  constructor(geometries: readonly (PathGeometry | undefined)[], oneWay: readonly boolean[]) {
    const lists = geometries.map((geometry) => geometry?.waypoints ?? []);
    for (const [name, visits] of findJunctions(lists)) {
      const { list, stop } = visits.find((visit) => lists[visit.list][visit.stop].roll !== undefined) ?? visits[0];
      this.junctions.set(name, {
        index: this.junctions.size,
        geometry: geometries[list] as PathGeometry,
        stop,
        links: [],
      });
    }
    for (const [list, geometry] of geometries.entries()) if (geometry) this.#link(geometry, oneWay[list]);
    this.isBanked = geometries.some((geometry) => geometry?.stopsWith('roll').length);
  }

  /** The links of the shortest way, by Dijkstra's method, or undefined if there is none. */
  search(from: Junction, to: Junction, avoid: readonly Junction[]): Link[] | undefined {
    const lengths = new Float64Array(this.junctions.size).fill(Infinity);
    const arrivals = new Array<Link>(this.junctions.size);
    const queue = new Heap<{ junction: Junction; priority: number }>();
    // No way to these can be shorter.
    for (const { index } of avoid) lengths[index] = -1;
    lengths[from.index] = 0;
    queue.push({ junction: from, priority: 0 });
    while (queue.size > 0) {
      const { junction, priority } = queue.pop();
      if (priority > lengths[junction.index]) continue;
      if (junction === to) {
        const links: Link[] = [];
        for (let at = to; at !== from; at = arrivals[at.index].start) links.push(arrivals[at.index]);
        return links.reverse();
      }
      for (const link of junction.links) {
        const length = priority + link.length;
        if (!(length < lengths[link.end.index])) continue;
        lengths[link.end.index] = length;
        arrivals[link.end.index] = link;
        queue.push({ junction: link.end, priority: length });
      }
    }
  }

  #link(geometry: PathGeometry, isOneWay: boolean): void {
    const stops = geometry.stopsWith('name').filter((stop) => geometry.stop(stop).name);
    if (geometry.closed && stops.length > 0) stops.push(stops[0] + geometry.legCount);
    for (let i = 1; i < stops.length; i++) {
      const [from, to] = [stops[i - 1], stops[i]];
      const [start, end] = [from, to].map((stop) => this.junctions.get(geometry.stop(stop).name as string) as Junction);
      const length = geometry.distanceOf(to) - geometry.distanceOf(from);
      start.links.push({ geometry, from, to, length, start, end });
      if (!isOneWay) end.links.push({ geometry, from: to, to: from, length, start: end, end: start });
    }
  }
}
