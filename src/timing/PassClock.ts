import { easings } from '../core/easings.js';
import { clamp } from '../core/range.js';
import { LARGEST } from '../input/check.js';
import { EasingWarp } from './EasingWarp.js';
import type { LoopMode, TimingSettings } from './settings.js';
import type { Timeline } from './Timeline.js';
import type { TimeSample } from './TimeSample.js';

/** Times that differ by this share of a pass are the same but for rounding. */
export const ROUNDING = 1e-12;

/** Maps the clock, which runs on across passes, to the eased time along a timeline. */
export class PassClock {
  readonly loop: LoopMode;
  /** Whether there is only one pass. */
  readonly once: boolean;
  /** Seconds for one pass. */
  readonly duration: number;
  /** The first pass of a ping-pong starts this late. It waits out the half of its first hold that others share. */
  readonly lead: number = 0;
  readonly #seconds: number = 0;
  /** The timeline's seconds for each one on the clock: 1, unless a duration has rescaled the whole pass. */
  readonly rate: number;
  readonly warp: EasingWarp | undefined;

  constructor(timeline: Timeline, duration: number, loop: LoopMode, easing: TimingSettings['easing']) {
    this.loop = loop;
    this.once = loop === 'once' || loop === 'wait';
    this.duration = duration;
    this.#seconds = timeline.seconds;
    this.rate = timeline.seconds / duration || 0;
    if (loop === 'pingpong') this.lead = timeline.departureFrom(0) / this.rate || 0;
    if (easing !== 'linear')
      this.warp = new EasingWarp(typeof easing === 'function' ? easing : easings[easing], timeline);
  }

  /** The nearest time that the clock can show. */
  limit(time: number): number {
    return this.once ? clamp(time, 0, this.duration) : clamp(time, -LARGEST, LARGEST);
  }

  /** Whether a pass runs from the path's end to its start. */
  isReversed(pass: number): boolean {
    return this.loop === 'pingpong' && pass % 2 !== 0;
  }

  /** Sets the sample's pass, progress and eased time from its time. */
  sample(sample: TimeSample): void {
    const duration = this.duration;
    const time = sample.time >= 0 && sample.time < this.lead ? 0 : sample.time - this.lead;
    if (this.once) sample.pass = 0;
    else if (!(time >= sample.pass * duration && time < (sample.pass + 1) * duration)) sample.pass = this.#passAt(time);
    const into = Math.max(0, Math.min(time - sample.pass * duration, duration));
    const along = this.isReversed(sample.pass) ? duration - into : into;
    sample.progress = along / duration || 0;
    sample.easedTime = along < duration ? along * this.rate : this.#seconds;
    if (this.warp) sample.easedTime = this.warp.ease(sample.easedTime);
  }

  /** The progress at an eased time: the inverse of `sample`. */
  progressFromEased(easedTime: number): number {
    return (this.warp ? this.warp.undo(easedTime) : easedTime) / this.#seconds || 0;
  }

  timeFromEased(pass: number, easedTime: number): number {
    return this.timeFromProgress(pass, this.progressFromEased(easedTime));
  }

  timeFromProgress(pass: number, progress: number): number {
    // The very end of a pass already belongs to the next one. Stopping short by more than rounding stays in this one.
    const latest = this.once ? 1 : 1 - 4 * ROUNDING - 1e-15 * Math.abs(pass);
    const passes = pass + Math.min(this.isReversed(pass) ? 1 - progress : progress, latest);
    return passes && this.lead + passes * this.duration;
  }

  #passAt(time: number): number {
    const duration = this.duration;
    const pass = Math.floor(time / duration);
    // The division can round across the start of a pass.
    return duration === 0 ? 0 : time < pass * duration ? pass - 1 : time < (pass + 1) * duration ? pass : pass + 1;
  }
}
