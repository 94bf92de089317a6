import { Vector3 } from 'three';
import { smoothstep } from '../../core/easings.js';
import { clamp } from '../../core/range.js';
import type { LegShare } from '../../math/Cubics.js';
import { rateAtKey, type Spacing, spanTo } from '../../math/monotone.js';
import type { Quat } from '../../math/Quat.js';
import { Turn, type TurnAxes } from '../../math/Turn.js';

/** A leg has its first key, then three turns of four numbers each: the whole turn, and its slope at either end. */
const KEY = 0;
const WHOLE = 4;
const LEAVING = 8;
const ARRIVING = 12;
/** The power of the slopes' weights: 2 for a cubic, and more where an imposed rate has to die away sooner. */
const FADE = 16;
const STRIDE = 17;

/** An imposed rate swings about a third of this many radians past its key, at most. */
const SWING = 0.15;

const turn = /* @__PURE__ */ new Turn();
const cross = /* @__PURE__ */ new Vector3();

/** What bears on a row of keys besides their orientations. */
export interface TurnExtras {
  /** Whole extra turns on a leg. */
  spinOn(leg: number): number;
  /** The turn rate that a key must have to meet some other motion, if any. */
  rateAt(key: number): Turn | undefined;
}

/** Rotation through keys with a continuous turn rate: a monotone cubic for the yaw and for each axis of the rest. */
export class SmoothTurns {
  readonly #legs: Float64Array;
  readonly #up: Vector3;

  constructor(keys: readonly Quat[], spacing: Spacing, axes: TurnAxes, extras?: TurnExtras) {
    const { spans } = spacing;
    const legs = new Float64Array(spans.length * STRIDE);
    this.#legs = legs;
    this.#up = axes.up;
    for (let leg = 0; leg < spans.length; leg++) {
      legs.set([keys[leg].x, keys[leg].y, keys[leg].z, keys[leg].w], leg * STRIDE + KEY);
      turn.between(keys[leg], keys[leg + 1], axes).body.toArray(legs, leg * STRIDE + WHOLE);
      legs[leg * STRIDE + WHOLE + 3] = turn.yaw + 2 * Math.PI * (extras?.spinOn(leg) ?? 0);
      legs[leg * STRIDE + FADE] = 2;
    }
    const changes = [0, 1, 2, 3].map((part) => (leg: number) => legs[leg * STRIDE + WHOLE + part]);
    for (let key = 0; key <= spans.length; key++) {
      const imposed = extras?.rateAt(key);
      for (let part = 0; part < 4; part++) {
        const rate = imposed
          ? part < 3
            ? imposed.body.getComponent(part)
            : imposed.yaw
          : rateAtKey(key, spacing, changes[part]);
        if (key < spans.length) this.#setSlope(key, LEAVING, part, rate * spans[key]);
        if (key > 0) this.#setSlope(key - 1, ARRIVING, part, rate * spanTo(key, key - 1, spacing));
      }
      if (key > 0) this.#matchArrival((key - 1) * STRIDE);
    }
  }

  /** The orientation at a share of a leg's time. */
  at({ leg, share }: LegShare, target: Quat): Quat {
    const legs = this.#legs;
    // The mask changes nothing, but spares the engine its checks for overflow.
    const at = Math.imul(leg, STRIDE) & 0x3fffffff;
    const rest = 1 - share;
    const fade = legs[at + FADE];
    const whole = smoothstep(share);
    const leaving = share * (fade === 2 ? rest * rest : rest ** fade);
    const arriving = -rest * (fade === 2 ? share * share : share ** fade);
    const { body } = turn;
    body.x = whole * legs[at + WHOLE] + leaving * legs[at + LEAVING] + arriving * legs[at + ARRIVING];
    body.y = whole * legs[at + WHOLE + 1] + leaving * legs[at + LEAVING + 1] + arriving * legs[at + ARRIVING + 1];
    body.z = whole * legs[at + WHOLE + 2] + leaving * legs[at + LEAVING + 2] + arriving * legs[at + ARRIVING + 2];
    turn.yaw = whole * legs[at + WHOLE + 3] + leaving * legs[at + LEAVING + 3] + arriving * legs[at + ARRIVING + 3];
    target.x = legs[at + KEY];
    target.y = legs[at + KEY + 1];
    target.z = legs[at + KEY + 2];
    target.w = legs[at + KEY + 3];
    return turn.applyTo(target, this.#up);
  }

  #setSlope(leg: number, end: number, part: number, slope: number): void {
    const legs = this.#legs;
    const at = leg * STRIDE;
    const steepest = 3 * legs[at + WHOLE + part];
    const excess = Math.abs(slope - clamp(slope, Math.min(steepest, 0), Math.max(steepest, 0)));
    legs[at + end + part] = slope;
    legs[at + FADE] = Math.max(legs[at + FADE], excess / SWING);
  }

  /** At the far end of a rotation vector, a turn rate needs a different slope: the inverse right Jacobian gives it. */
  #matchArrival(at: number): void {
    const whole = turn.body.fromArray(this.#legs, at + WHOLE);
    const half = whole.length() / 2;
    const bend = half > 1e-4 ? (1 - half / Math.tan(half)) / (4 * half * half) : 1 / 12;
    const slope = new Vector3().fromArray(this.#legs, at + ARRIVING);
    slope.addScaledVector(cross.crossVectors(whole, slope), 1 / 2);
    slope.addScaledVector(cross.crossVectors(whole, cross), bend).toArray(this.#legs, at + ARRIVING);
  }
}
