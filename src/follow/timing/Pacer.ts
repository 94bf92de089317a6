import { monotoneRate } from '../../math/monotone.js';
import type { Segment } from './SpeedProfile.js';
import type { Stretch } from './stretches.js';

/** How the two ends of a pass are met: at rest, at whatever speed comes, or running on into the next lap. */
export type Ends = 'rest' | 'free' | 'joined';

/** By default, speed ramps between rest and cruise in this many seconds. */
const RAMP_SECONDS = 0.5;

/** Gives each stretch the quickest speeds that its limits and the acceleration allow. */
export class Pacer {
  /** The cruise speed of untimed stretches that have none of their own. */
  speed = 1;
  /** Plays all untimed stretches this many times faster than their limits allow: the last resort for a duration. */
  haste = 1;
  /** The time that each stretch takes, as of the last `plan`. */
  readonly seconds: Float64Array;
  readonly #stretches: readonly Stretch[];
  readonly #ends: Ends;
  readonly #acceleration: number | undefined;
  /** The speed at the start of each stretch, and at the end of the last. */
  readonly #joints: Float64Array;

  constructor(stretches: readonly Stretch[], ends: Ends, acceleration: number | undefined) {
    this.#stretches = stretches;
    this.#ends = ends;
    this.#acceleration = acceleration;
    this.seconds = new Float64Array(stretches.length);
    this.#joints = new Float64Array(stretches.length + 1);
  }

  /** Plans the pass at the present `speed` and `haste`, and appends its segments to `segments` if that is given. */
  plan(segments?: Segment[]): void {
    const stretches = this.#stretches;
    const joints = this.#joints;
    const count = stretches.length;
    for (let i = 0; i <= count; i++) joints[i] = this.#jointLimit(i);
    // A limit near the seam reaches into the lap on its other side, which takes a second sweep.
    for (let lap = this.#ends === 'joined' ? 2 : 1; lap > 0; lap--) {
      for (let i = 0; i < count; i++)
        joints[i + 1] = Math.min(joints[i + 1], this.#speedAfter(stretches[i], joints[i]));
      for (let i = count - 1; i >= 0; i--)
        joints[i] = Math.min(joints[i], this.#speedAfter(stretches[i], joints[i + 1]));
      if (lap === 2) joints[0] = joints[count] = Math.min(joints[0], joints[count]);
    }
    for (let i = 0; i < count; i++) {
      const stretch = stretches[i];
      this.seconds[i] = cruises(stretch) ? this.#cruise(stretch, i, segments) : this.#keepTime(stretch, i, segments);
    }
  }

  #cruiseSpeed(stretch: Stretch): number {
    return (stretch.ownSpeed || this.speed) * this.haste;
  }

  /** A timed stretch can start or end at twice its mean speed, and still never run backwards. */
  #topSpeed(stretch: Stretch): number {
    if (cruises(stretch)) return Math.min(this.#cruiseSpeed(stretch), stretch.limit * this.haste);
    return stretch.given && (2 * (stretch.to - stretch.from)) / stretch.given;
  }

  #accelerationOn(stretch: Stretch): number {
    return (this.#acceleration ?? (stretch.ownSpeed || this.speed) / RAMP_SECONDS) * this.haste * this.haste;
  }

  #jointLimit(joint: number): number {
    const stretches = this.#stretches;
    const count = stretches.length;
    const isEnd = this.#ends !== 'joined' && (joint === 0 || joint === count);
    if (isEnd && this.#ends === 'rest') return 0;
    const before = stretches[isEnd ? Math.max(joint - 1, 0) : (joint + count - 1) % count];
    const after = isEnd ? before : stretches[joint % count];
    if (before.given && after.given)
      return monotoneRate(before.to - before.from, before.given, after.to - after.from, after.given);
    return Math.min(this.#topSpeed(before), this.#topSpeed(after), isEnd ? Infinity : after.gate);
  }

  /** The most speed at one end of a stretch, given the speed at its other. */
  #speedAfter(stretch: Stretch, speed: number): number {
    return cruises(stretch)
      ? Math.sqrt(speed * speed + 2 * this.#accelerationOn(stretch) * (stretch.to - stretch.from))
      : Infinity;
  }

  /** One cubic that takes the given time, or a wait. */
  #keepTime(stretch: Stretch, i: number, segments?: Segment[]): number {
    const { from, to } = stretch;
    const seconds = stretch.given || stretch.turning / this.haste;
    // With no ramps, a run beside a wait starts or stops at full speed.
    const abrupt = this.#acceleration === Infinity ? (to - from) / seconds : 0;
    segments?.push({ seconds, to, startSpeed: this.#joints[i] || abrupt, endSpeed: this.#joints[i + 1] || abrupt });
    return seconds;
  }

  /** A ramp up, a steady run and a ramp down, any of which may take no time. */
  #cruise(stretch: Stretch, i: number, segments?: Segment[]): number {
    const { from, to } = stretch;
    const entry = this.#joints[i];
    const exit = this.#joints[i + 1];
    const top = this.#topSpeed(stretch);
    const acceleration = this.#accelerationOn(stretch);
    // Along a bend, one gentle ramp for each short stretch spares the speed a staircase.
    if (stretch.curved && top < this.#cruiseSpeed(stretch) && entry + exit > 1.5 * top) {
      const seconds = (2 * (to - from)) / (entry + exit);
      segments?.push({ seconds, to, startSpeed: entry, endSpeed: exit });
      return seconds;
    }
    const peak = Math.min(top, Math.sqrt(acceleration * (to - from) + (entry * entry + exit * exit) / 2));
    const rising = Math.max(peak - entry, 0) / acceleration;
    const falling = Math.max(peak - exit, 0) / acceleration;
    const peakFrom = Math.min(from + (rising * (entry + peak)) / 2, to);
    const peakTo = Math.max(to - (falling * (exit + peak)) / 2, peakFrom);
    const steady = (peakTo - peakFrom) / peak;
    if (rising > 0) segments?.push({ seconds: rising, to: peakFrom, startSpeed: entry, endSpeed: peak });
    if (steady > 0) segments?.push({ seconds: steady, to: peakTo, startSpeed: peak, endSpeed: peak });
    if (falling > 0) segments?.push({ seconds: falling, to, startSpeed: peak, endSpeed: exit });
    return rising + steady + falling;
  }
}

/** Whether a stretch moves, and has no given time. */
export function cruises(stretch: Stretch): boolean {
  return !stretch.given && stretch.to > stretch.from;
}
