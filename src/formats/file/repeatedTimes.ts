import type { Draft } from './Route.js';

/**
 * Makes times rise strictly, where they never fall. A logger that stamps whole seconds more than once a second has
 * its points spread evenly over their second. Any other repeat is a hiccup, and the first point is kept.
 */
export function settleRepeatedTimes(waypoints: Draft[]): Draft[] {
  const timed = waypoints.filter((waypoint): waypoint is Draft & { time: number } => waypoint.time !== undefined);
  const repeats = timed.filter(({ time, cut }, index) => time === timed[index - 1]?.time && !cut);
  if (!repeats.length) return waypoints;
  const moves = timed.filter(
    ({ time, position }, index) => time === timed[index - 1]?.time && !position.equals(timed[index - 1].position),
  );
  if (moves.length < 2 || !timed.every(({ time }) => Number.isInteger(time))) {
    const dropped = new Set<Draft>(repeats);
    return waypoints.filter((waypoint) => !dropped.has(waypoint));
  }
  for (let first = 0, end = 0; first < timed.length; first = end) {
    while (timed[end]?.time === timed[first].time) end++;
    for (let index = first + 1; index < end; index++) timed[index].time += (index - first) / (end - first);
  }
  return waypoints;
}
