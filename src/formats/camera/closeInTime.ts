import type { Draft } from '../file/Route.js';

/** Times the closing leg of waypoints that start at time 0, so that a lap takes `period` seconds. */
export function closeInTime(waypoints: Draft[], period: number): void {
  const [first, last] = [waypoints[0], waypoints[waypoints.length - 1]];
  // A path takes a last waypoint that is where the first is for the end of the lap, so there the real end has to follow.
  if (last.position.equals(first.position))
    waypoints.push({ ...first, position: first.position.clone(), time: period });
  else first.duration = period - (last.time as number);
}
