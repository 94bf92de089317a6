import { badNumber } from '../input/check.js';

const TURN = 2 * Math.PI;
/** Radians by which rounding may put an angle past a limit that it really lies on. */
const SLACK = 1e-9;
/** Radians. When one limit is no nearer a bearing than the other by this much, the one nearer the motor wins. */
const TIE = 0.4;
/** Radians. A bearing that changes by more in one frame is a new target, and not the old one weaving. */
const LEAP = 1;

/**
 * The angles that a motor may take, and the choice among them. Angles come and go through fields, and not through
 * `clamp` or arguments, because a number passed to a call that the engine does not inline is allocated.
 */
export class Arc {
  min = -Infinity;
  max = Infinity;
  /** The angle asked for. `admits` may change it by whole turns. */
  wanted = 0;
  /** Where the motor would stop if it braked now. */
  from = 0;
  /** The angle chosen, always inside the limits. */
  goal = 0;

  /** The limit that the motor waits at while the bearing is forbidden. */
  #waitingAt: 'min' | 'max' | null = null;
  #lastBearing = 0;

  /** Throws, naming the motor, unless the limits make sense. */
  setLimits(min: unknown, max: unknown, label: string): void {
    if (typeof min !== 'number' || !(min < 1e9)) badNumber(`${label}.min`, min, 'an angle or -Infinity');
    if (typeof max !== 'number' || !(max > -1e9)) badNumber(`${label}.max`, max, 'an angle or Infinity');
    if (min > max) badNumber(`${label}.min`, min, `at most ${label}.max (${max})`);
    this.min = min;
    this.max = max;
  }

  /** Asks for no more than to come to a stop. */
  wantStop(): void {
    this.wanted = Math.max(this.min, Math.min(this.from, this.max));
  }

  /** Whether `wanted` is inside the limits as it stands. */
  contains(): boolean {
    return this.wanted >= this.min - SLACK && this.wanted <= this.max + SLACK;
  }

  /**
   * Adds the whole turns that bring `wanted` inside the limits and nearest the motor, and returns true.
   * If none do, it is left less than a turn above `min`.
   */
  admits(): boolean {
    const { wanted } = this;
    if (Math.abs(wanted - this.from) <= Math.PI && this.contains()) return true;
    const fewest = Math.ceil((this.min - SLACK - wanted) / TURN);
    const most = Math.floor((this.max + SLACK - wanted) / TURN);
    this.wanted = wanted + TURN * Math.max(fewest, Math.min(Math.round((this.from - wanted) / TURN), most));
    return fewest <= most;
  }

  /** Chooses `wanted`, or the limit that stops it. */
  chooseAngle(): void {
    this.#waitingAt = null;
    this.goal = Math.max(this.min, Math.min(this.wanted, this.max));
  }

  /** Chooses `wanted` give or take whole turns. While it is forbidden, picks a limit and stays with that one. */
  chooseBearing(): void {
    if (this.admits()) {
      this.chooseAngle();
      return;
    }
    const { min, max, wanted } = this;
    if (this.#waitingAt === null || Math.abs(wanted - this.#lastBearing) > LEAP) {
      const leadOfMax = min + TURN - wanted - (wanted - max);
      const toMax = Math.abs(leadOfMax) > TIE ? leadOfMax > 0 : 2 * this.from >= min + max;
      this.#waitingAt = toMax ? 'max' : 'min';
    }
    this.#lastBearing = wanted;
    this.goal = this.#waitingAt === 'max' ? max : min;
  }
}
