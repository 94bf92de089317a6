import { cubeTerm, squareTerm } from '../../core/cubic.js';
import { clamp } from '../../core/range.js';
import { bisect, findInterval } from '../../math/IntervalIndex.js';
import { invertRise } from '../../math/monotone.js';
import type { TimeSample } from '../TimeSample.js';
import type { Segment, Stretch } from './Stretch.js';

/** Distance against time over one section. It never runs backwards. Its stops count from the section's first. */
export class SpeedProfile {
  /** When each stop is reached, and when it is left. */
  readonly arrivals: number[] = [];
  readonly departures: number[] = [];
  /** Where each segment starts, and then where the last one ends. */
  readonly #times: number[];
  readonly #distances: number[];
  /** Each segment's slope at its start and at its end, for one unit of its share. */
  readonly #slopes: number[] = [];
  /** The first, second and third powers of the time since its start. */
  readonly #terms: number[] = [];
  #segment = 0;
  #leg = 0;

  /** `segments` has a list for each stretch, and `stops` the distance of each stop. They last from `start` to `end`. */
  constructor(
    stretches: readonly Stretch[],
    segments: readonly Segment[][],
    stops: readonly number[],
    start: number,
    end: number,
  ) {
    const { arrivals, departures } = this;
    const times = [start];
    const distances = [stops[0]];
    this.#times = times;
    this.#distances = distances;
    const reach = (stop: number, time: number): void => {
      while (arrivals.length <= stop) {
        arrivals.push(time);
        departures.push(time);
      }
    };
    stretches.forEach(({ leg, legCount, isHold }, i) => {
      let time = times[times.length - 1];
      let distance = distances[distances.length - 1];
      reach(leg, time);
      for (const { seconds, length, startSpeed, endSpeed } of segments[i]) {
        time = Math.min(time + seconds, end);
        distance = Math.min(distance + length, stops[isHold ? leg : leg + Math.max(legCount, 1)]);
        times.push(time);
        distances.push(distance);
        this.#slopes.push(seconds * startSpeed, seconds * endSpeed);
      }
      // Sums are put right at each stop, so that it is met exactly.
      if (i === stretches.length - 1) times[times.length - 1] = time = end;
      if (legCount > 0) distances[distances.length - 1] = stops[leg + legCount];
      if (isHold) departures[leg] = time;
      for (let stop = leg + 1; stop < leg + legCount; stop++)
        reach(stop, clamp(this.timeAt(stops[stop]), departures[stop - 1], time));
      reach(leg + legCount, time);
    });
    reach(stops.length - 1, end);
    for (let i = 0; i < times.length - 1; i++) {
      const [rise, m0, m1] = [distances[i + 1] - distances[i], this.#slopes[2 * i], this.#slopes[2 * i + 1]];
      const rate = times[i + 1] - times[i] > 1e-80 ? 1 / (times[i + 1] - times[i]) : 0;
      this.#terms.push(m0 * rate, squareTerm(rise, m0, m1) * rate ** 2, cubeTerm(rise, m0, m1) * rate ** 3);
    }
  }

  /** Sets the sample's distance from its eased time. */
  sample(sample: TimeSample): void {
    const { easedTime } = sample;
    const times = this.#times;
    const terms = this.#terms;
    const i = findInterval(times, easedTime, this.#segment);
    const past = easedTime - times[i];
    this.#segment = i;
    sample.distance =
      easedTime < times[i + 1]
        ? this.#distances[i] + past * terms[3 * i] + past * past * (terms[3 * i + 1] + past * terms[3 * i + 2])
        : this.#distances[i + 1];
  }

  /** Sets the sample's leg and share from its eased time. */
  sampleLeg(sample: TimeSample, firstLeg: number): void {
    const { arrivals, departures } = this;
    const { easedTime } = sample;
    const leg = findInterval(arrivals, easedTime, this.#leg);
    this.#leg = leg;
    sample.leg = firstLeg + leg;
    sample.share =
      easedTime < arrivals[leg + 1]
        ? Math.max(easedTime - departures[leg], 0) / (arrivals[leg + 1] - departures[leg] || 1)
        : 1;
  }

  speedAt(time: number): number {
    const terms = this.#terms;
    const i = findInterval(this.#times, time, this.#segment);
    const past = Math.min(time, this.#times[i + 1]) - this.#times[i];
    return terms[3 * i] + past * (2 * terms[3 * i + 1] + 3 * past * terms[3 * i + 2]);
  }

  /** The first time at which a distance is reached. */
  timeAt(distance: number): number {
    const times = this.#times;
    const distances = this.#distances;
    let i = bisect(distances, distance, 0, distances.length - 2);
    while (i > 0 && distances[i] >= distance) i--;
    const rise = distances[i + 1] - distances[i];
    if (distance <= distances[i]) return times[i];
    if (distance >= distances[i + 1]) return times[i + 1];
    const share = invertRise(
      (distance - distances[i]) / rise,
      this.#slopes[2 * i] / rise,
      this.#slopes[2 * i + 1] / rise,
    );
    return times[i] + share * (times[i + 1] - times[i]);
  }
}
