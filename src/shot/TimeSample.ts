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
}
