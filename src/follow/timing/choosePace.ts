import { solveRising } from '../../math/solve.js';
import { cruises, type Pacer } from './Pacer.js';
import type { Stretch } from './stretches.js';

/** What untimed legs share when neither a speed nor a duration is given. */
export const DEFAULT_SECONDS = 10;
/** How many times the mean speed the cruise may reach, to make up for ramps and slow turns. */
const DEFAULT_SPRINT = 2;
const DURATION_SPRINT = 8;

const sum = (stretches: readonly Stretch[], part: (stretch: Stretch, i: number) => number): number =>
  stretches.reduce((total, stretch, i) => total + part(stretch, i), 0);

/** Sets the pacer so that the pass takes `duration`, or so that untimed legs share the default time. */
export function choosePace(pacer: Pacer, stretches: readonly Stretch[], duration: number | undefined): void {
  if (stretches.every((stretch) => stretch.given)) return;
  const counts = (stretch: Stretch): boolean => !stretch.given && (duration !== undefined || !stretch.ownSpeed);
  const goal = duration === undefined ? DEFAULT_SECONDS : secondsLeft(stretches, duration);
  const secondsAt = (speed: number, haste: number): number => {
    pacer.speed = speed;
    pacer.haste = haste;
    pacer.plan();
    return sum(stretches, (stretch, i) => (counts(stretch) ? pacer.seconds[i] : 0));
  };

  const length = sum(stretches, (stretch) => (cruises(stretch) && !stretch.ownSpeed ? stretch.to - stretch.from : 0));
  const spoken = sum(stretches, (stretch) =>
    counts(stretch) && stretch.ownSpeed ? (stretch.to - stretch.from) / stretch.ownSpeed : 0,
  );
  const mean = length / (spoken < goal ? goal - spoken : goal) || 1;
  if (length > 0) {
    // Time is nearly linear in the inverse of the speed, so that is what to solve for.
    const sprint = duration === undefined ? DEFAULT_SPRINT : DURATION_SPRINT;
    const slowness = solveRising((inverse) => secondsAt(mean / inverse, 1), goal, 1 / sprint, 1);
    pacer.speed = mean / slowness;
    if (slowness > 1 / sprint || duration === undefined) return;
  } else if (duration === undefined && stretches[stretches.length - 1].to > 0) {
    return;
  }
  // No cruise speed meets the time, so it wins over the limits: all that is untimed hurries or slows alike.
  const guess = goal / secondsAt(mean, 1);
  pacer.haste = 1 / solveRising((inverse) => secondsAt(mean, 1 / inverse), goal, guess / 4, guess * 4);
}

/** What the holds and timed legs leave of a duration. */
function secondsLeft(stretches: readonly Stretch[], duration: number): number {
  let booked = 0;
  for (const { given, waypoint } of stretches) {
    booked += given;
    if (booked >= duration) {
      throw new RangeError(
        `waypoint ${waypoint}: holds and timed legs come to ${booked} s by here, but duration is ${duration}`,
      );
    }
  }
  return duration - booked;
}
