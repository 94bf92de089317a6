import { lerp } from '../core/lerp.js';
import { clamp } from '../core/range.js';
import { decay, decayArea } from '../math/decay.js';
import type { TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';
import type { Driver } from './Driver.js';

/** Fades a driver in, while the motion that it took over fades out. */
export class Crossfade implements Driver {
  readonly rampTime: number;
  protected readonly next: Driver;
  /** How fast the motion that it took over was going. */
  protected readonly handed: number;
  protected elapsed = 0;

  constructor(next: Driver, handed: number, duration: number) {
    this.next = next;
    this.handed = handed;
    this.rampTime = duration;
  }

  /** The share of the motion that is still the old one. It ends at 0. */
  get left(): number {
    return this.rampTime && decay(1, 0, this.elapsed, this.rampTime);
  }

  advance(delta: number, cursor: TimeSample, timing: Timing): number {
    if (delta <= 0) return 0;
    const carried = this.#carried(delta);
    this.elapsed += delta;
    const driven = cursor.time + this.next.advance(delta - carried, cursor, timing);
    return this.carry(driven, carried, timing) - cursor.time;
  }

  rate(timing: Timing): number {
    return lerp(this.next.rate?.(timing) ?? 0, this.handed, this.left);
  }

  foresee(seconds: number, time: number, timing: Timing): number {
    const fading = clamp(this.rampTime - this.elapsed, 0, seconds);
    const carried = this.#carried(fading);
    const driven = this.next.foresee?.(fading - carried, time, timing) ?? Number.NaN;
    return this.next.foresee?.(seconds - fading, this.carry(driven, carried, timing), timing) ?? driven;
  }

  /** Where some seconds of the old motion lead from a time on the clock. */
  protected carry(time: number, seconds: number, _timing: Timing): number {
    return time + this.handed * seconds;
  }

  /** How many of the next seconds belong to the old motion. */
  #carried(seconds: number): number {
    return decayArea(1, 0, this.elapsed + seconds, this.rampTime) - decayArea(1, 0, this.elapsed, this.rampTime);
  }
}

/** The seconds for a fade: `usual`, or fewer if the old velocity and the new would together use up the `room` ahead. */
export function fadeTime(usual: number, room: number, handed: number, next: number): number {
  return handed ? Math.min(usual, (2 * room) / Math.abs(handed + (handed * next > 0 ? next : 0))) : usual;
}
