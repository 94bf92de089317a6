import { timeAtStop } from '../play/places.js';
import type { Timing } from '../timing/Timing.js';

/** A waypoint that the page visits, with the times on the follower's clock at which it is reached and left. */
export interface Stop {
  index: number;
  arrival: number;
  departure: number;
}

/**
 * The stops at some waypoints, in the page's order, or with none given at all those of one pass. A closed path goes on
 * round to an earlier waypoint, unless the way back passes fewer.
 */
export function timeStops(timing: Timing, indices: number[]): Stop[] {
  const { geometry } = timing;
  const { closed, legCount } = geometry;
  let pass = 0;
  return (indices.length ? indices : [...Array(legCount + 1).keys()]).map((index, i) => {
    const goesRound = closed && 2 * (indices[i - 1] - index) >= legCount;
    if (goesRound && timing.ends === 'joined') pass++;
    // With no next lap, the first waypoint is still to be found at the end of this one.
    const stop = goesRound && !pass ? index || legCount : index;
    const [arrival, departure] = [1, -1].map((way) => timeAtStop(timing, pass, stop, way));
    return { index, arrival, departure };
  });
}
