import { Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { clamp } from '../core/range.js';
import type { Quat } from '../math/Quat.js';
import { Turn } from '../math/Turn.js';

/** Three turns of four numbers each, three for the body and then the yaw: the whole turn, and its slope at either end. */
const WHOLE = 0;
const LEAVING = 4;
const ARRIVING = 8;

/** A slope that is too steep for the turn swings about a third of this many radians past its key, at most. */
const SWING = 0.15;

const turn = /* @__PURE__ */ new Turn();
const cross = /* @__PURE__ */ new Vector3();

/** A turn from one orientation to another with given rates at its ends: a cubic for the yaw, and for each axis of the rest. */
export class SmoothTurn {
  readonly #from: Quat;
  readonly #up: Vector3;
  readonly #parts: number[];
  /** The power of the slopes' weights: 2 for a cubic, and more where a rate has to die away sooner. */
  readonly #fade: number = 2;

  /** `leaving` and `arriving` are turn rates, for one unit of the share. */
  constructor(from: Quat, whole: Turn, leaving: Turn, arriving: Turn, up: Vector3) {
    const parts: number[] = [];
    for (const { body, yaw } of [whole, leaving, arriving]) parts.push(body.x, body.y, body.z, yaw);
    for (let i = LEAVING; i < parts.length; i++) {
      const steepest = 3 * parts[i % LEAVING];
      this.#fade = Math.max(
        this.#fade,
        Math.abs(parts[i] - clamp(parts[i], Math.min(steepest, 0), Math.max(steepest, 0))) / SWING,
      );
    }
    // At the far end of a rotation vector, a turn rate needs a different slope: the inverse right Jacobian gives it.
    const half = whole.body.length() / 2;
    const bend = half > 1e-4 ? (1 - half / Math.tan(half)) / (4 * half * half) : 1 / 12;
    const slope = turn.body.copy(arriving.body);
    slope.addScaledVector(cross.crossVectors(whole.body, slope), 1 / 2);
    slope.addScaledVector(cross.crossVectors(whole.body, cross), bend).toArray(parts, ARRIVING);
    this.#from = from;
    this.#up = up;
    this.#parts = parts;
  }

  at(share: number, target: Quat): Quat {
    const parts = this.#parts;
    const fade = this.#fade;
    const rest = 1 - share;
    const whole = smoothstep(share);
    const leaving = share * (fade === 2 ? rest * rest : rest ** fade);
    const arriving = -rest * (fade === 2 ? share * share : share ** fade);
    const body = turn.body;
    body.x = whole * parts[WHOLE] + leaving * parts[LEAVING] + arriving * parts[ARRIVING];
    body.y = whole * parts[WHOLE + 1] + leaving * parts[LEAVING + 1] + arriving * parts[ARRIVING + 1];
    body.z = whole * parts[WHOLE + 2] + leaving * parts[LEAVING + 2] + arriving * parts[ARRIVING + 2];
    turn.yaw = whole * parts[WHOLE + 3] + leaving * parts[LEAVING + 3] + arriving * parts[ARRIVING + 3];
    return turn.applyTo(target.copy(this.#from), this.#up);
  }
}
