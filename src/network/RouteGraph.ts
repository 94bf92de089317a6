import type { Vector3 } from 'three';
import { Heap } from '../math/Heap.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { findJunctions } from './junctions.js';
import { tangentOf } from './legEnds.js';

/** Radians by which rounding may widen a turn. */
const ROUNDING = 1e-6;

/** The legs of one path between two named waypoints in a row. If `to` is before `from`, they are taken backwards. */
export interface Link {
  readonly geometry: PathGeometry;
  readonly from: number;
  readonly to: number;
  readonly length: number;
  readonly start: Junction;
  readonly end: Junction;
  /** The directions of travel at its start and its end, unless it never moves. */
  readonly leaving?: Vector3;
  readonly arriving?: Vector3;
}

/** A way to a junction. Its length is its `priority`, and its `heading` is known only if turns are limited. */
interface Way {
  readonly junction: Junction;
  readonly priority: number;
  readonly heading?: Vector3;
  readonly last?: { readonly way: Way; readonly link: Link };
}

/** A name, and the links that leave it. */
export interface Junction {
  readonly index: number;
  /** The waypoint that gives it its roll: the first of that name which has one, or else the first. */
  readonly geometry: PathGeometry;
  readonly stop: number;
  readonly links: Link[];
}

/** The junctions of some paths as they are now, and the links between them. */
export class RouteGraph {
  readonly junctions = new Map<string, Junction>();
  /** Whether any waypoint has a roll. */
  readonly isBanked: boolean;
  /** What it was made from. An edit gives a path a new geometry, so these show when the graph is out of date. */
  readonly geometries: readonly (PathGeometry | undefined)[];

  /** An empty path has no geometry. Throws a `RangeError` if one name is at two places. */
  constructor(geometries: readonly (PathGeometry | undefined)[], oneWay: readonly boolean[]) {
    this.geometries = geometries;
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

  /** The links of the shortest way that turns by at most `maxTurn` at each junction, by Dijkstra's method, if any. */
  search(from: Junction, to: Junction, avoid: ReadonlySet<Junction>, maxTurn: number): Link[] | undefined {
    // The ways on depend on the heading, so a junction is searched once for each heading that it is reached with.
    const searched: (Vector3 | undefined)[][] = new Array(this.junctions.size);
    const queue = new Heap<Way>();
    queue.push({ junction: from, priority: 0 });
    while (queue.size > 0) {
      const way = queue.pop();
      const { junction, priority, heading } = way;
      if (junction === to) {
        const links: Link[] = [];
        for (let last = way.last; last; last = last.way.last) links.push(last.link);
        return links.reverse();
      }
      if (searched[junction.index]?.includes(heading)) continue;
      searched[junction.index] ??= [];
      searched[junction.index].push(heading);
      for (const link of junction.links) {
        const next = maxTurn < Math.PI ? (link.arriving ?? heading) : undefined;
        if (avoid.has(link.end) || searched[link.end.index]?.includes(next)) continue;
        if (heading && link.leaving && heading.angleTo(link.leaving) > maxTurn + ROUNDING) continue;
        queue.push({ junction: link.end, priority: priority + link.length, heading: next, last: { way, link } });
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
      const [leaving, arriving] = [geometry.nextMovingLeg(from - 1, 1), geometry.nextMovingLeg(to, -1)].map((leg, t) =>
        leg !== undefined && leg >= from && leg < to ? tangentOf(geometry, leg, t) : undefined,
      );
      start.links.push({ geometry, from, to, length, start, end, leaving, arriving });
      if (isOneWay) continue;
      const back = { leaving: arriving?.clone().negate(), arriving: leaving?.clone().negate() };
      end.links.push({ geometry, from: to, to: from, length, start: end, end: start, ...back });
    }
  }
}
