import { lerp } from '../core/lerp.js';
import { clamp } from '../core/range.js';
import { plannedSpeed } from './speeds.js';
import { TimeSample } from './TimeSample.js';
import { Timing } from './Timing.js';

/** The seconds over which a velocity is measured. */
export const INSTANT = 1e-5;

const probe = /* @__PURE__ */ new TimeSample();
const axes = /* @__PURE__ */ new WeakMap<Timing, CruiseAxis>();

/**
 * The axis that steering moves along. It is distance, but for where the shot has to slow down or to turn on the spot:
 * those parts count for as far as it would cruise meanwhile. Holds and times count for nothing. So a smooth change
 * of position on it is a smooth move. Like the clock, it runs on across passes.
 */
export class CruiseAxis {
  readonly timing: Timing;
  /** Units a second. */
  readonly cruise: number;
  /** The span of one pass. */
  readonly lap: number;
  /** The same path with no waits. A position is its time, multiplied by the cruise speed. */
  readonly #steady: Timing;

  private constructor(timing: Timing) {
    const { geometry, settings, timeline } = timing;
    this.timing = timing;
    this.cruise = timing.speed || 1;
    this.#steady = new Timing(
      geometry,
      { ...settings, speed: this.cruise, easing: 'linear' },
      { ...timeline.stretches.limits, neverWaits: true },
    );
    this.lap = this.cruise * this.#steady.clock.duration;
  }

  /** It is made when a timing is first steered. */
  static of(timing: Timing): CruiseAxis {
    return axes.get(timing) ?? (axes.set(timing, new CruiseAxis(timing)).get(timing) as CruiseAxis);
  }

  /** The position at a time on the clock. */
  at(time: number): number {
    return this.cruise * carry(time, this.timing, this.#steady);
  }

  /** The inverse of `at`. Position 0 is time 0, which is before any wait or cut there. */
  timeAt(position: number): number {
    // Dividing by the lap makes the end exact, and all that happens there.
    return position && carry((position / this.lap || 0) * this.#steady.clock.duration, this.#steady, this.timing);
  }

  /** The position of a stop. With a fraction, it is that share of the way to the next. */
  atStop(pass: number, stop: number): number {
    const steady = this.#steady;
    return (
      this.cruise *
      steady.clock.timeFromEased(
        pass,
        lerp(steady.easedTimeAt(Math.floor(stop), 1), steady.easedTimeAt(Math.ceil(stop), 1), stop % 1),
      )
    );
  }

  /** The time on the clock that lies a length along the axis from another. */
  shift(time: number, length: number): number {
    return length ? this.timeAt(this.at(time) + length) : time;
  }

  /** The distance that one unit covers at a position, from 0 to 1. */
  slopeAt(position: number): number {
    probe.time = position / this.cruise;
    return plannedSpeed(this.#steady, this.#steady.sample(probe)) / this.cruise;
  }

  /** How far it is from a position to the end that lies in a direction, if there is no smooth way on from there. */
  room(position: number, direction: number): number {
    return this.cruise * this.#steady.room(position / this.cruise, direction);
  }
}

/** When one timing is where another is at a time. */
function carry(time: number, from: Timing, to: Timing): number {
  const { geometry, timeline, clock } = to;
  probe.time = time;
  from.timeline.sampleLeg(from.sample(probe));
  const { distance, pass, leg, share } = probe;
  const legStarts = geometry.spline.legStarts;
  // Inside a leg, the distance alone tells the place.
  if (distance > legStarts[leg] && distance < legStarts[leg + 1])
    return clock.timeFromEased(pass, timeline.timeAt(distance));
  const start = timeline.departureFrom(leg);
  const end = to.easedTimeAt(leg + 1, 1);
  return clock.timeFromEased(
    pass,
    geometry.legLength(leg) > 0 ? clamp(timeline.timeAt(distance), start, end) : lerp(start, end, share),
  );
}
