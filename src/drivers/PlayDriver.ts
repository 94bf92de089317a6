import { LARGEST } from '../input/check.js';
import type { Driver, PlaySettings } from '../play/Driver.js';
import type { TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';

/** Runs the clock as time passes. */
export class PlayDriver implements Driver {
  readonly plays = true;
  protected readonly settings: PlaySettings;

  constructor(settings: PlaySettings) {
    this.settings = settings;
  }

  /** Only a loop that is played backwards goes below time 0. */
  advance(delta: number, cursor: TimeSample, { clock }: Timing): number {
    const floor = delta < 0 || clock.once ? Math.min(-cursor.time, 0) : -LARGEST;
    return Math.max(floor, Math.min(delta * this.settings.timeScale, LARGEST));
  }

  /** A negative delta is a hiccup of the timer, and does not finish a follower that is at its start. */
  land(_cursor: TimeSample, end: number, delta: number): boolean {
    return end * delta * this.settings.timeScale > 0 && (end > 0 || delta > 0);
  }

  rate(): number {
    return this.settings.timeScale;
  }

  foresee(seconds: number, time: number): number {
    return time + seconds * this.settings.timeScale;
  }
}
