import type { Vector3 } from 'three';
import type { PathSettings } from '../path/settings.js';
import type { WaypointPath } from '../path/WaypointPath.js';
import type { Waypoint } from '../path/waypoint.js';

/** A path at one moment. Waypoints are frozen, so snapshots share those that an edit left alone. */
export interface Snapshot {
  readonly waypoints: readonly Waypoint[];
  readonly settings: PathSettings;
}

/** Whether two records hold the same values. Vectors and quaternions count by their components, other objects by identity. */
export function sameFields(a: object, b: object): boolean {
  if (a === b) return true;
  const fields = Object.entries(a);
  if (fields.length !== Object.keys(b).length) return false;
  return fields.every(([key, value]) => {
    const other = (b as Record<string, unknown>)[key];
    return Object.is(value, other) || (other != null && (value as Vector3 | undefined)?.equals?.(other as Vector3));
  });
}

/** A path copies `values` and `userData` at each edit, so they count by content. Both hold only what JSON can. */
function sameWaypoint(a: Waypoint, b: Waypoint): boolean {
  const flatten = (waypoint: Waypoint): object => ({
    ...waypoint,
    values: JSON.stringify(waypoint.values),
    userData: JSON.stringify(waypoint.userData),
  });
  return sameFields(a, b) || sameFields(flatten(a), flatten(b));
}

/** The index of the first waypoint at which two lists differ, or -1. */
function firstDifference(a: readonly Waypoint[], b: readonly Waypoint[]): number {
  if (a === b) return -1;
  const longer = a.length > b.length ? a : b;
  return longer.findIndex((_, i) => !(a[i] && b[i] && sameWaypoint(a[i], b[i])));
}

export function sameSnapshot(a: Snapshot, b: Snapshot): boolean {
  return sameFields(a.settings, b.settings) && firstDifference(a.waypoints, b.waypoints) < 0;
}

/** Whether `longer` is `shorter` with one more waypoint at `index`, given that they agree before it. */
function hasOneMore(longer: readonly Waypoint[], shorter: readonly Waypoint[], index: number): boolean {
  return longer.length === shorter.length + 1 && firstDifference(longer.slice(index + 1), shorter.slice(index)) < 0;
}

/** Puts a path back. A lone insertion or removal is made as such, so that followers keep their place. */
export function restoreSnapshot(path: WaypointPath, { waypoints, settings }: Snapshot): void {
  const index = firstDifference(path.waypoints, waypoints);
  if (index >= 0) {
    if (hasOneMore(waypoints, path.waypoints, index)) path.insertWaypoint(index, waypoints[index]);
    else if (hasOneMore(path.waypoints, waypoints, index)) path.removeWaypoint(index);
    else path.setWaypoints(waypoints);
  }
  path.set(settings);
}
