import type { Object3D } from 'three';
import type { ActualPace, TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';

/** What moves a player's clock. One is in charge at a time, and with none the clock stands still. Only `advance` is required. */
export interface Driver {
  /** Whether this is playing: it goes on after a seek, takes the object back from others, and ends when it finishes. */
  readonly plays?: boolean;
  /** Set if it does not keep to the timeline, but passes holds by. It then has a `velocity` in place of a `rate`. */
  readonly pace?: ActualPace;
  /** The seconds in which it gains or sheds any speed, if `acceleration` does not bind it. */
  readonly rampTime?: number;
  /** How fast its velocity is changing, before `timeScale`. */
  readonly acceleration?: number;

  /** The seconds, signed, by which the clock should run on from the cursor when `delta` seconds have passed. */
  advance(delta: number, cursor: TimeSample, timing: Timing): number;
  /** Called once the clock has run, with ±1 if it is on an end of a single pass. Returns whether to fire `finished`. */
  land?(cursor: TimeSample, end: number, delta: number): boolean;
  /** How fast it is moving the clock, in seconds a second. */
  rate?(timing: Timing): number;
  /** How fast it is moving along the timing's `CruiseAxis`, in units for each real second. */
  velocity?(cursor: TimeSample, timing: Timing): number;
  /** What the clock will show, some seconds after it shows `time`. `NaN`, or no such method, if that is up to others. */
  foresee?(seconds: number, time: number, timing: Timing): number;
  /** The share of a step between two times that is left at a third, if the clock does not run evenly over it. */
  shareLeft?(start: number, time: number, end: number, timing: Timing): number;
  /** Called when an edit has moved the cursor onto another timing, and its pass by `passes`. It may give a successor. */
  retime?(passes: number, cursor: TimeSample, timing: Timing): Driver | undefined;
  /** Called when the object is handed over. It may give a successor. */
  suspend?(cursor: TimeSample): Driver | undefined;
  /** Called when it is no longer in charge. */
  stop?(cursor: TimeSample): void;
}

/** The options that a player and its drivers heed. They are read live. */
export interface PlaySettings {
  timeScale: number;
  smoothing: number;
  acceleration?: number;
  space?: Object3D;
}
