import { type Easing, easings } from '../../core/easings.js';
import { lerp } from '../../core/lerp.js';
import { clamp } from '../../core/range.js';
import { badNumber, LARGEST } from '../../input/check.js';
import { Ruler } from '../../math/Ruler.js';
import { solveRising } from '../../math/solve.js';
import type { Course } from '../../path/Course.js';
import type { FollowSettings, LoopMode } from '../settings.js';
import { choosePace } from './choosePace.js';
import { Moment } from './Moment.js';
import { cruises, Pacer } from './Pacer.js';
import { type Segment, SpeedProfile } from './SpeedProfile.js';
import { type LegSpacing, spaceKeys } from './spaceKeys.js';
import { cutStretches } from './stretches.js';

/** Times that differ by this share of a pass are the same but for rounding. */
export const ROUNDING = 1e-12;

const probe = /* @__PURE__ */ new Moment();

/** Maps the clock to a place on a path. Planned once for each edit, and then only sampled. */
export class Timeline {
  readonly loop: LoopMode;
  /** Whether there is only one pass. */
  readonly once: boolean;
  /** Seconds for one pass. */
  readonly duration: number = 0;
  /** The cruise speed, or the mean speed if no leg cruises at the follower's. */
  readonly speed: number;
  readonly profile: SpeedProfile;
  /** The planned time at which each waypoint is reached, and at which it is left. */
  readonly arrivals: Float64Array;
  readonly departures: Float64Array;
  /** The waypoints' spacing, for whatever blends between them. */
  readonly spacing: LegSpacing;
  readonly #legs: Ruler;
  /** The distance of each waypoint. */
  readonly #starts: Float64Array;
  readonly #lastArrival: number = 0;
  readonly #easing: Easing | undefined;

  /** `turnSeconds` is the least time that each leg's keyed turn should take. */
  constructor(course: Course, settings: FollowSettings, turnSeconds: Float64Array) {
    const { closed, length, legCount, arcs } = course.spline;
    const { speed, duration, acceleration, easing } = settings;
    this.loop = settings.loop ?? (closed ? 'repeat' : 'once');
    this.once = this.loop === 'once';
    this.#easing = typeof easing === 'function' ? easing : easing === 'linear' ? undefined : easings[easing];

    // A path that neither moves nor turns still fills its time, as a fixed pose.
    const idle = length === 0 && speed === undefined && turnSeconds.every((seconds) => !seconds);
    const stretches = cutStretches(course, idle ? turnSeconds.map(() => 1) : turnSeconds, settings.lateralAcceleration);
    const rests = this.loop === 'pingpong' || acceleration !== undefined;
    const ends = closed && this.loop === 'repeat' ? 'joined' : rests && acceleration !== Infinity ? 'rest' : 'free';
    const pacer = new Pacer(stretches, ends, acceleration);
    if (speed === undefined) choosePace(pacer, stretches, duration);
    else pacer.speed = speed;

    const segments: Segment[] = [];
    if (stretches.length > 0) pacer.plan(segments);
    else segments.push({ seconds: 0, to: 0, startSpeed: 0, endSpeed: 0 });
    const total = segments.reduce((sum, segment) => sum + segment.seconds, 0);
    this.duration = duration ?? total;
    this.profile = new SpeedProfile(segments, this.duration);
    const cruising = stretches.some((stretch) => cruises(stretch) && !stretch.ownSpeed);
    this.speed = speed ?? (cruising ? pacer.speed * pacer.haste : length / this.duration || 0);

    // Time spent standing still: on the leg that arrives at each waypoint, and then at the waypoint itself.
    this.arrivals = new Float64Array(legCount + 1);
    this.departures = new Float64Array(legCount + 1);
    stretches.forEach(({ from, to, waypoint, holds }, i) => {
      if (from === to) (holds ? this.departures : this.arrivals)[waypoint] = pacer.seconds[i] * (this.duration / total);
    });
    this.#addUpTimes(arcs.legStarts);
    this.#legs = new Ruler(this.arrivals);
    this.#lastArrival = this.arrivals[legCount];

    this.#starts = arcs.legStarts;
    this.spacing = spaceKeys(this, course.spline, stretches, ends === 'rest');
  }

  /** The speed at a planned time, in units for each planned second. */
  speedAt(planned: number): number {
    probe.planned = planned;
    this.profile.sampleSpeed(probe);
    return probe.speed;
  }

  /** The nearest time that the clock can show. */
  limit(time: number): number {
    return this.once ? clamp(time, 0, this.duration) : clamp(time, -LARGEST, LARGEST);
  }

