import { bisect, findInterval } from '../../math/IntervalIndex.js';
import type { TimeSample } from '../TimeSample.js';
import type { Sections } from './Sections.js';
import { SpeedProfile } from './SpeedProfile.js';
import { jointLimit, type Pace, type Segment, Stretch } from './Stretch.js';

/** How the two ends of a pass are met: at rest, at whatever speed comes, or running on into the next lap. */
export type Ends = 'rest' | 'free' | 'joined';

/** Distance against time over one pass, at one pace. Its times are eased ones: a `PassClock` leads to them. */
export class Timeline {
  readonly sections: Sections;
  readonly pace: Pace;
  /** The time that the pass takes. */
  readonly seconds: number = 0;
  /** The speed and the time at the start of each section, and then at the end of the last. */
  readonly #speeds: number[] = [];
  readonly #times: number[] = [0];
  /** Each is worked out when it is first needed. */
  readonly #profiles: (SpeedProfile | undefined)[];
  #section = 0;

  constructor(sections: Sections, pace: Pace, ends: Ends) {
    const { list } = sections;
    const count = list.length;
    const speeds = this.#speeds;
    for (let i = 0; i <= count && count > 0; i++) {
      const isEnd = ends !== 'joined' && (i === 0 || i === count);
      const before = isEnd && i === 0 ? list[0].first : list[(i + count - 1) % count].last;
      speeds.push(isEnd && ends === 'rest' ? 0 : jointLimit(before, isEnd ? before : list[i % count].first, pace));
      list[i]?.setPace(pace);
    }
    // A limit near the seam reaches into the lap on its other side, which takes a second sweep.
    for (let lap = ends === 'joined' ? 2 : 1; lap > 0; lap--) {
      for (let i = 0; i < count; i++)
        speeds[i + 1] = Math.min(speeds[i + 1], list[i].exitLimit, Math.sqrt(speeds[i] ** 2 + list[i].gain));
      for (let i = count - 1; i >= 0; i--)
        speeds[i] = Math.min(speeds[i], list[i].entryLimit, Math.sqrt(speeds[i + 1] ** 2 + list[i].gain));
      if (lap === 2) speeds[0] = speeds[count] = Math.min(speeds[0], speeds[count]);
    }
    for (let i = 0; i < count; i++) this.#times.push(this.#times[i] + list[i].seconds(speeds[i], speeds[i + 1]));

    this.sections = sections;
    this.pace = pace;
    this.seconds = this.#times[count];
    this.#profiles = new Array(count);
  }

  /** Sets the sample's distance from its eased time. */
  sample(sample: TimeSample): void {
    this.#section = findInterval(this.#times, sample.easedTime, this.#section);
    this.#profile(this.#section).sample(sample);
  }

  /** Sets the sample's leg and share from its eased time. */
  sampleLeg(sample: TimeSample): void {
    const section = findInterval(this.#times, sample.easedTime, this.#section);
    this.#profile(section).sampleLeg(sample, this.sections.firstLegs[section]);
  }

  speedAt(time: number): number {
    return this.#profile(findInterval(this.#times, time, this.#section)).speedAt(time);
  }

  /** The first time at which a distance is reached. */
  timeAt(distance: number): number {
    const { legStarts, legCount } = this.sections.geometry.spline;
    let leg = bisect(legStarts, distance, 0, legCount - 1);
    while (leg > 0 && legStarts[leg] >= distance) leg--;
    return this.#profile(this.sections.indexOfLeg(leg)).timeAt(distance);
  }

  /** When a stop is reached. */
  arrivalAt(stop: number): number {
    const section = this.sections.indexOfLeg(stop);
    return this.#profile(section).arrivals[stop - this.sections.firstLegs[section]];
  }

  /** When a stop is left. */
  departureFrom(stop: number): number {
    const section = this.sections.indexOfLeg(stop);
    return this.#profile(section).departures[stop - this.sections.firstLegs[section]];
  }

  #profile(index: number): SpeedProfile {
    return this.#profiles[index] ?? this.#makeProfile(index);
  }

  #makeProfile(index: number): SpeedProfile {
    const { list, firstLegs, geometry } = this.sections;
    const section = list[index];
    const stops = geometry.spline.legStarts.slice(firstLegs[index], (firstLegs[index + 1] ?? geometry.legCount) + 1);
    const segments: Segment[][] = section ? [] : [[{ seconds: 0, length: 0, startSpeed: 0, endSpeed: 0 }]];
    section?.pace(this.pace, this.#speeds[index], this.#speeds[index + 1], segments);
    const stretches = section?.stretchesAt(this.pace) ?? [new Stretch(0, 0, 0)];
    const profile = new SpeedProfile(stretches, segments, stops, this.#times[index], this.#times[index + 1] ?? 0);
    this.#profiles[index] = profile;
    return profile;
  }
}
