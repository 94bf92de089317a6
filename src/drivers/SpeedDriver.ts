import { clamp } from '../core/range.js';
import type { Driver } from '../play/Driver.js';
import { RAMP_SECONDS } from '../timing/Stretch.js';
import type { TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';
import { accelerate, type Mover } from './accelerate.js';
import { SteeringDriver } from './SteeringDriver.js';

/** The way ahead is rehearsed in steps as long as the last update, within these seconds. The rest is taken in one. */
const SHORTEST_STEP = 1 / 500;
const LONGEST_STEP = 1 / 20;
const MOST_STEPS = 5000;

const standIn: Mover = { position: 0, velocity: 0 };

/** Moves at a live speed, for `drive`. */
export class SpeedDriver extends SteeringDriver {
  #goal = 0;
  /** Whether the last move brought it to rest on an end of the path. */
  #hasFinished = false;
  /** The default acceleration sheds any speed that it is handed in half a second. */
  readonly #handed = Math.abs(this.mover.velocity);
  /** Where each step ahead leads, as far as `#steps` of them have been rehearsed for the present goal and axis. */
  readonly #rehearsed: Mover[] = [this.mover];
  #steps = 0;
  #stepTime = 1 / 60;

  /** Sets the speed to reach, in units a second. Below 0 it runs against the clock. */
  aim(speed: number): void {
    this.#goal = speed;
    this.#steps = 0;
    this.allowFor(Math.abs(speed));
  }

  override retime(passes: number, cursor: TimeSample, timing: Timing): Driver | undefined {
    this.#steps = 0;
    return super.retime(passes, cursor, timing);
  }

  land(): boolean {
    const hasFinished = this.#hasFinished;
    this.#hasFinished = false;
    return hasFinished;
  }

  protected move(seconds: number): void {
    const { mover, axis } = this;
    const from = mover.position;
    this.#steps = 0;
    this.#stepTime = clamp(seconds, SHORTEST_STEP, LONGEST_STEP);
    this.#step(mover, seconds);
    const isOnEnd = mover.position === 0 || mover.position === axis.lap;
    this.#hasFinished = isOnEnd && mover.position !== from && axis.timing.clock.loop === 'once';
  }

  /** The speed depends on the place, so there is no closed form. All who ask within one frame share the steps. */
  protected positionAfter(seconds: number): number {
    const rehearsed = this.#rehearsed;
    const steps = Math.min(Math.floor(seconds / this.#stepTime), MOST_STEPS);
    for (; this.#steps < steps; this.#steps++) {
      rehearsed[this.#steps + 1] ??= { ...this.mover };
      this.#step(Object.assign(rehearsed[this.#steps + 1], rehearsed[this.#steps]), this.#stepTime);
    }
    this.#step(Object.assign(standIn, rehearsed[steps]), seconds - steps * this.#stepTime);
    return standIn.position;
  }

  #step(mover: Mover, seconds: number): void {
    if (!(seconds > 0)) return;
    const axis = this.axis;
    const speed = this.#goal;
    const { clock, settings } = axis.timing;
    // A part that is slow at the cruise speed need not be slower still at a lower one.
    const size = Math.abs(speed);
    const wanted =
      size < axis.cruise && size > 0
        ? Math.sign(speed) * Math.min(size / Math.abs(axis.slopeAt(mover.position)), axis.cruise)
        : speed;
    const acceleration = settings.acceleration ?? Math.max(axis.cruise, this.#handed) / RAMP_SECONDS;
    accelerate(mover, wanted, acceleration, clock.once ? 0 : -Infinity, clock.once ? axis.lap : Infinity, seconds);
  }
}
