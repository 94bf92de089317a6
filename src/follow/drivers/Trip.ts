import { smoothstep } from '../../core/easings.js';
import { clamp } from '../../core/range.js';

/** A ramp shaped as a smoothstep peaks at this many times its mean acceleration. */
const PEAK = 1.5;

/** The acceleration with which a trip just stops on a goal that it is heading for. Below 0 if it is heading away. */
export function brakingFor(velocity: number, length: number): number {
  return (1.001 * PEAK * velocity * Math.abs(velocity)) / (2 * length);
}

/** What a trip starts with and has to keep to. */
export interface TripPlan {
  readonly length: number;
  readonly velocity: number;
  readonly acceleration: number;
  readonly cruise: number;
  readonly mostAcceleration: number;
  /** How far it may go back, and forward. */
  readonly behind: number;
  readonly ahead: number;
  /** Seconds for it all. This wins over the cruise speed and the acceleration. */
  readonly duration: number | undefined;
}

/** A move along a line that ends at rest: a ramp, a steady run and a ramp, with no step in acceleration. */
export class Trip {
  readonly length: number;
  readonly duration: number;
  readonly #velocity: number;
  readonly #acceleration: number;
  readonly #steady: number;
  /** The seconds in which the first velocity dies away, and those of the two ramps. */
  readonly #fade: number;
  readonly #first: number;
  readonly #last: number;

  constructor({ length, velocity, acceleration, cruise, mostAcceleration, behind, ahead, duration }: TripPlan) {
    const half = (duration ?? Infinity) / 2;
    const fullRamp = (PEAK * Math.max(cruise, (2 * Math.abs(length)) / (3 * half))) / mostAcceleration;
    // A short hop never reaches the cruise speed.
    const rampFor = (way: number): number => Math.min(fullRamp, Math.sqrt((Math.abs(way) * fullRamp) / cruise));
    const braking = (PEAK * Math.abs(velocity)) / mostAcceleration;
    // The longest ramp that stops on the goal, if it is heading there.
    const allowed = velocity * length > 0 ? (2 * length) / velocity : velocity ? 0 : Infinity;
    const gentle = allowed < braking ? braking + rampFor(length) : clamp(rampFor(length), braking, allowed);
    const first = Math.min(half, gentle);
    const reach = (way: number, fade: number): number =>
      (Math.max(way * velocity, 0) / 2 + (Math.max(way * acceleration, 0) * fade) / 12) * fade;
    let fade = first;
    while (fade > 1e-9 && (reach(1, fade) > ahead || reach(-1, fade) > behind)) fade *= 0.9;
    const rest = length - (velocity / 2 + (acceleration * fade) / 12) * fade;
    const last = Math.min(half, rampFor(duration ? length || rest : rest));
    this.length = length;
    this.duration = duration ?? Math.max(first + last, Math.abs(rest) / cruise + (first + last) / 2);
    this.#velocity = velocity;
    this.#acceleration = acceleration;
    this.#steady = rest / (this.duration - (first + last) / 2) || 0;
    this.#fade = fade;
    this.#first = first;
    this.#last = last;
  }

  /** How far it has gone at a time within its duration. */
  positionAt(time: number): number {
    const fade = this.#fade;
    const share = shareOf(time, fade);
    return (
      this.#velocity * (time - rampedTime(time, fade)) +
      this.#acceleration * (fade * share) ** 2 * (1 / 2 - share * (2 / 3 - share / 4)) +
      this.#steady * rampedTime(time, this.#first) -
      this.#steady * rampedTime(time - this.duration + this.#last, this.#last)
    );
  }

  velocityAt(time: number): number {
    const share = shareOf(time, this.#fade);
    return (
      this.#velocity * (1 - smoothstep(share)) +
      this.#acceleration * this.#fade * share * (1 - share) ** 2 +
      this.#steady * smoothstep(shareOf(time, this.#first)) -
      this.#steady * smoothstep(shareOf(time - this.duration + this.#last, this.#last))
    );
  }
}

function shareOf(time: number, ramp: number): number {
  return clamp(time / ramp || 0, 0, 1);
}

/** How far a speed has led by some time, if it rises from 0 to 1 as a smoothstep over `ramp` seconds from time 0. */
export function rampedTime(time: number, ramp: number): number {
  const share = shareOf(time, ramp);
  return share < 1 ? ramp * share ** 3 * (1 - share / 2) : time - ramp / 2;
}
