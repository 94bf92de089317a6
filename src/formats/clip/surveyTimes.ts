import { UNSEEN } from '../../follow/cutTimes.js';
import type { PathFollower } from '../../follow/PathFollower.js';
import type { PathFootage } from '../../sequence/PathFootage.js';
import type { Sequence } from '../../sequence/Sequence.js';
import { float32Below } from './float32.js';

/** The fewest steps in a pass, on each leg or whole spin, in each sway of a shake, and in a second of its jolts. */
const STEPS = { pass: 128, leg: 3, sway: 12, joltSecond: 20 };
/** The most steps in one pass. Only a shake or spins can call for as many. */
const MAX_STEPS = 10_000_000;

/**
 * Rising float32 times, from 0 to `end`, that are close enough for nothing in a follower's move to come and go
 * between two of them. Past one pass, they mirror it, as a ping-pong does. The `required` times are among them.
 */
export function surveyTimes(follower: PathFollower | Sequence, end: number, required: Iterable<number>): Float32Array {
  const times = 'path' in follower ? surveyPass(follower) : surveyShots(follower);
  const all = end > follower.duration ? times.concat(times.map((time) => end - time)) : times;
  const last = float32Below(end);
  return Float32Array.from([...all, ...required], (time) => Math.min(Math.max(time, 0), last)).sort();
}

/** The times for each shot of a sequence. One that takes an object's view stands still here, so only its ends count. */
function surveyShots({ shot: { clips, starts } }: Sequence): number[] {
  return clips.flatMap(({ footage }, index) => {
    const shot = footage as PathFootage;
    const times = shot.path ? surveyPass(shot).flatMap((time) => shot.timesOf(time)) : [];
    return [0, ...times, footage.seconds].map((time) => starts[index] + time);
  });
}

function surveyPass(follower: PathFollower): number[] {
  const { duration, shake, path } = follower;
  const times = [0];
  const cut = (from: number, to: number, steps: number): void => {
    if (times.length + steps > MAX_STEPS)
      throw new RangeError(`the follower shakes or spins too often in its ${duration} s to be baked`);
    for (let step = 1; step <= steps; step++) times.push(from + ((to - from) * step) / steps);
  };

  const shakeSteps = shake ? Math.ceil(duration * Math.max(STEPS.sway * shake.frequency, STEPS.joltSecond)) : 0;
  cut(0, duration, Math.max(STEPS.pass, shakeSteps));

  // The last round is the closing leg of a closed path, or the last hold of an open one.
  const { waypoints } = path;
  for (let index = 1, from = 0; index <= waypoints.length; index++) {
    const to = index < waypoints.length ? follower.getWaypointTime(index) : duration;
    if (to - from > UNSEEN * duration)
      cut(from, to, STEPS.leg * (1 + Math.abs(waypoints[index % waypoints.length].spin ?? 0)));
    from = to;
  }
  return times;
}
