import { solveRising } from '../math/solve.js';
import type { Stretches } from './Stretches.js';
import type { TimingSettings } from './settings.js';
import { type Ends, Timeline } from './Timeline.js';

/** What untimed legs share when nothing gives them a pace. */
export const DEFAULT_SECONDS = 10;
/** How many times the mean speed the cruise may reach, to make up for ramps and slow turns. */
const DEFAULT_SPRINT = 2;
const DURATION_SPRINT = 8;

/** A timeline, and the seconds in which it is played. */
export interface PacedTimeline {
  readonly timeline: Timeline;
  /** It is longer than was asked for only if the holds and timed legs left nothing of that. */
  readonly duration: number;
  /** As in `Timing`. */
  readonly speed: number;
}

/** Paces a pass at the given speed, or so that it takes the given duration, or else as its waypoints suggest. */
export function choosePace(
  stretches: Stretches,
  ends: Ends,
  { speed, duration, acceleration }: TimingSettings,
): PacedTimeline {
  // The last timeline that is tried is played, as a search ends on its answer.
  let timeline!: Timeline;
  const secondsAt = (cruise: number, speedUp = 1): number => {
    timeline = new Timeline(stretches, { speed: cruise, speedUp, acceleration }, ends);
    return timeline.seconds;
  };
  if (speed) return { duration: secondsAt(speed), timeline, speed };

  const length = stretches.geometry.spline.length;
  const { cruiseLength, ownSeconds: own, givenSeconds: given, isTimed } = stretches;
  const isOverbooked = !isTimed && duration !== undefined && given >= duration;
  const untimed = duration === undefined ? DEFAULT_SECONDS : isOverbooked ? duration / 2 : duration - given;
  const isPaced = isTimed || (duration === undefined && cruiseLength === 0 && length > 0);
  const mean = cruiseLength / (own < untimed ? untimed - own : untimed) || 1;

  if (isPaced) secondsAt(1);
  else meetTime(secondsAt, stretches, given + untimed, mean, duration !== undefined);
  const seconds = isOverbooked ? given + untimed : (duration ?? timeline.seconds);
  const cruise = cruiseLength > 0 ? timeline.pace.speed * timeline.pace.speedUp : length / seconds || 0;
  return { timeline, duration: seconds, speed: cruise };
}

/** Tries paces, and ends with one that takes `goal` seconds. Only a `required` time wins over the limits on speed. */
function meetTime(
  secondsAt: (speed: number, speedUp?: number) => number,
  { cruiseLength, givenSeconds: given }: Stretches,
  goal: number,
  mean: number,
  required: boolean,
): void {
  if (cruiseLength > 0) {
    // Time is nearly linear in the inverse of the speed, so that is what to solve for.
    const sprint = required ? DURATION_SPRINT : DEFAULT_SPRINT;
    const slowness = solveRising((inverse) => secondsAt(mean / inverse), goal, 1 / sprint, 1);
    if (slowness > 1 / sprint || !required) return;
  }
  // No cruise speed meets the time, so all that is untimed hurries or slows alike.
  const guess = (goal - given) / (secondsAt(mean) - given);
  solveRising((inverse) => secondsAt(mean, 1 / inverse), goal, guess / 4, guess * 4);
}

/** Refuses a duration that the holds and timed legs outlast, naming the waypoint by which they do. A pass that is all timed is rescaled instead. */
export function refuseOverbooked(stretches: Stretches, duration = Infinity): void {
  let booked = 0;
  for (const [index, { given }] of stretches.list.entries()) {
    booked += given;
    if (booked >= duration && !stretches.isTimed)
      throw new RangeError(
        `waypoint ${stretches.endOf(index)}: holds and timed legs come to ${booked} s by here, but duration is ${duration}`,
      );
  }
}
