import type { BaseFollower } from './BaseFollower.js';

/** No frame shows a part that is under this share of a pass, as a waypoint is that only cuts join. */
export const UNSEEN = 1e-7;

/** The instants that several cuts in a row take are within this share of a pass. */
const CUTTING = 1e-10;

/** The rising times at which a follower's first pass is seen to jump. Cuts in a row are one, and those at the start none. */
export function cutTimes(follower: BaseFollower): number[] {
  const unseen = UNSEEN * follower.duration;
  return follower.path.waypoints
    .flatMap(({ cut }, index) => (cut && index > 0 ? follower.getWaypointTime(index) : []))
    .filter((time, i, times) => time > unseen && (times[i + 1] ?? Infinity) - time > unseen);
}

/** The last time that shows a repeating pass. Its very end belongs to the next, and the instants before that to any cuts. */
export function lastOfPass(duration: number): number {
  return duration * (1 - CUTTING);
}

/** The time to sample for a frame that may run backwards along the path, so that one which falls on a cut shows what follows. */
export function pastCuts(time: number, duration: number): number {
  return time && time + CUTTING * duration;
}
