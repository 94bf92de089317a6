import { lerp } from '../core/lerp.js';
import { angleBetween } from '../math/Quat.js';
import { Turn } from '../math/Turn.js';
import type { UprightFrames } from '../path/UprightFrames.js';
import { changesOnTheSpot, isTimedWait } from '../timing/KeyedValues.js';
import type { RotationKeys } from './RotationKeys.js';

const turn = /* @__PURE__ */ new Turn();

/** How far the waypoints turn the view on each leg, which is what `turnSpeed` limits. */
export class LegTurns {
  readonly #frames: UprightFrames;
  readonly #keys: RotationKeys | undefined;
  readonly #turns: boolean;
  #changeOn: ((leg: number) => number) | undefined;
  /** The gap between two keys that was last looked at, and its whole turn. */
  #gap = { from: 0, to: 0, angle: 0 };

  /** `turns` is whether the object is turned at all. */
  constructor(frames: UprightFrames, keys: RotationKeys | undefined, turns: boolean) {
    this.#frames = frames;
    this.#keys = keys;
    this.#turns = turns;
  }

  /** In radians. */
  angleOn(leg: number): number {
    const { geometry, roll, ups } = this.#frames;
    if (!geometry.joins(leg)) return 0;
    const spin = this.#turns ? 2 * Math.PI * (geometry.endOfLeg(leg).spin ?? 0) : 0;
    const angle = this.#keys ? this.#keyedTurn(this.#keys, leg, spin) : Math.abs(spin);
    if (geometry.legLength(leg) > 0) return angle;
    // On a leg that goes nowhere, a roll, a zoom or a change of value counts as turning, or it would take no time.
    const rolled = roll && this.#turns ? Math.abs(roll.atStop(leg + 1) - roll.atStop(leg)) : 0;
    const tilted = ups && this.#keys ? ups.atStop(leg).distanceTo(ups.atStop(leg + 1)) : 0;
    this.#changeOn ??= changesOnTheSpot(geometry);
    return Math.max(angle, rolled, tilted > 1e-6 ? tilted : 0, this.#changeOn(leg));
  }

  /** A turn between keys several legs apart is shared by length. */
  #keyedTurn(keys: RotationKeys, leg: number, spin: number): number {
    const geometry = this.#frames.geometry;
    if (!(leg >= this.#gap.from && leg < this.#gap.to)) {
      const from = keys.before(leg);
      const to = keys.after(leg + 1);
      const turns = geometry.isOneTake(from, to) && !(keys.facesAhead(leg) && !spin);
      this.#gap = { from, to, angle: turns ? turnBetween(keys, from, to) : 0 };
    }
    const { from, to, angle } = this.#gap;
    if (spin && to === from + 1)
      return Math.hypot(turn.between(keys.at(from), keys.at(to), keys).yaw + spin, turn.body.length());
    if (to === from + 1) return angle;
    const length = geometry.distanceOf(to) - geometry.distanceOf(from);
    const shared =
      angle && angle * (length && !isTimedWait(geometry, leg) ? geometry.legLength(leg) / length : 1 / (to - from));
    const tracked = keys.trackingOn(leg)?.weight;
    return Math.abs(spin) + (tracked ? lerp(shared, turnBetween(keys, leg, leg + 1), tracked) : shared);
  }
}

/** Rounding alone does not make twins a turn on the spot. */
function turnBetween(keys: RotationKeys, from: number, to: number): number {
  const angle = angleBetween(keys.at(from), keys.at(to));
  return angle < 1e-6 ? 0 : angle;
}
