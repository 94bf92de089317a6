import { lastWhere } from '../math/search.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { Waypoint } from '../path/waypoint.js';
import { ROUNDING } from '../timing/PassClock.js';
import { TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';
import { timeAtStop } from './places.js';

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
  #timing!: Timing;
  /** The next mark: its pass, and its slot in that. The slot after the last stop is the pass's end. */
  #pass = 0;
  #slot = 0;

  /** Whether a run of `seconds` from `time` reaches the next mark. */
  isDue(timing: Timing, time: number, seconds: number): boolean {
    const { once, duration } = timing.clock;
    const direction = Math.sign(seconds) || this.direction;
    // A loop that takes no time has no crossings to put in order, nor has a clock too far on to tell its passes apart.
    if (direction === 0 || (!once && !(Math.abs(time) < 1e14 * duration))) return false;
    this.#timing = timing;
    if (direction !== this.direction) this.#start(time, direction);
    const slack = direction * (time + seconds - this.time) + ROUNDING * duration;
    // The instant between two passes belongs to the later one, so running back has to go beyond it to cross.
    return direction < 0 && this.#slot > timing.geometry.legCount ? slack > 2 * ROUNDING * duration : slack >= 0;
  }

  /** Goes past the next mark, and gives its event. Where two passes meet at one waypoint, only one of them reports it. */
  cross(): CrossingEvent | undefined {
    const { geometry, clock, ends } = this.#timing;
    const pass = this.#pass;
    const slot = this.#slot;
    const stop = this.#mirror(pass, slot);
    const isLast = slot === geometry.legCount;
    const turnsRound = this.direction > 0 ? slot === 0 && pass !== 0 : isLast;
    const echoes = clock.loop === 'pingpong' ? turnsRound : ends === 'joined' && isLast;
    this.#moveTo(pass, slot + this.direction);
    if (slot > geometry.legCount) return { type: 'loop' };
    if (!echoes && !(geometry.waypoints.length === 1 && stop === 1))
      return waypointEvent(geometry, stop, this.#way(pass));
  }

  /** Has the next mark looked for afresh, as after a jump. */
  forget(): void {
    this.direction = 0;
  }

  /** Carries the next mark over to a new timing, in which the waypoints hereabouts have moved by `shift` places. */
  adopt(timing: Timing, shift: number): void {
    if (timing.clock.loop !== this.#timing?.clock.loop) this.forget();
    if (!this.direction) return;
    const stop = this.#mirror(this.#pass, this.#slot) + shift;
    this.#timing = timing;
    const slot = this.#mirror(this.#pass, stop);
    if (slot < 0 || slot > timing.geometry.legCount + 1) this.forget();
    else this.#moveTo(this.#pass, slot);
  }

  /** Finds the first mark beyond `time`. Leaving time 0 crosses the first waypoint. */
  #start(time: number, direction: number): void {
    probe.time = time;
    const { pass } = this.#timing.sample(probe);
    this.direction = direction;
    const isBehind = (slot: number): boolean => {
      this.#moveTo(pass, slot);
      return direction > 0 ? this.time <= time && time !== 0 : this.time < time;
    };
    const behind = lastWhere(isBehind, -1, this.#timing.geometry.legCount);
    this.#moveTo(pass, direction > 0 ? behind + 1 : behind);
  }

  /** The stop in a slot, or the slot of a stop. */
  #mirror(pass: number, index: number): number {
    return this.#timing.clock.isReversed(pass) ? this.#timing.geometry.legCount - index : index;
  }

  /** The way along the path that the marks of a pass are crossed, ±1. */
  #way(pass: number): number {
    return this.#timing.clock.isReversed(pass) ? -this.direction : this.direction;
  }

  /** The slot may be one beyond either end of the pass. */
  #moveTo(from: number, anySlot: number): void {
    const { clock, geometry } = this.#timing;
    const slots = geometry.legCount + 2;
    const pass = from + Math.floor(anySlot / slots);
    const slot = (anySlot + slots) % slots;
    this.#pass = pass;
    this.#slot = slot;
    if (slot < slots - 1) this.time = timeAtStop(this.#timing, pass, this.#mirror(pass, slot), this.#way(pass));
    else if (clock.once) this.time = pass < 0 ? -Infinity : Infinity;
    else this.time = clock.timeFromProgress(pass + 1, clock.isReversed(pass + 1) ? 1 : 0);
  }
}
