import { clamp } from '../../core/range.js';
import type { Travel } from '../Travel.js';
import { accelerate, type Mover } from './accelerate.js';
import { SteeringDriver } from './SteeringDriver.js';

/** The way ahead is rehearsed in steps as long as the last update, within these seconds. The rest is taken in one. */
const SHORTEST_STEP = 1 / 500;
const LONGEST_STEP = 1 / 20;
const MOST_STEPS = 5000;

const standIn: Mover = { position: 0, velocity: 0 };

/** Moves at a live speed, for `drive`. */
export class SpeedDriver extends SteeringDriver {
  /** The speed to reach, in units a second. Below 0 it runs against the clock. */
  speed = 0;
  /** Whether the last move brought it to rest on an end of the path. Whoever reports that clears it. */
  hasFinished = false;
  /** A scrub may hand over a speed far above the cruise, which the default acceleration would take minutes to shed. */
  readonly #inherited = Math.abs(this.velocity);
  /** The position and velocity after each step rehearsed so far, from now, and what they were rehearsed for. */
  readonly #positions: number[] = [];
  readonly #velocities: number[] = [];
  #steps = 0;
  #stepTime = 1 / 60;
  #rehearsedSpeed = 0;
  #rehearsedTravel: Travel | undefined;

  protected move(seconds: number): void {
    this.#rehearsedTravel = undefined;
    this.#stepTime = clamp(seconds, SHORTEST_STEP, LONGEST_STEP);
    const { position: from, travel } = this;
    this.#step(this, seconds);
    const isOnEnd = this.position === 0 || this.position === travel.lap;
    this.hasFinished = isOnEnd && this.position !== from && travel.shot.clock.loop === 'once';
  }

  /** The speed depends on the place, so there is no closed form. All who ask within one frame share the steps. */
  protected positionAfter(seconds: number): number {
    if (this.#rehearsedTravel !== this.travel || this.#rehearsedSpeed !== this.speed) {
      this.#rehearsedTravel = this.travel;
      this.#rehearsedSpeed = this.speed;
      this.#keep(0, this);
    }
    const steps = Math.min(Math.floor(seconds / this.#stepTime), MOST_STEPS);
    while (this.#steps < steps) this.#keep(this.#steps + 1, this.#rehearse(this.#steps, this.#stepTime));
    return this.#rehearse(steps, seconds - steps * this.#stepTime).position;
  }

  #keep(step: number, { position, velocity }: Mover): void {
    this.#positions[step] = position;
    this.#velocities[step] = velocity;
    this.#steps = step;
  }

  #rehearse(step: number, seconds: number): Mover {
    standIn.position = this.#positions[step];
    standIn.velocity = this.#velocities[step];
    if (seconds > 0) this.#step(standIn, seconds);
    return standIn;
  }

  #step(mover: Mover, seconds: number): void {
    const { travel, speed } = this;
    const { clock, settings } = travel.shot;
    // A part that is slow at the cruise speed need not be slower still at a lower one.
    const size = Math.abs(speed);
    const wanted =
      size < travel.cruise && size > 0
        ? Math.sign(speed) * Math.min(size / Math.abs(travel.slopeAt(mover.position)), travel.cruise)
        : speed;
    const acceleration = settings.acceleration ?? Math.max(travel.acceleration, 2 * this.#inherited);
    accelerate(mover, wanted, acceleration, clock.once ? 0 : -Infinity, clock.once ? travel.lap : Infinity, seconds);
  }
}
