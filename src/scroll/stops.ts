import { timeAtStop } from '../play/places.js';
import type { Timing } from '../timing/Timing.js';

/**
 * The times on the follower's clock at which the page reaches and leaves each of some waypoints, or with none given, all
 * those of one pass. A closed path goes on round to an earlier waypoint, unless the way back passes fewer.
 */
export function timeStops(timing: Timing, indices: number[]): number[] {
  const { geometry } = timing;
  const { closed, legCount } = geometry;
  let pass = 0;
  return (indices.length ? indices : [...Array(legCount + 1).keys()]).flatMap((index, i) => {
    const goesRound = closed && 2 * (indices[i - 1] - index) >= legCount;
    if (goesRound && timing.ends === 'joined') pass++;
    // With no next lap, the first waypoint is still to be found at the end of this one.
    const stop = goesRound && !pass ? index || legCount : index;
    return [1, -1].map((way) => timeAtStop(timing, pass, stop, way));
  });
}
