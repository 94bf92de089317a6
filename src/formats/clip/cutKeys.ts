import type { PathFollower } from '../../follow/PathFollower.js';
import { float32Above, float32Below } from './float32.js';

/** A share of a time that is past its rounding, and far short of a float32's. */
const NUDGE = 1e-12;

/**
 * The key time for each cut, with the time whose pose that key holds. A track's jump takes one float32 step. These keys
 * put that step beside the cut and not across it, so that a frame which falls on the cut is not caught halfway.
 */
export function cutKeys(follower: PathFollower): Map<number, number> {
  const keys = new Map<number, number>();
  for (const [index, { cut }] of follower.path.waypoints.entries()) {
    if (!cut || index === 0) continue;
    const time = follower.getWaypointTime(index);
    keys.set(float32Below(time), time * (1 + NUDGE));
    if (follower.loop === 'pingpong') keys.set(float32Above(2 * follower.duration - time), time * (1 + NUDGE));
  }
  return keys;
}
