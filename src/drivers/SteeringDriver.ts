import { clamp } from '../core/range.js';
import { decay, decayRate } from '../math/decay.js';
import type { Inertia } from '../modifiers/Inertia.js';
import type { Driver } from '../play/Driver.js';
import type { Player } from '../play/Player.js';
import type { Shot } from '../play/Shot.js';
import { CruiseAxis, INSTANT } from '../timing/CruiseAxis.js';
import type { ActualPace, TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';
import type { Mover } from './accelerate.js';

/** Bends are as wide as they get long before this. */
const MOST_SPEED_FACTOR = 1024;

/** How fast a driver is moving along its timing's `CruiseAxis`, in units for each real second. */
export function velocityOf(driver: Driver | undefined, cursor: TimeSample, timing: Timing): number {
  if (driver?.velocity) return driver.velocity(cursor, timing);
  const axis = CruiseAxis.of(timing);
  return (axis.at(cursor.time + INSTANT * (driver?.rate?.(timing) ?? 0)) - axis.at(cursor.time)) / INSTANT;
}

/** The share of the way along that axis, between two times, that is left at a third. */
export function shareLeft(start: number, time: number, end: number, timing: Timing): number {
  const [from, at, to] = [start, time, end].map((each) => CruiseAxis.of(timing).at(each));
  return clamp((to - at) / (to - from), 0, 1);
}

/** A driver that moves along a `CruiseAxis`, and so passes holds by. The clock is put wherever it gets to. */
export abstract class SteeringDriver implements Driver {
  readonly pace: ActualPace;
  readonly shareLeft = shareLeft;
  protected readonly player: Player;
  protected readonly inertia: Inertia;
  protected axis: CruiseAxis;
  /** Its own motion, before `timeScale`. */
  protected readonly mover: Mover;
  /** Speed above the cruise that was gained in a moment is shed in one, on top of its own motion. */
  readonly #excess: number = 0;
  readonly #shedTime: number;
  #elapsed = 0;

  /** It goes on from how the player is moving, which must have a shot. Any excess is shed within `longest` seconds. */
  constructor(player: Player, inertia: Inertia, longest = Infinity) {
    const { cursor, shot } = player.playhead;
    const { timing } = shot as Shot;
    const { timeScale, acceleration } = player.settings;
    const last = player.runner;
    const axis = CruiseAxis.of(timing);
    const position = axis.at(cursor.time);
    const velocity = (player.hasMoved && timeScale && velocityOf(last, cursor, timing) / Math.abs(timeScale)) || 0;
    const excess = velocity - clamp(velocity, -axis.cruise, axis.cruise);
    const rampTime = Math.min(last?.rampTime ?? Infinity, player.driver?.rampTime ?? Infinity) * Math.abs(timeScale);
    const roomTime = Math.min(
      (1.5 * axis.room(position, excess)) / Math.abs(excess),
      (2 * Math.abs(excess)) / (acceleration ?? 0),
    );
    this.#shedTime = excess && rampTime < Infinity ? Math.min(rampTime, longest, roomTime) : 0;
    if (this.#shedTime) this.#excess = excess;
    this.player = player;
    this.inertia = inertia;
    this.axis = axis;
    this.mover = { position: position - this.#lagAfter(0), velocity: velocity - this.#excess };
    this.pace = {
      speed: () => Math.abs(this.mover.velocity * this.axis.slopeAt(this.mover.position)),
      speedFactor: cursor.pace?.speedFactor ?? 1,
    };
  }

  get rampTime(): number | undefined {
    return this.isShedding ? this.#shedTime - this.#elapsed : undefined;
  }

  protected get isShedding(): boolean {
    return this.#elapsed < this.#shedTime;
  }

  advance(delta: number, cursor: TimeSample, timing: Timing): number {
    const from = this.#position;
    const seconds = delta * Math.abs(this.player.settings.timeScale);
    if (!(seconds > 0)) return 0;
    this.#elapsed += seconds;
    this.move(seconds);
    const to = this.#position;
    const step = to === from ? 0 : this.axis.timeAt(to) - cursor.time;
    // Rounding must not turn the clock round, or a waypoint would fire twice.
    return step * (to - from) > 0 ? this.inertia.passStops(step, delta, timing) : 0;
  }

  velocity(): number {
    const shedding = decayRate(this.#lag, this.#excess, this.#elapsed, this.#shedTime);
    return (this.mover.velocity + shedding) * Math.abs(this.player.settings.timeScale);
  }

  foresee(realSeconds: number, time: number): number {
    const seconds = realSeconds * Math.abs(this.player.settings.timeScale);
    const position = this.positionAfter(seconds) + this.#lagAfter(seconds);
    return position === this.#position ? time : this.axis.timeAt(position);
  }

  retime(_passes: number, cursor: TimeSample, timing: Timing): Driver | undefined {
    this.axis = CruiseAxis.of(timing);
    this.mover.position = this.axis.at(cursor.time) - this.#lagAfter(0);
    return undefined;
  }

  /** Eases the bends for a speed that it will reach, if they are not eased for that already. */
  allowFor(speed: number): void {
    const factor = Math.min(2 ** Math.round(Math.log2(speed / this.axis.timing.speed)), MOST_SPEED_FACTOR);
    if (factor > this.pace.speedFactor) this.easeBends(factor);
  }

  protected easeBends(factor: number): void {
    this.inertia.bridge(() => {
      this.pace.speedFactor = factor;
    });
  }

  /** Takes the mover on by some seconds. */
  protected abstract move(seconds: number): void;

  /** The position that `move` will lead to in some seconds. */
  protected abstract positionAfter(seconds: number): number;

  get #position(): number {
    return this.mover.position + this.#lagAfter(0);
  }

  /** Its own motion starts from where the excess will have led, so at first the object lags that by this much. */
  get #lag(): number {
    return (-this.#excess * this.#shedTime) / 3;
  }

  #lagAfter(seconds: number): number {
    return this.#shedTime && decay(this.#lag, this.#excess, this.#elapsed + seconds, this.#shedTime);
  }
}
