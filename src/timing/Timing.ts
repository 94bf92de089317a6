import { wrap } from '../core/range.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { choosePace } from './choosePace.js';
import { AFTER_CUT } from './cutInstants.js';
import { PassClock } from './PassClock.js';
import { type LegLimits, Stretches } from './Stretches.js';
import type { TimingSettings } from './settings.js';
import type { Ends, Timeline } from './Timeline.js';
import type { TimeSample } from './TimeSample.js';

/** When a shot is where: the distance along a geometry at every time on the clock. It never changes. */
export class Timing {
  readonly geometry: PathGeometry;
  readonly settings: TimingSettings;
  readonly ends: Ends;
  readonly timeline: Timeline;
  readonly clock: PassClock;
  /** The cruise speed, or the mean speed if no leg cruises at the follower's. */
  readonly speed: number;
  /** Whether the motion runs on from one pass into the next, with no stop and no jump. */
  readonly #isEndless: boolean;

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
    this.#isEndless = this.ends === 'joined' || loop === 'pingpong';
  }

  /** Fills in a sample's pass, progress, eased time and distance from its time. */
  sample(sample: TimeSample): TimeSample {
    const timeline = this.timeline;
    this.clock.sample(sample);
    sample.distance = timeline.segmentAt(sample.easedTime).distanceAt(sample.easedTime);
    // A frame that falls on a cut shows what follows it, at the start too.
    if (sample.easedTime < timeline.times[0] / 2) sample.easedTime = timeline.opening;
    return sample;
  }

  /** When a stop is reached along the timeline, going one way. */
  easedTimeAt(stop: number, way: number): number {
    const { geometry, timeline } = this;
    const time = way > 0 ? timeline.arrivalAt(stop) : timeline.departureFrom(stop);
    return stop && geometry.stop(stop).cut ? time + AFTER_CUT * timeline.seconds : time;
  }

  /** A number for the take that a sample is in, which changes just when the motion jumps. The sample needs its leg. */
  takeAt({ leg, share, pass }: TimeSample): number {
    const geometry = this.geometry;
    const passes = this.clock.loop === 'pingpong' ? 0 : pass;
    return geometry.takeStart(leg + Math.floor(share)) + passes * (geometry.legCount + (this.#isEndless ? 0 : 1));
  }

  /** The seconds from a time to the end that lies in a direction, if there is no smooth way on from there. */
  room(time: number, direction: number): number {
    const { once, duration } = this.clock;
    const into = once ? time : wrap(time, duration) || 0;
    return this.#isEndless ? Infinity : Math.max(direction > 0 ? duration - into : into, 0);
  }
}
