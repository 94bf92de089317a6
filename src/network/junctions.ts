import type { Vector3 } from 'three';
import { show } from '../input/check.js';
import type { Waypoint } from '../path/waypoint.js';

/** Points this close, as a share of their coordinates, may differ only by being saved in single precision. */
const ROUNDING = 1e-6;

/** Where a list comes to a junction: the index of the list, and of its waypoint. */
export interface Visit {
  readonly list: number;
  readonly stop: number;
}

/** The visits to each name. Throws a `RangeError` if one name is at two places. */
export function findJunctions(lists: readonly (readonly Waypoint[])[]): Map<string, Visit[]> {
  const junctions = new Map<string, Visit[]>();
  const describe = ({ list, stop }: Visit): string =>
    `(${lists[list][stop].position.toArray().join(', ')}) in list ${list}`;
  lists.forEach((waypoints, list) => {
    waypoints.forEach(({ name, position }, stop) => {
      if (!name) return;
      const visits = junctions.get(name) ?? [];
      junctions.set(name, visits);
      visits.push({ list, stop });
      if (!coincide(position, lists[visits[0].list][visits[0].stop].position))
        throw new RangeError(`${show(name)} is at two places: ${describe(visits[0])}, and ${describe({ list, stop })}`);
    });
  });
  return junctions;
}

function coincide(a: Vector3, b: Vector3): boolean {
  return a.distanceTo(b) <= ROUNDING * Math.max(1e-6, a.length());
}
