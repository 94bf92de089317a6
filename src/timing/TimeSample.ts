import type { Vector3 } from 'three';
import { PathSample } from '../path/PathSample.js';

/** How the path is really being travelled, when that is not as the timeline has it. Holds are then passed by. */
export interface ActualPace {
  /** Units a second, before `timeScale`. Only banking asks for it. */
  speed(): number;
  /** Bends are eased for this many times the planned speeds. It is a power of two. */
  speedFactor: number;
}

/** One instant of a shot. Set `time`, and let the shot fill in the rest. */
export class TimeSample {
  /** Seconds on the clock, which runs on across passes. */
  time = 0;
  /** Whole passes before this one. */
  pass = 0;
  /** The share of one pass's time, counted from the path's start whichever way the pass runs. */
  progress = 0;
  /** Seconds along the timeline, once easing has warped them. */
  easedTime = 0;
  distance = 0;
  /** The leg being travelled or about to be, and the share of it that has gone: in time, or as its keys are spaced. */
  leg = 0;
  share = 0;
  pace: ActualPace | undefined;
  /** Where on the path the shot has put the object. */
  readonly place = new PathSample();
  /** The point that a keyed view kept to, if it did, in a vector that the next sample of any shot overwrites. */
  subject: Vector3 | undefined;
}
