import { monotoneRate } from '../math/monotone.js';

/** By default, speed ramps between rest and cruise in this many seconds. */
export const RAMP_SECONDS = 0.5;

/** How fast untimed stretches are travelled. */
export interface Pace {
  /** The cruise speed of those that have none of their own. */
  readonly speed: number;
  /** Plays them all this many times faster than their limits allow: the last resort for a duration. */
  readonly speedUp: number;
  readonly acceleration: number | undefined;
}

/** Is told of each span of time over which distance is one cubic. */
export type AddSegment = (seconds: number, length: number, startSpeed: number, endSpeed: number) => void;

/** A part of a pass that is paced as one: a wait, a run that has a given time, or a run at cruise speed. */
export class Stretch {
  /** How many legs end in it. A hold ends none. */
  legCount: number;
  length: number;
  /** Its time, if the waypoints give one; else 0. */
  given = 0;
  /** The time of an untimed turn on the spot. */
  turning = 0;
  /** The cruise speed that a waypoint has set, or that it takes from its neighbours; else 0. */
  ownSpeed = 0;
  /** Whether that speed is its neighbours'. */
  borrows = false;
  /** The most speed that its keyed turn allows. */
  limit = Infinity;
  /** Whether it is a cut. Any time that it is given is waited before the jump. */
  isCut = false;

  constructor(legCount: number, length: number) {
    this.legCount = legCount;
    this.length = length;
  }

  /** Whether it moves, and has no given time. */
  get cruises(): boolean {
    return this.given === 0 && this.length > 0;
  }

  get isHold(): boolean {
    return this.legCount === 0 && this.length === 0;
  }

  /** A plain copy. If its limit varies along it, that has the one at its start (`side` −1) or its end. */
  clone(_side?: number): Stretch {
    return Object.assign(new Stretch(0, 0), this);
  }

  /** The most speed at its start (`side` −1) or its end. A timed stretch can have twice its mean, and never run backwards. */
  topSpeed(pace: Pace, _side?: number): number {
    if (this.cruises) return Math.min(this.ownSpeed || pace.speed, this.limit) * pace.speedUp;
    return this.given && (2 * this.length) / this.given;
  }

  /** Lowers the speed at one of its ends to what it can reach from the other. Both are indices into `speeds`. */
  reach(pace: Pace, speeds: Float64Array, from: number, to: number): void {
    if (speeds[to] > speeds[from] && this.cruises)
      speeds[to] = Math.min(speeds[to], Math.sqrt(speeds[from] ** 2 + 2 * this.#acceleration(pace) * this.length));
  }

  /** The time that it takes between two speeds. */
  seconds(pace: Pace, entry: number, exit: number, add?: AddSegment): number {
    if (this.cruises) return this.#cruise(pace, entry, exit, add);
    const length = this.length;
    const seconds = this.given || this.turning / pace.speedUp;
    // With no ramps, a run beside a wait starts or stops at full speed.
    const abrupt = pace.acceleration === Infinity ? length / seconds || 0 : 0;
    add?.(seconds, length, length && (entry || abrupt), length && (exit || abrupt));
    return seconds;
  }

  #acceleration({ speed, speedUp, acceleration }: Pace): number {
    return (acceleration ?? (this.ownSpeed || speed) / RAMP_SECONDS) * speedUp * speedUp;
  }

  /** A ramp up, a steady run and a ramp down, any of which may take no time. */
  #cruise(pace: Pace, entry: number, exit: number, add?: AddSegment): number {
    const length = this.length;
    const acceleration = this.#acceleration(pace);
    const peak = Math.min(this.topSpeed(pace), Math.sqrt(acceleration * length + (entry * entry + exit * exit) / 2));
    const rising = Math.max(peak - entry, 0) / acceleration;
    const falling = Math.max(peak - exit, 0) / acceleration;
    const before = Math.min((rising * (entry + peak)) / 2, length);
    const after = Math.min((falling * (exit + peak)) / 2, length - before);
    const steady = (length - before - after) / peak;
    if (rising > 0) add?.(rising, before, entry, peak);
    if (steady > 0) add?.(steady, length - before - after, peak, peak);
    if (falling > 0) add?.(falling, after, peak, exit);
    return rising + steady + falling;
  }
}

/** Whether two moving stretches are paced alike. */
export function areAlike(a: Stretch | undefined, b: Stretch): boolean {
  return a?.given === b.given && a.ownSpeed === b.ownSpeed && a.borrows === b.borrows && a.limit === b.limit;
}

/** The most speed where one stretch meets the next. At an open end, one of them is missing. */
export function jointLimit(before: Stretch | undefined, after: Stretch | undefined, pace: Pace): number {
  if (!(before && after)) {
    const open = (before ?? after) as Stretch;
    return open.given ? open.length / open.given : open.topSpeed(pace, before ? 1 : -1);
  }
  if (before.isCut || after.isCut) {
    // Each side of a cut is an open end.
    if ((pace.acceleration ?? Infinity) < Infinity || (after.isCut && after.given > 0)) return 0;
    return before.isCut ? jointLimit(undefined, after, pace) : jointLimit(before, undefined, pace);
  }
  if (before.given && after.given) return monotoneRate(before.length, before.given, after.length, after.given);
  return Math.min(before.topSpeed(pace, 1), after.topSpeed(pace, -1));
}

/** The quickest speeds at the ends of some stretches in a row, from at most `entry` to at most `exit`: one sweep each way. */
export function sweep(stretches: readonly Stretch[], pace: Pace, entry: number, exit: number): Float64Array {
  const count = stretches.length;
  const speeds = new Float64Array(count + 1).fill(entry, 0, 1);
  for (let i = 0; i < count; i++) {
    speeds[i + 1] = i + 1 < count ? jointLimit(stretches[i], stretches[i + 1], pace) : exit;
    stretches[i].reach(pace, speeds, i, i + 1);
  }
  for (let i = count - 1; i >= 0; i--) if (speeds[i] > speeds[i + 1]) stretches[i].reach(pace, speeds, i + 1, i);
  return speeds;
}
