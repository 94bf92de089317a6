import { clamp } from '../../core/range.js';
import type { Shot } from '../../shot/Shot.js';
import type { TimeSample } from '../../shot/TimeSample.js';
import type { FollowSettings } from '../settings.js';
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

  /** How fast it plays, as a share of the planned pace. */
  get pace(): number {
    return this.#clock.velocity;
  }

  override advance(delta: number, shot: Shot, now: TimeSample, settings: FollowSettings): number {
    const seconds = delta * settings.timeScale;
    if (seconds <= 0) return super.advance(delta, shot, now, settings);
    const { geometry, timeline, clock } = shot;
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

  override rate(_: Shot, { timeScale }: FollowSettings): number {
    return timeScale > 0 ? this.#clock.velocity * timeScale : timeScale;
  }
}
