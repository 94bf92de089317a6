import type { Waypoint } from './waypoint.js';

let nextId = 0;

/** A number that no waypoint has had. */
export function newId(): number {
  return nextId++;
}

/**
 * The ids for a list of waypoints that replaces another. One at the position of an old one is that one. If the count
 * is the same, any other is the old one at its index, moved.
 */
export function matchIds(
  waypoints: readonly Waypoint[],
  old: readonly Waypoint[],
  oldIds: readonly number[],
): number[] {
  if (old.length === 0) return waypoints.map(newId);
  const keyOf = ({ position: { x, y, z } }: Waypoint): number => x + Math.PI * y + Math.E * z;
  const free = new Map<number, number[]>();
  for (let index = old.length - 1; index >= 0; index--) {
    const twins = free.get(keyOf(old[index]));
    if (twins) twins.push(oldIds[index]);
    else free.set(keyOf(old[index]), [oldIds[index]]);
  }
  const found = waypoints.map((waypoint) => free.get(keyOf(waypoint))?.pop());
  const taken = new Set(found);
  return found.map(
    (id, index) => id ?? (old.length === found.length && !taken.has(oldIds[index]) ? oldIds[index] : newId()),
  );
}
