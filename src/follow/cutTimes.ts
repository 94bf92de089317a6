import type { BaseFollower } from './BaseFollower.js';

/** The rising times at which a follower's first pass jumps. */
export function cutTimes(follower: BaseFollower): number[] {
  return follower.path.waypoints.flatMap(({ cut }, index) => (cut && index > 0 ? follower.getWaypointTime(index) : []));
}
