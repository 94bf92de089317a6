import { clamp } from '../core/range.js';

/** Something that moves along a line. */
export interface Mover {
  position: number;
  velocity: number;
}

/** Takes a mover on by some seconds, toward a wanted velocity. It brakes so as to stop right on `low` or `high`. */
export function accelerate(
  mover: Mover,
  wanted: number,
  acceleration: number,
  low: number,
  high: number,
  seconds: number,
): void {
  const { position, velocity } = mover;
  const end = velocity > 0 ? high : low;
  const room = Math.abs(end - position);
  const lookAhead = wanted * velocity > 0 ? Math.abs(velocity) * seconds : 0;
  const brakes = velocity !== 0 && lookAhead + (velocity * velocity) / (2 * acceleration) >= room;
  const goal = brakes ? 0 : wanted;
  const needed = brakes ? (2 * room) / Math.abs(velocity) : Math.abs(goal - velocity) / acceleration;
  const ramp = Math.min(needed, seconds);
  const reached = needed > seconds ? velocity + ((goal - velocity) * seconds) / needed : goal;
  const free = position + ((velocity + reached) / 2) * ramp + reached * (seconds - ramp);
  mover.position = brakes && reached === 0 ? end : clamp(free, low, high);
  mover.velocity = mover.position === free ? reached : 0;
}
