import type { Timeline } from './Timeline.js';
import type { TimeSample } from './TimeSample.js';
import type { Timing } from './Timing.js';

/** The speed at an eased time, in units for each eased second. */
export function easedSpeed(timeline: Timeline, time: number): number {
  const { start, end, speed, square, cube } = timeline.segmentAt(time);
  const past = Math.min(time, end) - start;
  return speed + past * (2 * square + 3 * past * cube);
}

/** The planned speed at a sampled time, in units a second. */
export function plannedSpeed({ timeline, clock }: Timing, { easedTime, progress }: TimeSample): number {
  const { warp, rate } = clock;
  const early = Math.max(progress - 1e-4, 0) * timeline.seconds;
  const late = Math.min(progress + 1e-4, 1) * timeline.seconds;
  const easing = warp ? Math.abs(warp.ease(late) - warp.ease(early)) / (late - early) || 0 : 1;
  return easedSpeed(timeline, easedTime) * rate * easing;
}
