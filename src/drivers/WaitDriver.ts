import { clamp } from '../core/range.js';
import type { TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';
import { accelerate } from './accelerate.js';
import { PlayDriver } from './PlayDriver.js';

/** The clock's rate changes by this much a second, so it takes the last tenth of a second of a path to stop in. */
const RAMP = 5;
/** The most by which it runs fast, to catch up. */
const HURRY = 0.25;
/** It does not hurry within these seconds of the last leg, or a feed that is always late would stop and go. */
const MARGIN = 0.15;

/** Plays a path that is still growing: it waits at the end, and then makes up the time. */
export class WaitDriver extends PlayDriver {
  /** The clock's time and rate. */
  readonly #clock = { position: 0, velocity: 1 };
  /** The seconds that it has lost. */
  #late = 0;

  override advance(delta: number, now: TimeSample, timing: Timing): number {
    const seconds = delta * this.settings.timeScale;
    if (seconds <= 0) return super.advance(delta, now, timing);
    const { geometry, timeline, clock } = timing;
    const lastLeg = geometry.legCount - 1;
    const spare = clock.timeFromEased(0, timeline.departureFrom(lastLeg)) - MARGIN - now.time;
    const wanted = 1 + clamp(Math.min(this.#late, spare) * Math.min(RAMP, 1 / seconds), 0, HURRY);
    this.#clock.position = now.time;
    accelerate(this.#clock, wanted, RAMP, 0, geometry.waypoints.length > 1 ? clock.duration : now.time, seconds);
    const step = this.#clock.position - now.time;
    this.#late = geometry.endOfLeg(lastLeg).time === undefined ? 0 : this.#late + seconds - step;
    return step;
  }

  /** The way ahead has yet to come in. */
  override foresee(): number {
    return Number.NaN;
  }

  override land(cursor: TimeSample, end: number, delta: number): boolean {
    return end < 0 && super.land(cursor, end, delta);
  }

  override rate(): number {
    const timeScale = this.settings.timeScale;
    return timeScale > 0 ? this.#clock.velocity * timeScale : timeScale;
  }
}
