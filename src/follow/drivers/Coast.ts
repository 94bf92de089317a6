import { smoothstep } from '../../core/easings.js';
import type { Shot } from '../../shot/Shot.js';
import type { TimeSample } from '../../shot/TimeSample.js';
import type { FollowSettings } from '../settings.js';
import { Travel } from '../Travel.js';
import type { Driver } from './Driver.js';
import { rampedTime } from './Trip.js';

/** Fades in a driver that knows only the clock, while the velocity that it took over fades out. */
export class Coast {
  /** In `Travel`. */
  readonly velocity: number;
  readonly #duration: number;
  #elapsed = 0;

  constructor(velocity: number, duration: number) {
    this.velocity = velocity;
    this.#duration = duration;
  }

  /** The driver's share of the motion, which ends at 1. */
  get share(): number {
    return this.#elapsed < this.#duration ? smoothstep(this.#elapsed / this.#duration) : 1;
  }

  /** Stands in for the driver's own `advance`. */
  advance(driver: Driver, delta: number, shot: Shot, now: TimeSample, settings: FollowSettings): number {
    if (delta <= 0) return 0;
    const before = rampedTime(this.#elapsed, this.#duration);
    this.#elapsed += delta;
    const driven = rampedTime(this.#elapsed, this.#duration) - before;
    const step = driver.advance(driven, shot, now, settings);
    if (!this.velocity) return step;
    const travel = Travel.of(shot);
    return travel.timeAt(travel.at(now.time + step) + this.velocity * (delta - driven)) - now.time;
  }

  /** Stands in for the driver's own `foresee`. */
  foresee(driver: Driver, seconds: number, shot: Shot, time: number, settings: FollowSettings): number {
    if (!driver.foresee) return Number.NaN;
    const fading = Math.max(Math.min(seconds, this.#duration - this.#elapsed), 0);
    const driven = rampedTime(this.#elapsed + fading, this.#duration) - rampedTime(this.#elapsed, this.#duration);
    const travel = Travel.of(shot);
    const played = driver.foresee(driven, time, settings);
    if (Number.isNaN(played)) return played;
    const faded = this.velocity ? travel.timeAt(travel.at(played) + this.velocity * (fading - driven)) : played;
    return driver.foresee(seconds - fading, faded, settings);
  }
}
