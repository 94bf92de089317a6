import type { PathGeometry } from '../path/PathGeometry.js';
import type { Waypoint } from '../path/waypoint.js';
import type { Shot } from '../shot/Shot.js';
import { TimeSample } from '../shot/TimeSample.js';
import { timeAtStop } from './stops.js';

/** What crossing a mark fires. */
export type CrossingEvent = { type: 'loop' } | ({ type: 'waypoint' } & WaypointEvent);

/** A waypoint that was reached. */
export interface WaypointEvent {
  /** Its index in the path's `waypoints`. */
  index: number;
  /** Its `name`, if it has one. */
  name: string | undefined;
  /** Its `userData`, if it has any. */
  userData: Waypoint['userData'];
  /** 1 toward the path's end, and −1 toward its start. */
  direction: number;
}

/** The event for reaching a stop. */
export function waypointEvent(geometry: PathGeometry, stop: number, direction: number): CrossingEvent {
  const { name, userData } = geometry.stop(stop);
  return { type: 'waypoint', index: geometry.wrapLeg(stop), name, userData, direction };
}

const probe = /* @__PURE__ */ new TimeSample();

/**
 * Steps through the marks that the clock crosses, in order. Each pass has a slot for every waypoint, in the order
 * met, and one more for its own end. Counting them, and not comparing times, is what makes each fire exactly once.
 */
export class Crossings {
  /** When the next mark falls due. */
  time = 0;
  /** The way that the clock is running, ±1, or 0 if the next mark is not known. */
  direction = 0;
  #shot: Shot;
  #mark = 0;

  constructor(shot: Shot) {
    this.#shot = shot;
  }

  /** How many marks one pass has. */
  get slots(): number {
    return this.#shot.geometry.legCount + 2;
  }

  /** Whether the next mark is the end of a pass. */
  get endsPass(): boolean {
    return (this.#mark + 1) % this.slots === 0;
  }

  /** The stop of the next mark: a waypoint, or a closed path's return to its first. Out of range at a pass's end. */
  get #stop(): number {
    const slot = this.#mark - this.#pass * this.slots;
    return this.#shot.clock.isReversed(this.#pass) ? this.slots - 2 - slot : slot;
  }

  /** The way along the path that the next mark is crossed, ±1. */
  get #travel(): number {
    return this.#shot.clock.isReversed(this.#pass) ? -this.direction : this.direction;
  }

  get #pass(): number {
    return Math.floor(this.#mark / this.slots);
  }

  /** Finds the first mark beyond `time`. Leaving time 0 crosses the first waypoint. */
  start(time: number, direction: number): void {
    probe.time = time;
    this.#shot.clock.sample(probe);
    this.direction = direction;
    let low = probe.pass * this.slots;
    for (let high = time === 0 && direction > 0 ? low : low + this.slots - 1; low < high; ) {
      const middle = Math.floor((low + high) / 2);
      this.#moveTo(middle);
      if (direction > 0 ? this.time > time : this.time >= time) high = middle;
      else low = middle + 1;
    }
    this.#moveTo(direction > 0 ? low : low - 1);
  }

  /** The event for the next mark. Where two passes meet at one waypoint, only one of them reports it. */
  event(): CrossingEvent | undefined {
    if (this.endsPass) return { type: 'loop' };
    const { geometry } = this.#shot;
    const { loop } = this.#shot.clock;
    const slot = this.#mark - this.#pass * this.slots;
    const isLast = slot === this.slots - 2;
    const turnsRound = this.direction > 0 ? slot === 0 && this.#mark !== 0 : isLast;
    const echoes = loop === 'pingpong' ? turnsRound : loop === 'repeat' && geometry.closed && isLast;
    const stop = this.#stop;
    if (echoes || (geometry.waypoints.length === 1 && stop === 1)) return;
    return waypointEvent(geometry, stop, this.#travel);
  }

  /** Has the next mark looked for afresh, as after a jump. */
  forget(): void {
    this.direction = 0;
  }

  /** Goes on to the mark after. */
  advance(): void {
    this.#moveTo(this.#mark + this.direction);
  }

  /** Carries the next mark over to a new shot, in which the waypoints hereabouts have moved by `shift` places. */
  adopt(shot: Shot, shift: number): void {
    const pass = this.#pass;
    const waypoint = this.#stop + shift;
    if (shot.clock.loop !== this.#shot.clock.loop) this.direction = 0;
    this.#shot = shot;
    const slot = shot.clock.isReversed(pass) ? this.slots - 2 - waypoint : waypoint;
    if (slot < 0 || slot >= this.slots) this.direction = 0;
    if (this.direction) this.#moveTo(pass * this.slots + slot);
  }

  #moveTo(mark: number): void {
    const { clock } = this.#shot;
    this.#mark = mark;
    const pass = this.#pass;
    if (!this.endsPass) this.time = timeAtStop(this.#shot, pass, this.#stop, this.#travel);
    else if (clock.once) this.time = mark < 0 ? -Infinity : Infinity;
    else this.time = clock.timeFromProgress(pass + 1, +clock.isReversed(pass + 1));
  }
}
