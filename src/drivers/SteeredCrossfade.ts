import { lerp } from '../core/lerp.js';
import type { Inertia } from '../modifiers/Inertia.js';
import { Crossfade, fadeTime } from '../play/Crossfade.js';
import type { Driver } from '../play/Driver.js';
import { CruiseAxis } from '../timing/CruiseAxis.js';
import { plannedSpeed } from '../timing/speeds.js';
import type { ActualPace, TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';
import { shareLeft, velocityOf } from './SteeringDriver.js';

/** The fade out of steering. That passes holds by, so its motion is carried on along the `CruiseAxis`. */
export class SteeredCrossfade extends Crossfade {
  readonly pace: ActualPace;
  readonly shareLeft = shareLeft;
  readonly #inertia: Inertia;
  /** The speed that it was leaning for. */
  readonly #handedSpeed: number;
  #plannedSpeed: number;

  constructor(next: Driver, velocity: number, usual: number, cursor: TimeSample, timing: Timing, inertia: Inertia) {
    const axis = CruiseAxis.of(timing);
    const own = Math.max(Math.abs(velocityOf(next, cursor, timing)), axis.cruise) * Math.sign(next.rate?.(timing) ?? 0);
    super(next, velocity, fadeTime(usual, axis.room(axis.at(cursor.time), velocity), velocity, own));
    const { speed, speedFactor } = cursor.pace as ActualPace;
    this.pace = { speed: () => lerp(this.#plannedSpeed, this.#handedSpeed, this.left), speedFactor };
    this.#inertia = inertia;
    this.#handedSpeed = this.#plannedSpeed = speed();
  }

  override advance(delta: number, cursor: TimeSample, timing: Timing): number {
    const step = super.advance(delta, cursor, timing);
    this.#plannedSpeed = plannedSpeed(timing, cursor);
    return this.#inertia.passStops(step, delta, timing);
  }

  velocity(cursor: TimeSample, timing: Timing): number {
    return lerp(velocityOf(this.next, cursor, timing), this.handed, this.left);
  }

  protected override carry(time: number, seconds: number, timing: Timing): number {
    return CruiseAxis.of(timing).shift(time, this.handed * seconds);
  }
}