  /** Whether a pass runs from the path's end to its start. */
  isReversed(pass: number): boolean {
    return this.loop === 'pingpong' && pass % 2 !== 0;
  }

  /** Sets the moment's pass, progress, planned time and distance from its time. */
  sample(moment: Moment): void {
    const { duration } = this;
    const { time } = moment;
    // The moment's last pass is usually still right, and on that guess the processor can run ahead.
    if (this.once) moment.pass = 0;
    else if (!(time >= moment.pass * duration && time < (moment.pass + 1) * duration)) this.#findPass(moment);
    const into = Math.max(0, Math.min(time - moment.pass * duration, duration));
    moment.planned = this.loop === 'pingpong' && moment.pass % 2 !== 0 ? duration - into : into;
    moment.progress = moment.planned / duration || 0;
    if (this.#easing) this.#ease(moment, this.#easing);
    this.profile.sample(moment);
  }

  /** Sets a sampled moment's leg and share. */
  sampleLeg(moment: Moment): void {
    const { arrivals, departures } = this;
    const planned = Math.min(moment.planned, this.#lastArrival);
    this.#legs.sought = planned;
    const leg = this.#legs.find();
    moment.leg = leg;
    const starts = this.#starts;
    if (this.spacing.byDistance[leg]) {
      moment.share = Math.max(0, Math.min((moment.distance - starts[leg]) / (starts[leg + 1] - starts[leg]), 1));
    } else if (planned < arrivals[leg + 1]) {
      moment.share = Math.max(planned - departures[leg], 0) / (arrivals[leg + 1] - departures[leg] || 1);
    } else {
      moment.share = 1;
    }
  }

  /** Sets the moment's distance from its leg and share. */
  placeOnLeg(moment: Moment): void {
    const { leg, share } = moment;
    moment.planned = lerp(this.departures[leg], this.arrivals[leg + 1], share);
    if (this.spacing.byDistance[leg]) moment.distance = lerp(this.#starts[leg], this.#starts[leg + 1], share);
    else this.profile.sample(moment);
  }

  /** Sets a sampled moment's speed, in units for each second on the clock. */
  sampleSpeed(moment: Moment): void {
    this.profile.sampleSpeed(moment);
    if (!this.#easing) return;
    const early = Math.max(moment.progress - 1e-4, 0);
    const late = Math.min(moment.progress + 1e-4, 1);
    moment.speed *= Math.abs(this.#easing(late) - this.#easing(early)) / (late - early) || 0;
  }

  /** Sets the moment's progress and time from its pass and planned time: the inverse of `sample`. */
  unplan(moment: Moment): void {
    const share = moment.planned / this.duration || 0;
    moment.progress = this.#easing && share > 0 && share < 1 ? solveRising(this.#easing, share, 0, 1) : share;
    this.clock(moment);
  }

  /** Sets the moment's time from its pass and progress. */
  clock(moment: Moment): void {
    const { pass, progress } = moment;
    // The very end of a pass already belongs to the next one. Stopping short by more than rounding stays in this one.
    const latest = this.once ? 1 : 1 - 4 * ROUNDING - 1e-15 * Math.abs(pass);
    const share = Math.min(this.isReversed(pass) ? 1 - progress : progress, latest);
    moment.time = (pass + share) * this.duration;
  }

  #findPass(moment: Moment): void {
    const { duration } = this;
    const { time } = moment;
    const pass = Math.floor(time / duration);
    // The division can round across the start of a pass.
    moment.pass =
      duration === 0 ? 0 : time < pass * duration ? pass - 1 : time < (pass + 1) * duration ? pass : pass + 1;
  }

  #ease(moment: Moment, easing: Easing): void {
    const eased = easing(moment.progress);
    if (!Number.isFinite(eased)) badNumber(`easing(${moment.progress})`, eased);
    moment.planned = Math.max(0, Math.min(eased, 1)) * this.duration;
  }

  /** Turns the times spent standing still into times of arrival and departure. */
  #addUpTimes(distances: Float64Array): void {
    const { arrivals, departures, duration } = this;
    for (let index = 1; index < arrivals.length; index++) {
      probe.distance = distances[index];
      const moved = distances[index] > distances[index - 1];
      if (moved) this.profile.reach(probe);
      const arrival = moved ? probe.planned : departures[index - 1] + arrivals[index];
      arrivals[index] = clamp(arrival, Math.min(departures[index - 1], duration), duration);
      departures[index] = Math.min(arrivals[index] + departures[index], duration);
    }
    const last = arrivals.length - 1;
    if (departures[last] === arrivals[last]) arrivals[last] = duration;
    departures[last] = duration;
  }
}
