import type { Draft } from '../file/Route.js';

/** Times the closing leg of waypoints that start at time 0, so that a lap takes `period` seconds. */
export function closeInTime(waypoints: Draft[], period: number): void {
  const [first, last] = [waypoints[0], waypoints[waypoints.length - 1]];
  // A closed path ends its lap at a last waypoint that repeats the first. This one is too early, so another is added.
  if (last.position.equals(first.position))
    waypoints.push({ ...first, position: first.position.clone(), time: period });
  else first.duration = period - (last.time as number);
}
