import { Cubics } from '../../math/Cubics.js';
import { Ruler } from '../../math/Ruler.js';
import type { Moment } from './Moment.js';

/** A span of time over which distance is one cubic. */
export interface Segment {
  readonly seconds: number;
  /** The distance at its end. */
  readonly to: number;
  readonly startSpeed: number;
  readonly endSpeed: number;
}

/** Distance against planned time over one pass. It never runs backwards. */
export class SpeedProfile {
  readonly #times: Ruler;
  readonly #distances: Float64Array;
  readonly #cubics: Cubics;

  /** Stretches or squeezes the segments evenly, so that they last `duration`. There must be at least one. */
  constructor(segments: readonly Segment[], duration: number) {
    const times = new Float64Array(segments.length + 1);
    const distances = new Float64Array(segments.length + 1);
    segments.forEach(({ seconds, to }, i) => {
      times[i + 1] = times[i] + seconds;
      distances[i + 1] = Math.max(to, distances[i]);
    });
    const total = times[segments.length];
    this.#times = new Ruler(
      times.map((time) => (time === total ? duration : Math.min(time * (duration / total), duration))),
    );
    this.#distances = distances;
    this.#cubics = new Cubics(
      distances,
      (i, end) => segments[i].seconds * (end ? segments[i].endSpeed : segments[i].startSpeed),
    );
  }

  /** Sets the moment's distance from its planned time. */
  sample(moment: Moment): void {
    moment.distance = this.#cubics.evaluate(this.#findSegment(moment)).value;
  }

  /** Sets the moment's speed from its planned time. */
  sampleSpeed(moment: Moment): void {
    const { marks } = this.#times;
    const i = this.#findSegment(moment);
    moment.speed = this.#cubics.differentiate(i).value / (marks[i + 1] - marks[i] || Infinity);
  }

  /** Sets the moment's planned time to the first at which its distance is reached. */
  reach(moment: Moment): void {
    const distances = this.#distances;
    const cubics = this.#cubics;
    const { distance } = moment;
    let i = 0;
    for (let last = distances.length - 2; i < last; ) {
      const middle = (i + last) >> 1;
      if (distances[middle + 1] < distance) i = middle + 1;
      else last = middle;
    }
    let share =
      distance <= distances[i] ? 0 : Math.min((distance - distances[i]) / (distances[i + 1] - distances[i]), 1);
    // Newton's method inside a bracket. At a steady speed the first guess is right.
    for (let low = 0, high = 1, tries = 0; share > 0 && share < 1 && tries < 60; tries++) {
      cubics.share = share;
      const miss = cubics.evaluate(i).value - distance;
      if (Math.abs(miss) <= 1e-15 * distance) break;
      if (miss < 0) low = share;
      else high = share;
      share -= miss / cubics.differentiate(i).value;
      if (!(share > low && share < high)) share = (low + high) / 2;
    }
    const { marks } = this.#times;
    moment.planned = share === 1 ? marks[i + 1] : marks[i] + share * (marks[i + 1] - marks[i]);
  }

  /** The segment that a moment is in. Leaves the cubics at its share of it. */
  #findSegment({ planned }: Moment): number {
    const times = this.#times;
    const { marks } = times;
    times.sought = planned;
    const i = times.find();
    this.#cubics.share = planned < marks[i + 1] ? (planned - marks[i]) / (marks[i + 1] - marks[i]) : 1;
    return i;
  }
}
