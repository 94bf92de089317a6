import { clamp } from '../core/range.js';
import { decay, decayArea } from '../math/decay.js';

/** A ramp shaped as a smoothstep peaks at this many times its mean acceleration. */
const PEAK = 1.5;

/** The acceleration with which a trip just stops on a goal that it is heading for. Below 0 if it is heading away. */
export function brakingFor(velocity: number, length: number): number {
  return (1.001 * PEAK * velocity * Math.abs(velocity)) / (2 * length);
}

/** What a trip starts with and has to keep to. */
export interface MotionPlan {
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
export class MotionProfile {
  readonly length: number;
  readonly duration: number;
  readonly #velocity: number;
  readonly #acceleration: number;
  readonly #steady: number;
  /** The seconds in which the first velocity dies away, and those of the two ramps. */
  readonly #fade: number;
  readonly #first: number;
  readonly #last: number;

  constructor({ length, velocity, acceleration, cruise, mostAcceleration, behind, ahead, duration }: MotionPlan) {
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

  /** The seconds of its first ramp. */
  get rampTime(): number {
    return this.#first;
  }

  /** How far it has gone at a time within its duration. */
  positionAt(time: number): number {
    const braking = time - this.duration + this.#last;
    const steadyTime =
      time - decayArea(1, 0, time, this.#first) - Math.max(braking, 0) + decayArea(1, 0, braking, this.#last);
    return decayArea(this.#velocity, this.#acceleration, time, this.#fade) + this.#steady * steadyTime;
  }

  velocityAt(time: number): number {
    const steadyShare = decay(1, 0, time - this.duration + this.#last, this.#last) - decay(1, 0, time, this.#first);
    return decay(this.#velocity, this.#acceleration, time, this.#fade) + this.#steady * steadyShare;
  }
}
