import { clamp } from '../core/range.js';

const TURN = 2 * Math.PI;
/** Radians by which rounding may put an angle past a limit that it really lies on. */
const SLACK = 1e-9;
/** Radians. If a forbidden bearing is equally far from both limits to within this, the one nearer the motor wins. */
const TIE = 0.4;
/** Radians. A bearing that changes by more in one frame is a new target, and not the old one weaving. */
const LEAP = 1;

/** The angles that a motor may take, and the choice among them. */
export class AngleLimits {
  min = -Infinity;
  max = Infinity;
  /** The limit that the motor waits at while the bearing is forbidden. */
  #waitingAt: 'min' | 'max' | null = null;
  #lastBearing = 0;

  clamp(angle: number): number {
    return clamp(angle, this.min, this.max);
  }

  contains(angle: number): boolean {
    return angle >= this.min - SLACK && angle <= this.max + SLACK;
  }

  /** Adds the whole turns that bring `angle` inside and nearest `from`. If none do, it ends less than a turn above `min`. */
  wrap(angle: number, from: number): number {
    const gap = from - angle;
    const nearest = Math.abs(gap) <= Math.PI ? angle : angle + TURN * Math.round(gap / TURN);
    return this.contains(nearest) ? nearest : this.#wrapInside(angle, nearest);
  }

  /** The goal for a bearing that has been through `wrap`. While it is forbidden, picks a limit and stays with that one. */
  choose(bearing: number, from: number): number {
    if (!this.contains(bearing)) return this.#chooseLimit(bearing, from);
    this.#waitingAt = null;
    return this.clamp(bearing);
  }

  #wrapInside(angle: number, nearest: number): number {
    const lowest = angle + TURN * Math.ceil((this.min - SLACK - angle) / TURN);
    const highest = angle + TURN * Math.floor((this.max + SLACK - angle) / TURN);
    return clamp(nearest, lowest, highest);
  }

  #chooseLimit(bearing: number, from: number): number {
    const { min, max } = this;
    if (this.#waitingAt === null || Math.abs(bearing - this.#lastBearing) > LEAP) {
      const leadOfMax = min + TURN - bearing - (bearing - max);
      const toMax = Math.abs(leadOfMax) > TIE ? leadOfMax > 0 : 2 * from >= min + max;
      this.#waitingAt = toMax ? 'max' : 'min';
    }
    this.#lastBearing = bearing;
    return this.#waitingAt === 'max' ? max : min;
  }
}
