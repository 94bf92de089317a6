import { hermiteBetween } from '../core/cubic.js';
import { lerp } from '../core/lerp.js';
import { clamp } from '../core/range.js';
import { Memo } from '../math/Memo.js';
import { invertRise } from '../math/monotone.js';
import type { Spacing } from '../path/keys.js';
import { jointLimit, type Stretch } from './Stretch.js';
import type { Stretches } from './Stretches.js';
import type { TimeSample } from './TimeSample.js';
import type { Timing } from './Timing.js';

/** No pace may bear on keys, so where one is needed, a leg is taken to be passed in this many seconds. */
export const LEG_SECONDS = 2;

/** How a leg that goes by time lies in its stretch. */
interface TimedLeg {
  readonly stretch: Stretch;
  /** The distance at which the stretch starts. */
  readonly start: number;
  /** The speeds at the stretch's ends, as multiples of its mean. */
  readonly entry: number;
  readonly exit: number;
  /** Whether it meets a stretch that cruises, so that its real speeds depend on the pace. */
  readonly meetsCruise: boolean;
  /** The shares of the stretch's time at which the leg starts and ends. */
  readonly from: number;
  readonly to: number;
}

/**
 * Spaces the stops for whatever blends between them, in a way that no change of pace can move. An untimed leg goes by
 * distance. Timed legs and turns on the spot go by time: the time that they would keep if every untimed neighbour
 * came and went at its own speed, or else at theirs.
 */
export class KeySpacing implements Spacing {
  readonly #timing: Timing;
  readonly #stretches: Stretches;
  /** Seconds count at the timed legs' mean speed, or else at a leg in `LEG_SECONDS`, so that all spans are of a size. */
  readonly #speed: number;
  /** The span from the first stop to each stretch, once it is needed. */
  readonly #starts = [0];
  readonly #hasTimedLegs: boolean = false;
  readonly #timedLegs = new Memo((leg) => this.#findTimedLeg(leg));

  constructor(timing: Timing) {
    const { geometry, timeline } = timing;
    let length = 0;
    let seconds = 0;
    for (const stretch of timeline.stretches.list) {
      if (stretch.isHold || !(stretch.given || stretch.turning)) continue;
      this.#hasTimedLegs = true;
      length += stretch.length;
      seconds += stretch.length && stretch.given;
    }
    this.#timing = timing;
    this.#stretches = timeline.stretches;
    this.#speed = length / seconds || geometry.spline.length / geometry.legCount / LEG_SECONDS || 1;
  }

  span(from: number, to: number): number {
    if (to > from + 1) return Math.max(this.#spanTo(to) - this.#spanTo(from), 0);
    const geometry = this.#timing.geometry;
    const timed = this.#timedLeg(geometry.wrapLeg(from));
    return timed ? this.#spanOf(timed.stretch) * (timed.to - timed.from) : geometry.legLength(from);
  }

  exchange(stop: number): number {
    const { geometry, ends, settings } = this.#timing;
    if ((geometry.hasLeg(stop) ? geometry.stop(stop) : geometry.endOfLeg(stop - 1)).hold) return 0;
    const arriving = geometry.wrapLeg(geometry.joins(stop - 1) ? stop - 1 : stop);
    const leaving = geometry.wrapLeg(geometry.joins(stop) || !geometry.hasLeg(stop - 1) ? stop : stop - 1);
    const before = this.#timedLeg(arriving);
    const after = this.#timedLeg(leaving);
    const moving = Math.sign(geometry.legLength(arriving)) + Math.sign(geometry.legLength(leaving));
    // On a leg that goes by distance, coming to rest stops the turn by itself.
    if (!before && !after) return moving === 1 ? 0 : 1;
    const isAtCut = !(geometry.joins(stop - 1) && geometry.joins(stop)) && geometry.hasCuts;
    if (
      (ends === 'rest' && stop % geometry.legCount === 0) ||
      (isAtCut && (settings.acceleration ?? Infinity) < Infinity)
    )
      return 0;
    // At rest, distance cannot keep pace with a turn on the spot.
    if (before && after) return moving < 2 && (before.meetsCruise || after.meetsCruise) ? 0 : 1;
    if (moving < 2) return 0;
    const { stretch, entry, exit } = (before ?? after) as TimedLeg;
    const speed = ((before ? exit : entry) * stretch.length) / stretch.given;
    return speed && (before ? speed / this.#speed : this.#speed / speed);
  }

  /** Sets a sample's leg, and the share of that leg's span that it has covered. */
  sampleLeg(sample: TimeSample): void {
    const { geometry, timeline } = this.#timing;
    const legStarts = geometry.spline.legStarts;
    const distance = sample.distance;
    // Inside the leg that it was last on, its distance tells as much as its time does. At a cut, rounding would pick the side.
    if (
      this.#hasTimedLegs ||
      geometry.hasCuts ||
      !(distance > legStarts[sample.leg] && distance < legStarts[sample.leg + 1])
    )
      timeline.sampleLeg(sample);
    const leg = sample.leg;
    const timed = this.#timedLeg(leg);
    if (geometry.hasCuts && !geometry.joins(leg)) sample.share = Math.floor(sample.share);
    else if (timed ? timed.meetsCruise : legStarts[leg + 1] > legStarts[leg])
      sample.share = this.shareAt(leg, distance);
  }

  /** The share of a moving leg's span at a distance. */
  shareAt(leg: number, distance: number): number {
    const legStarts = this.#timing.geometry.spline.legStarts;
    const timed = this.#timedLeg(leg);
    const share = timed
      ? (timeShare(timed, distance) - timed.from) / (timed.to - timed.from)
      : (distance - legStarts[leg]) / (legStarts[leg + 1] - legStarts[leg]);
    return clamp(share || 0, 0, 1);
  }

  /** The distance at a share of a leg's span: the inverse of `shareAt`. */
  distanceAt(leg: number, share: number): number {
    const geometry = this.#timing.geometry;
    const timed = this.#timedLeg(leg);
    if (!timed) return geometry.distanceOf(leg) + share * geometry.legLength(leg);
    const { stretch, start, entry, exit, from, to } = timed;
    return start + stretch.length * hermiteBetween(0, 1, entry, exit, lerp(from, to, share));
  }

  #timedLeg(leg: number): TimedLeg | undefined {
    return this.#hasTimedLegs ? this.#timedLegs.get(leg) : undefined;
  }

  #spanOf({ cruises, isHold, length, given, turning }: Stretch): number {
    return cruises ? length : isHold ? 0 : this.#speed * (given || turning);
  }

