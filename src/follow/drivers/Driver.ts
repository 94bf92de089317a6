import type { Shot } from '../../shot/Shot.js';
import type { TimeSample } from '../../shot/TimeSample.js';
import type { FollowSettings } from '../settings.js';

/** What moves a follower's clock. One is in charge at a time, and with none the clock stands still. */
export interface Driver {
  /** The seconds, signed, by which the clock should run on from `now` when `delta` seconds have passed. */
  advance(delta: number, shot: Shot, now: TimeSample, settings: FollowSettings): number;
  /** What the clock will show, some seconds after it shows `time`. `NaN`, or no such method, if that is up to others. */
  foresee?(seconds: number, time: number, settings: FollowSettings): number;
  /** How fast it is moving the clock, in seconds a second. A driver that steers has a velocity instead. */
  rate?(shot: Shot, settings: FollowSettings): number;
  /** Called when an edit has moved the clock to `now` on another shot, and its pass by `passes`. */
  retime?(passes: number, shot: Shot, now: TimeSample): void;
}
