/** One instant of a follower's clock. Set `time`, and let a `Timeline` fill in the rest. */
export class Moment {
  /** Seconds on the clock, which runs on across passes. */
  time = 0;
  /** Whole passes before this one. */
  pass = 0;
  /** The share of one pass's time, counted from the path's start whichever way the pass runs. */
  progress = 0;
  /** Seconds into the pass once easing has warped it: the time that holds and waypoints are planned in. */
  planned = 0;
  distance = 0;
  /** Units for each planned second. */
  speed = 0;
  /** The leg being travelled or about to be, and the share of it that has gone: by distance, or if timed by time. */
  leg = 0;
  share = 0;
}
