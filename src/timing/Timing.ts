import { clamp, wrap } from '../core/range.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { choosePace } from './choosePace.js';
import { PassClock, ROUNDING } from './PassClock.js';
import { type LegLimits, Stretches } from './Stretches.js';
import type { TimingSettings } from './settings.js';
import type { Ends, Timeline } from './Timeline.js';
import type { TimeSample } from './TimeSample.js';

/**
 * How far from a cut the waypoints on either side are put, in multiples of `ROUNDING`, so that each shows its own side.
 * A clock reaches any mark within one such step, so the first has to be further off than that.
 */
const BEFORE_CUT = -4;
const AFTER_CUT = 0.01;

/** When a shot is where: the distance along a geometry at every time on the clock. It never changes. */
export class Timing {
  readonly geometry: PathGeometry;
  readonly settings: TimingSettings;
  readonly ends: Ends;
  readonly timeline: Timeline;
  readonly clock: PassClock;
  /** The cruise speed, or the mean speed if no leg cruises at the follower's. */
  readonly speed: number;
  /** Whether the holds and timed legs left nothing of the duration that was asked for, so that the pass has grown. */
  readonly isOverbooked: boolean;

  constructor(geometry: PathGeometry, settings: TimingSettings, limits: LegLimits) {
    const closed = geometry.closed;
    const { acceleration, easing, loop = closed ? 'repeat' : 'once' } = settings;
    // Whoever steers, or feeds the path, brakes for its ends.
    const brakes = acceleration && loop !== 'wait' && !limits.neverWaits;
    const rests = (loop === 'pingpong' || brakes) && acceleration !== Infinity;
    this.ends = closed && loop === 'repeat' ? 'joined' : rests ? 'rest' : 'free';
    const paced = choosePace(new Stretches(geometry, settings, limits), this.ends, settings);
    this.geometry = geometry;
    this.settings = settings;
    this.timeline = paced.timeline;
    this.clock = new PassClock(paced.timeline, paced.duration, loop, easing);
    this.speed = paced.speed;
    this.isOverbooked = paced.isOverbooked;
  }

  /** Whether the motion runs on from one pass into the next, with no stop and no jump. */
  get isEndless(): boolean {
    return this.ends === 'joined' || this.clock.loop === 'pingpong';
  }

  /** Fills in a sample's pass, progress, eased time and distance from its time. */
  sample(sample: TimeSample): TimeSample {
    this.clock.sample(sample);
    sample.distance = this.timeline.segmentAt(sample.easedTime).distanceAt(sample.easedTime);
    return sample;
  }

  /** When a stop is reached along the timeline, going one way: an instant early before a cut, and late after one. The start stays at 0. */
  easedTimeAt(stop: number, way: number): number {
    const { geometry, timeline } = this;
    const time = way > 0 ? timeline.arrivalAt(stop) : timeline.departureFrom(stop);
    const jumps = stop < geometry.legCount && !geometry.joins(stop) && timeline.arrivalAt(stop + 1) === time;
    const margin = jumps ? BEFORE_CUT : stop && geometry.stop(stop).cut ? AFTER_CUT : 0;
    return clamp(time + margin * ROUNDING * timeline.seconds, 0, timeline.seconds);
  }

  /** A number for the take that a sample is in, which changes just when the motion jumps. The sample needs its leg. */
  takeAt({ leg, share, pass }: TimeSample): number {
    const { geometry, isEndless } = this;
    const passes = this.clock.loop === 'pingpong' ? 0 : pass;
    return geometry.takeStart(leg + Math.floor(share)) + passes * (geometry.legCount + (isEndless ? 0 : 1));
  }

  /** The seconds from a time to the end that lies in a direction, if there is no smooth way on from there. */
  room(time: number, direction: number): number {
    const { once, duration } = this.clock;
    const into = once ? time : wrap(time, duration) || 0;
    return this.isEndless ? Infinity : Math.max(direction > 0 ? duration - into : into, 0);
  }
}
