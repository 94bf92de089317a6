import { bisect } from '../math/search.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { LegTiming, setsPace } from './LegTiming.js';
import { areAlike, Stretch } from './Stretch.js';
import type { TimingSettings } from './settings.js';

/** What holds a leg's speed down, beside the settings. */
export interface LegLimits {
  /** How far the waypoints turn the view on a leg, in radians. */
  angleOn(leg: number): number;
  /** Whether holds, times and the waypoints' speeds are passed over, but for the time of a turn on the spot. */
  readonly neverWaits?: boolean;
  /** Whether speed is limited along each untimed leg, so that no two are paced as one. */
  readonly slows?: boolean;
  /** Gives the stretch of one moving leg from its draft, which it must not keep. Other lists may share the result. */
  readonly stretchOn?: (leg: number, draft: Stretch) => Stretch;
}

/** Each leg is described here first, as most either join the stretch before or are as they were before an edit. */
const draft = /* @__PURE__ */ new Stretch(1, 0);

/** One pass, cut into a list of stretches. There is always one, though it may take no time. */
export class Stretches {
  readonly geometry: PathGeometry;
  readonly limits: LegLimits;
  readonly list: Stretch[] = [];
  /** The length that is travelled at the follower's speed, and the time that stretches take at a speed of their own. */
  cruiseLength = 0;
  ownSeconds = 0;
  /** The time that the waypoints give, holds included, and whether that is all the time there is. */
  givenSeconds = 0;
  isTimed = true;
  /** The leg that each stretch starts on. */
  readonly legs: number[] = [];
  /** There is none if no waypoint bears on the pace. */
  readonly #timing: LegTiming | undefined;
  /** A path that neither moves nor turns still fills its time, as a fixed pose. */
  readonly #isIdle: boolean = false;
  readonly #turnSpeed: number;
  /** Whether untimed legs take their neighbours' pace, as no other is given. */
  readonly #borrows: boolean;

  constructor(geometry: PathGeometry, { speed, duration, turnSpeed, loop }: TimingSettings, limits: LegLimits) {
    const { legCount, spline, hasCuts } = geometry;
    const hasHolds = geometry.hasAny('hold');
    if (setsPace(geometry)) this.#timing = new LegTiming(geometry, (leg) => this.#turnSeconds(leg));
    const isSlideShow = hasCuts && (hasHolds || this.#timing);
    this.geometry = geometry;
    this.limits = limits;
    this.#turnSpeed = turnSpeed;
    this.#borrows = !(speed || duration);
    this.#isIdle = !(speed || isSlideShow || spline.legLengths.some((length, leg) => length || this.#turnSeconds(leg)));
    for (let stop = 0; stop <= legCount; stop++) {
      // A ping-pong shares the hold at either end between two passes.
      if (hasHolds && !limits.neverWaits) this.#addHold(stop, loop === 'pingpong' && stop % legCount === 0 ? 1 / 2 : 1);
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
    return this.#isIdle ? 1 : this.limits.angleOn(leg) / this.#turnSpeed;
  }

  #addHold(stop: number, share: number): void {
    const geometry = this.geometry;
    const { hold } = stop === geometry.legCount ? geometry.endOfLeg(stop - 1) : geometry.stop(stop);
    if (!hold) return;
    const stretch = new Stretch(0, 0);
    stretch.given = share * hold;
    this.#add(stop, stretch);
  }

  #addLeg(leg: number): void {
    const { neverWaits, angleOn } = this.limits;
    const length = this.geometry.legLength(leg);
    const timing = !neverWaits || (length === 0 && angleOn(leg) > 0) ? this.#timing : undefined;
    draft.length = length;
    draft.given = timing ? timing.secondsOn(leg) : 0;
    draft.isCut = !this.geometry.joins(leg);
    const turning = draft.given ? 0 : this.#turnSeconds(leg);
    const speed = timing && draft.cruises ? timing.speedOn(leg) : 0;
    const limit = length / turning;
    draft.turning = length ? 0 : turning;
    draft.limit = length && !(speed && speed <= limit) ? limit : Infinity;
    draft.borrows = !!timing && draft.cruises && this.#borrows && !speed;
    draft.ownSpeed = timing && draft.borrows ? timing.borrowedSpeed(leg) : speed;
    if (length || turning || draft.given || draft.isCut) this.#add(leg, draft);
  }

  #add(leg: number, stretch: Stretch): void {
    const { length, given, ownSpeed, cruises } = stretch;
    const { list, legs, limits } = this;
    const last = list.length - 1;
    this.givenSeconds += given;
    this.isTimed &&= !cruises && !stretch.turning;
    if (ownSpeed) this.ownSeconds += length / ownSpeed;
    else if (cruises) this.cruiseLength += length;
    if (length && list.at(-1)?.length && this.#runsOn(list[last], leg, stretch)) {
      // The stretch of a single leg may be shared.
      if (list[last].legCount === 1) list[last] = list[last].clone();
      list[last].legCount = leg + 1 - legs[last];
      list[last].length += length;
      list[last].given += given;
    } else {
      list.push(length && limits.stretchOn ? limits.stretchOn(leg, stretch) : stretch.clone());
      legs.push(leg);
    }
  }

  /** Whether a moving leg is paced as one with the stretch before. Waypoints with no time of their own break no timed run. */
  #runsOn(last: Stretch, leg: number, stretch: Stretch): boolean {
    if (!stretch.given) return !this.limits.slows && areAlike(last, stretch);
    // Where a waypoint is repeated, the stretch before ends on another stop than this leg leaves.
    return (
      this.#isUntimed(leg) && this.#isUntimed(this.endOf(this.list.length - 1)) && !this.geometry.endOfLeg(leg).duration
    );
  }

  #isUntimed(stop: number): boolean {
    const { time, duration } = this.geometry.stop(stop);
    return time === undefined && !duration;
  }
}
