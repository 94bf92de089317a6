import { cutTimes } from '../../follow/cutTimes.js';
import type { PathFollower } from '../../follow/PathFollower.js';
import type { Sequence } from '../../sequence/Sequence.js';
import { float32Above, float32Below } from './float32.js';

/** Takes a time just past a cut, as a share of it: more than a double's rounding, and far less than a float32's. */
const NUDGE = 1e-12;

/**
 * The key time for each cut, with the time whose pose that key holds. A track's jump takes one float32 step. These keys
 * put that step beside the cut and not across it, so that a frame which falls on the cut is not caught halfway.
 */
export function cutKeys(follower: PathFollower | Sequence): Map<number, number> {
  const keys = new Map<number, number>();
  for (const time of 'path' in follower ? cutTimes(follower) : follower.shot.timing.cuts) {
    keys.set(float32Below(time), time * (1 + NUDGE));
    if (follower.loop === 'pingpong') keys.set(float32Above(2 * follower.duration - time), time * (1 + NUDGE));
  }
  return keys;
}
