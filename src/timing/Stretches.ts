import { bisect } from '../math/search.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { LegTiming } from './LegTiming.js';
import { Stretch } from './Stretch.js';

/** What a pass is cut into stretches by. None of it is the pace itself. */
export interface CuttingRules {
  /** How far the waypoints turn the view on a leg, in radians, and how fast it may turn. */
  angleOn(leg: number): number;
  readonly turnSpeed: number;
  /** Whether untimed legs take their neighbours' pace, as no other is given. */
  readonly borrows: boolean;
  /** Whether a hold at either end is shared between two passes, as in a ping-pong. */
  readonly sharesEndHolds: boolean;
  /** Whether a pass that has nothing to do still takes time, as no speed is given. */
  readonly fillsTime: boolean;
  /** Whether holds, times and the waypoints' speeds are passed over, but for the time of a turn on the spot. */
  readonly neverWaits?: boolean;
  /** Gives what stands in for the stretch of one untimed leg, if speed is limited along it. */
  readonly limitSpeed?: (leg: number, stretch: Stretch) => Stretch;
}

/** One pass, cut into a list of stretches. There is always one, though it may take no time. */
export class Stretches {
  readonly geometry: PathGeometry;
  readonly rules: CuttingRules;
  readonly list: Stretch[] = [];
  /** The length that is travelled at the follower's speed, and the time that stretches take at a speed of their own. */
  cruiseLength = 0;
  ownSeconds = 0;
  /** The time that the waypoints give, holds included, and whether that is all the time there is. */
  givenSeconds = 0;
  isTimed = true;
  /** The leg that each stretch starts on. */
  readonly legs: number[] = [];
  readonly #timing: LegTiming;
  /** A path that neither moves nor turns still fills its time, as a fixed pose. */
  readonly #isIdle: boolean;

  constructor(geometry: PathGeometry, rules: CuttingRules) {
    const { legCount, spline } = geometry;
    const hasHolds = !rules.neverWaits && geometry.hasAny('hold');
    this.geometry = geometry;
    this.rules = rules;
    this.#timing = new LegTiming(geometry, (leg) => this.#turnSeconds(leg));
    this.#isIdle = rules.fillsTime && spline.legLengths.every((_, leg) => !(rules.angleOn(leg) / rules.turnSpeed));
    for (let stop = 0; stop <= legCount; stop++) {
      if (hasHolds) this.#addHold(stop);
      if (stop < legCount) this.#addLeg(stop);
    }
    if (this.list.length === 0) this.#add(0, new Stretch(legCount, 0));
  }

  /** The stop at which a stretch ends. */
  endOf(index: number): number {
    return this.legs[index] + this.list[index].legCount;
  }

  /** The index of the last stretch that starts on a leg or before it, or else 0. */
  indexOfLeg(leg: number): number {
    return bisect(this.legs, leg, 0, this.list.length - 1);
  }

  #turnSeconds(leg: number): number {
    return this.#isIdle ? 1 : this.rules.angleOn(leg) / this.rules.turnSpeed;
  }

  #addHold(stop: number): void {
    const geometry = this.geometry;
    const { hold } = stop === geometry.legCount ? geometry.endOfLeg(stop - 1) : geometry.stop(stop);
    if (!hold) return;
    const stretch = new Stretch(0, 0);
    stretch.given = this.rules.sharesEndHolds && stop % geometry.legCount === 0 ? hold / 2 : hold;
    this.#add(stop, stretch);
  }

  #addLeg(leg: number): void {
    const { borrows, neverWaits, angleOn, limitSpeed } = this.rules;
    const length = this.geometry.legLength(leg);
    const stretch = new Stretch(1, length);
    if (!neverWaits || (length === 0 && angleOn(leg) > 0)) stretch.given = this.#timing.secondsOn(leg);
    stretch.isCut = !this.geometry.joins(leg);
    if (stretch.cruises) {
      const speed = neverWaits ? 0 : this.#timing.speedOn(leg);
      const limit = length / this.#turnSeconds(leg);
      stretch.borrows = borrows && !speed;
      stretch.ownSpeed = stretch.borrows ? this.#timing.borrowedSpeed(leg) : speed;
      stretch.limit = speed && speed <= limit ? Infinity : limit;
    } else if (!stretch.given) {
      stretch.turning = this.#turnSeconds(leg);
      if (!stretch.turning && !stretch.isCut) return;
    }
    this.#add(leg, limitSpeed && stretch.cruises ? limitSpeed(leg, stretch) : stretch);
  }

  #add(leg: number, stretch: Stretch): void {
    const { length, given, ownSpeed, cruises } = stretch;
    const last = this.list.at(-1);
    this.givenSeconds += given;
    this.isTimed &&= !cruises && !stretch.turning;
    if (ownSpeed) this.ownSeconds += length / ownSpeed;
    else if (cruises) this.cruiseLength += length;
    if (last?.length && length && this.#runsOn(last, leg, stretch)) {
      last.legCount = leg + 1 - this.legs[this.legs.length - 1];
      last.length += length;
      last.given += given;
    } else {
      this.list.push(stretch);
      this.legs.push(leg);
    }
  }

  /** Whether a moving leg is paced as one with the stretch before. Waypoints with no time of their own break no timed run. */
  #runsOn(last: Stretch, leg: number, { given, ownSpeed, borrows, limit }: Stretch): boolean {
    if (!given) {
      const isAlike = last.ownSpeed === ownSpeed && last.borrows === borrows && last.limit === limit;
      return isAlike && !last.given && !this.rules.limitSpeed;
    }
    // Where a waypoint is repeated, the stretch before ends on another stop than this leg leaves.
    const isUntimed = (stop: number): boolean =>
      this.geometry.stop(stop).time === undefined && !this.geometry.stop(stop).duration;
    return [this.endOf(this.list.length - 1), leg].every(isUntimed) && !this.geometry.endOfLeg(leg).duration;
  }
}
