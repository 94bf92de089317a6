import { monotoneRate } from '../../math/monotone.js';

/** By default, speed ramps between rest and cruise in this many seconds. */
const RAMP_SECONDS = 0.5;

/** How fast untimed stretches are travelled. */
export interface Pace {
  /** The cruise speed of those that have none of their own. */
  readonly speed: number;
  /** Plays them all this many times faster than their limits allow: the last resort for a duration. */
  readonly speedUp: number;
  readonly acceleration: number | undefined;
}

/** A span of time over which distance is one cubic. */
export interface Segment {
  readonly seconds: number;
  readonly length: number;
  readonly startSpeed: number;
  readonly endSpeed: number;
}

/** A part of a pass that is paced as one: a wait, a run that has a given time, or a run at cruise speed. */
export class Stretch {
  /** The leg that it starts on, counted within its section, and how many legs end in it. A hold ends none. */
  leg: number;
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
  /** The most speed that its keyed turn and its curvature allow. */
  limit = Infinity;
  /** Whether it starts at a corner, which is passed at rest. */
  afterCorner = false;
  /** Whether it is a cut. Any time that it is given is waited before the jump. */
  isCut = false;
  /** Whether it is one of a row of short stretches whose limits trace the path's curvature. */
  curved = false;

  constructor(leg: number, legCount: number, length: number) {
    this.leg = leg;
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

  clone(): Stretch {
    return Object.assign(new Stretch(0, 0, 0), this);
  }

  /** Grows to cover the next stretch too. */
  absorb(next: Stretch): void {
    this.legCount = next.leg + next.legCount - this.leg;
    this.length += next.length;
    this.given += next.given;
  }

  /** A timed stretch can start or end at twice its mean speed, and still never run backwards. */
  topSpeed(pace: Pace): number {
    if (this.cruises) return Math.min(this.ownSpeed || pace.speed, this.limit) * pace.speedUp;
    return this.given && (2 * this.length) / this.given;
  }

  /** The most by which the square of the speed can change along it. */
  gain(pace: Pace): number {
    return this.cruises ? 2 * this.#acceleration(pace) * this.length : Infinity;
  }

  /** The time that it takes between two speeds. Its segments are added to `segments`, if that is given. */
  seconds(pace: Pace, entry: number, exit: number, segments?: Segment[]): number {
    if (this.cruises) return this.#cruise(pace, entry, exit, segments);
    const { length } = this;
    const seconds = this.given || this.turning / pace.speedUp;
    // With no ramps, a run beside a wait starts or stops at full speed.
    const abrupt = pace.acceleration === Infinity ? length / seconds || 0 : 0;
    segments?.push({ seconds, length, startSpeed: length && (entry || abrupt), endSpeed: length && (exit || abrupt) });
    return seconds;
  }

  #acceleration({ speed, speedUp, acceleration }: Pace): number {
    return (acceleration ?? (this.ownSpeed || speed) / RAMP_SECONDS) * speedUp * speedUp;
  }

  /** A ramp up, a steady run and a ramp down, any of which may take no time. */
  #cruise(pace: Pace, entry: number, exit: number, segments?: Segment[]): number {
    const { length } = this;
    const top = this.topSpeed(pace);
    // Along a bend, one gentle ramp for each short stretch spares the speed a staircase.
    const isGentle = this.curved && this.limit < (this.ownSpeed || pace.speed) && entry + exit > 1.5 * top;
    if (isGentle || (entry === top && exit === top)) {
      const seconds = (2 * length) / (entry + exit);
      segments?.push({ seconds, length, startSpeed: entry, endSpeed: exit });
      return seconds;
    }
    const acceleration = this.#acceleration(pace);
    const peak = Math.min(top, Math.sqrt(acceleration * length + (entry * entry + exit * exit) / 2));
    const rising = Math.max(peak - entry, 0) / acceleration;
    const falling = Math.max(peak - exit, 0) / acceleration;
    const before = Math.min((rising * (entry + peak)) / 2, length);
    const after = Math.min((falling * (exit + peak)) / 2, length - before);
    const steady = (length - before - after) / peak;
    if (rising > 0) segments?.push({ seconds: rising, length: before, startSpeed: entry, endSpeed: peak });
    if (steady > 0)
      segments?.push({ seconds: steady, length: length - before - after, startSpeed: peak, endSpeed: peak });
    if (falling > 0) segments?.push({ seconds: falling, length: after, startSpeed: peak, endSpeed: exit });
    return rising + steady + falling;
  }
}

/** The most speed where one stretch meets the next. */
export function jointLimit(before: Stretch, after: Stretch, pace: Pace): number {
  if (before.isCut || after.isCut) {
    // Each side of a cut is an open end.
    const open = before.isCut ? after : before;
    const rests = open.isCut || (pace.acceleration ?? Infinity) < Infinity || (after.isCut && after.given > 0);
    return rests ? 0 : jointLimit(open, open, pace);
  }
  if (before.given && after.given) return monotoneRate(before.length, before.given, after.length, after.given);
  return after.afterCorner && after !== before ? 0 : Math.min(before.topSpeed(pace), after.topSpeed(pace));
}
