import { Memo } from '../math/Memo.js';
import { findInterval, lastWhere } from '../math/search.js';
import { makeRoomForCuts } from './cutInstants.js';
import { Segment } from './Segment.js';
import { type AddSegment, jointLimit, type Pace, type Stretch, sweep } from './Stretch.js';
import type { Stretches } from './Stretches.js';
import type { TimeSample } from './TimeSample.js';

/** How the two ends of a pass are met: at rest, at whatever speed comes, or running on into the next lap. */
export type Ends = 'rest' | 'free' | 'joined';

/** Distance against time over one pass, at one pace. Its times are eased ones: a `PassClock` leads to them. */
export class Timeline {
  readonly stretches: Stretches;
  readonly pace: Pace;
  /** The time that the pass takes. */
  readonly seconds: number;
  /** When any cuts that it starts with are over; else 0. */
  readonly opening: number;
  /** The speed and the time at the start of each stretch, and then at the end of the last. */
  readonly #speeds: Float64Array;
  readonly #realTimes: Float64Array;
  /** The times that stops go by. They are the real ones, but that each cut has an instant of its own just before. */
  readonly times: Float64Array;
  /** Each stretch's segments. */
  readonly #segments = new Memo((index) => this.#cut(index));
  /** The segment and the leg that were last sampled. */
  #segment = new Segment(0, 0, 0, 0, 0, 0);
  #leg = 0;
  /** When that leg's stop is reached and left, and when the next is reached. */
  #arrival = 0;
  #departure = 0;
  #nextArrival = 0;

  constructor(stretches: Stretches, pace: Pace, ends: Ends) {
    const list = stretches.list;
    const first = list[0];
    const last = list[list.length - 1];
    const limitAt = (before?: Stretch, after?: Stretch): number =>
      ends === 'rest' ? 0 : ends === 'free' ? jointLimit(before, after, pace) : jointLimit(last, first, pace);
    let speeds = sweep(list, pace, limitAt(undefined, first), limitAt(last));
    // A limit near the seam reaches into the lap on its other side, which takes a second sweep.
    const seam = Math.min(speeds[0], speeds[list.length]);
    if (ends === 'joined' && speeds[0] !== speeds[list.length]) speeds = sweep(list, pace, seam, seam);
    const times = new Float64Array(speeds.length);
    for (let i = 0; i < list.length; i++) times[i + 1] = times[i] + list[i].seconds(pace, speeds[i], speeds[i + 1]);
    this.#realTimes = times.slice();
    this.times = times;
    this.stretches = stretches;
    this.pace = pace;
    this.seconds = times[list.length];
    this.#speeds = speeds;
    this.opening = makeRoomForCuts(list, times);
  }

  /** Sets the sample's leg and share from its eased time. */
  sampleLeg(sample: TimeSample): void {
    const time = sample.easedTime;
    if (!(time >= this.#arrival && time < this.#nextArrival)) this.#findLeg(time);
    const departure = this.#departure;
    const end = this.#nextArrival;
    sample.leg = this.#leg;
    sample.share = time < end ? Math.max(time - departure, 0) / (end - departure || 1) : 1;
  }

  segmentAt(time: number): Segment {
    const segment = this.#segment;
    return time >= segment.start && time < segment.end ? segment : this.#findSegment(time);
  }

  #findSegment(time: number): Segment {
    const segments = this.#segments.get(findInterval(this.#realTimes, time));
    let index = segments.length - 1;
    while (index > 0 && segments[index].start > time) index--;
    this.#segment = segments[index];
    return this.#segment;
  }

  /** The first time at which a distance is reached. */
  timeAt(distance: number): number {
    if (distance > this.#segment.from && distance < this.#segment.to) return this.#segment.timeAt(distance);
    if (distance <= 0) return 0;
    const legStarts = this.stretches.geometry.spline.legStarts;
    let leg = findInterval(legStarts, distance);
    while (leg > 0 && legStarts[leg] >= distance) leg--;
    const segments = this.#segments.get(this.stretches.indexOfLeg(leg));
    let index = 0;
    while (index + 1 < segments.length && segments[index].to < distance) index++;
    return segments[index].timeAt(distance);
  }

  /** When a stop is reached. */
  arrivalAt(stop: number): number {
    const stretches = this.stretches;
    // A hold comes after every stretch that starts on an earlier leg.
    const before = stretches.indexOfLeg(stop - 1);
    const index = stretches.legs[before] < stop ? before + 1 : before;
    return stretches.legs[index] === stop ? this.times[index] : this.departureFrom(stop);
  }

  /** When a stop is left. */
  departureFrom(stop: number): number {
    const stretches = this.stretches;
    const index = stretches.indexOfLeg(stop);
    if (stop >= stretches.endOf(index)) return this.times[index + 1];
    return stop > stretches.legs[index] ? this.timeAt(stretches.geometry.distanceOf(stop)) : this.times[index];
  }

  #findLeg(time: number): void {
    const { legs, geometry } = this.stretches;
    const stretch = findInterval(this.times, time);
    const high = Math.min(legs[stretch + 1] ?? Infinity, geometry.legCount - 1);
    const leg = lastWhere((stop) => this.arrivalAt(stop) <= time, Math.min(legs[stretch], high), high);
    this.#leg = leg;
    this.#arrival = this.arrivalAt(leg);
    this.#departure = this.departureFrom(leg);
    this.#nextArrival = this.arrivalAt(leg + 1);
  }

  #cut(index: number): Segment[] {
    const { list, legs, geometry } = this.stretches;
    const parts: Parameters<AddSegment>[] = [];
    list[index].seconds(this.pace, this.#speeds[index], this.#speeds[index + 1], (...part) => parts.push(part));
    const end = this.#realTimes[index + 1];
    const to = geometry.distanceOf(this.stretches.endOf(index));
    let time = this.#realTimes[index];
    let distance = geometry.distanceOf(legs[index]);
    return parts.map(([seconds, length, startSpeed, endSpeed], i) => {
      const start = time;
      const from = distance;
      // Sums are put right at the stretch's end, so that its stop is met exactly.
      time = i + 1 < parts.length ? Math.min(time + seconds, end) : end;
      distance = i + 1 < parts.length ? Math.min(distance + length, to) : to;
      return new Segment(start, time, from, distance, startSpeed, endSpeed);
    });
  }
}
