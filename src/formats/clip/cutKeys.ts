import { cutTimes } from '../../follow/cutTimes.js';
import type { PathFollower } from '../../follow/PathFollower.js';
import type { Sequence } from '../../sequence/Sequence.js';
import { float32Above, float32Below } from './float32.js';

/** Takes a time just past a cut, as a share of it: more than the instant that cuts take, and far less than a float32's rounding. */
const NUDGE = 1e-9;

/**
 * The key time for each cut, with the time whose pose that key holds. A track's jump takes one float32 step. These keys
 * put that step beside the cut and not across it, so that a frame which falls on the cut is not caught halfway.
 */
export function cutKeys(follower: PathFollower | Sequence): Map<number, number> {
  const keys = new Map<number, number>();
  for (const time of 'path' in follower ? cutTimes(follower) : follower.shot.timing.cuts) {
    const past = time * (1 + NUDGE);
    keys.set(float32Below(past), past);
    if (follower.loop === 'pingpong') keys.set(float32Above(2 * follower.duration - past), past);
  }
  return keys;
}
