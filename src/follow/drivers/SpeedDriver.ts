import { accelerate } from './accelerate.js';
import { SteeringDriver } from './SteeringDriver.js';

/** Moves at a live speed, for `drive`. */
export class SpeedDriver extends SteeringDriver {
  /** The speed to reach, in units a second. Below 0 it runs against the clock. */
  speed = 0;
  /** A scrub may hand over a speed far above the cruise, which the default acceleration would take minutes to shed. */
  readonly #inherited = Math.abs(this.velocity);

  protected move(seconds: number): void {
    const { travel, speed } = this;
    const { clock, settings } = travel.shot;
    // A part that is slow at the cruise speed need not be slower still at a lower one.
    const size = Math.abs(speed);
    const wanted =
      size < travel.cruise && size > 0
        ? Math.sign(speed) * Math.min(size / Math.abs(travel.slopeAt(this.position)), travel.cruise)
        : speed;
    const acceleration = settings.acceleration ?? Math.max(travel.acceleration, 2 * this.#inherited);
    accelerate(this, wanted, acceleration, clock.once ? 0 : -Infinity, clock.once ? travel.lap : Infinity, seconds);
  }
}
