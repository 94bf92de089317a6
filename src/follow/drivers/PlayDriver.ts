import { LARGEST } from '../../input/check.js';
import type { Shot } from '../../shot/Shot.js';
import type { TimeSample } from '../../shot/TimeSample.js';
import type { FollowSettings } from '../settings.js';
import type { Driver } from './Driver.js';

/** Runs the clock as time passes. */
export class PlayDriver implements Driver {
  /** Only a loop that is played backwards goes below time 0. */
  advance(delta: number, { clock }: Shot, now: TimeSample, { timeScale }: FollowSettings): number {
    const floor = delta < 0 || clock.once ? Math.min(-now.time, 0) : -LARGEST;
    return Math.max(floor, Math.min(delta * timeScale, LARGEST));
  }

  foresee(seconds: number, time: number, { timeScale }: FollowSettings): number {
    return time + seconds * timeScale;
  }

  rate(_: Shot, { timeScale }: FollowSettings): number {
    return timeScale;
  }
}
