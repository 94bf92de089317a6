import { hermiteBetween, hermiteSlope } from '../../core/cubic.js';
import { Ruler } from '../../core/Ruler.js';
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
  readonly duration: number = 0;
  readonly #times: Ruler;
  readonly #distances: Float64Array;
  /** Each segment's start and end speed, times its seconds. */
  readonly #slopes: Float64Array;

  /** Stretches or squeezes the segments evenly, so that they last `duration`. There must be at least one. */
  constructor(segments: readonly Segment[], duration: number) {
    const times = new Float64Array(segments.length + 1);
    this.#distances = new Float64Array(segments.length + 1);
    this.#slopes = new Float64Array(2 * segments.length);
    segments.forEach(({ seconds, to, startSpeed, endSpeed }, i) => {
      times[i + 1] = times[i] + seconds;
      this.#distances[i + 1] = Math.max(to, this.#distances[i]);
      this.#slopes[2 * i] = startSpeed * seconds;
      this.#slopes[2 * i + 1] = endSpeed * seconds;
    });
    const total = times[segments.length];
    this.#times = new Ruler(
      times.map((time) => (time === total ? duration : Math.min(time * (duration / total), duration))),
    );
    this.duration = duration;
  }

  /** Sets the moment's distance from its planned time. */
  sample(moment: Moment): void {
    const { marks } = this.#times;
    const { planned } = moment;
    const i = this.#times.find(planned);
    const share = planned < marks[i + 1] ? (planned - marks[i]) / (marks[i + 1] - marks[i]) : 1;
    moment.distance = hermiteBetween(
      this.#distances[i],
      this.#distances[i + 1],
      this.#slopes[2 * i],
      this.#slopes[2 * i + 1],
      share,
    );
  }

  /** Sets the moment's speed from its planned time. */
  sampleSpeed(moment: Moment): void {
    const { marks } = this.#times;
    const i = this.#times.find(moment.planned);
    const seconds = marks[i + 1] - marks[i];
    const rise = this.#distances[i + 1] - this.#distances[i];
    moment.speed =
      hermiteSlope(rise, this.#slopes[2 * i], this.#slopes[2 * i + 1], (moment.planned - marks[i]) / seconds) /
        seconds || 0;
  }

  /** Sets the moment's planned time to the first at which its distance is reached. */
  reach(moment: Moment): void {
    const distances = this.#distances;
    const { distance } = moment;
    let i = 0;
    for (let last = distances.length - 2; i < last; ) {
      const middle = (i + last) >> 1;
      if (distances[middle + 1] < distance) i = middle + 1;
      else last = middle;
    }
    const rise = distances[i + 1] - distances[i];
    const goal = distance - distances[i];
    const m0 = this.#slopes[2 * i];
    const m1 = this.#slopes[2 * i + 1];
    let share = goal <= 0 ? 0 : Math.min(goal / rise, 1);
    // Newton's method inside a bracket. At a steady speed the first guess is right.
    for (let low = 0, high = 1, tries = 0; share > 0 && share < 1 && tries < 60; tries++) {
      const miss = hermiteBetween(0, rise, m0, m1, share) - goal;
      if (Math.abs(miss) <= 1e-15 * rise) break;
      if (miss < 0) low = share;
      else high = share;
      share -= miss / hermiteSlope(rise, m0, m1, share);
      if (!(share > low && share < high)) share = (low + high) / 2;
    }
    const { marks } = this.#times;
    moment.planned = share === 1 ? marks[i + 1] : marks[i] + share * (marks[i + 1] - marks[i]);
  }
}