  #spanTo(stop: number): number {
    const { list, legs, geometry } = this.#stretches;
    const starts = this.#starts;
    for (let i = starts.length - 1; i < list.length; i++) starts.push(starts[i] + this.#spanOf(list[i]));
    const laps = geometry.closed ? Math.floor(stop / geometry.legCount) : 0;
    const leg = stop - laps * geometry.legCount;
    const index = this.#stretches.indexOfLeg(leg);
    const stretch = list[index];
    const lapsSpan = laps * starts[list.length];
    if (this.#stretches.endOf(index) <= leg) return lapsSpan + starts[index + 1];
    const within = stretch.cruises
      ? geometry.distanceOf(leg) - geometry.distanceOf(legs[index])
      : this.#spanOf(stretch) * (this.#timedLeg(leg)?.from ?? 0);
    return lapsSpan + starts[index] + within;
  }

  #findTimedLeg(leg: number): TimedLeg | undefined {
    const { geometry, ends, settings } = this.#timing;
    const { list, legs } = this.#stretches;
    const index = this.#stretches.indexOfLeg(leg);
    const stretch = list[index];
    if (stretch.cruises || leg < legs[index] || leg >= this.#stretches.endOf(index)) return;
    const start = geometry.distanceOf(legs[index]);
    if (stretch.length === 0) return { stretch, start, entry: 0, exit: 0, meetsCruise: false, from: 0, to: 1 };
    const [before, after] = [index - 1, index + 1].map((i) => (ends === 'joined' ? list.at(i % list.length) : list[i]));
    const mean = stretch.length / stretch.given;
    const pace = { speed: mean, speedUp: 1, acceleration: settings.acceleration };
    const slopeBeside = (other: Stretch | undefined, isAfter: boolean): number => {
      const nominal = other?.clone(isAfter ? -1 : 1);
      // A borrowed speed would depend on the pace.
      if (nominal?.borrows) nominal.ownSpeed = 0;
      const joint = nominal && (isAfter ? jointLimit(stretch, nominal, pace) : jointLimit(nominal, stretch, pace));
      return (joint ?? (ends === 'rest' ? 0 : mean)) / mean || (settings.acceleration === Infinity ? 1 : 0);
    };
    const timed = { stretch, start, entry: slopeBeside(before, false), exit: slopeBeside(after, true) };
    const [from, to] = [leg, leg + 1].map((stop) =>
      stretch.legCount > 1 ? timeShare(timed, geometry.distanceOf(stop)) : stop - leg,
    );
    return { ...timed, meetsCruise: !!(before?.cruises || after?.cruises), from, to };
  }
}

/** The share of a timed stretch's time at which it reaches a distance. */
function timeShare(
  { stretch, start, entry, exit }: Pick<TimedLeg, 'stretch' | 'start' | 'entry' | 'exit'>,
  distance: number,
): number {
  return invertRise((distance - start) / stretch.length, entry, exit);
}
