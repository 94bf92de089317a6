import { Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { clamp } from '../core/range.js';
import type { Quat } from '../math/Quat.js';
import { Turn } from '../math/Turn.js';

/** A slope that is too steep for the turn swings about a third of this many radians past its key, at most. */
const SWING = 0.15;

const turn = /* @__PURE__ */ new Turn();
const cross = /* @__PURE__ */ new Vector3();

const termsOf = ({ body, yaw }: Turn): number[] => [body.x, body.y, body.z, yaw];

/** A turn from one orientation to another with given rates at its ends: a cubic for the yaw, and for each axis of the rest. */
export class SmoothTurn {
  readonly #from: Quat;
  readonly #up: Vector3;
  /** The whole turn and its two slopes, each as the body's x, y and z and then the yaw. */
  readonly #terms: number[];
  /** The power of the slopes' weights: 2 for a cubic, and more where a rate has to die away sooner. */
  readonly #fade: number = 2;

  /** `leaving` and `arriving` are turn rates, for one unit of the share. It takes all three turns over. */
  constructor(from: Quat, whole: Turn, leaving: Turn, arriving: Turn, up: Vector3) {
    const listed = (): number[] => [...termsOf(whole), ...termsOf(leaving), ...termsOf(arriving)];
    const excess = (slope: number, i: number, terms: number[]): number => {
      const steepest = 3 * terms[i % 4];
      return Math.abs(slope - clamp(slope, Math.min(steepest, 0), Math.max(steepest, 0))) / SWING;
    };
    this.#fade = Math.max(2, ...listed().map(excess));
    // At the far end of a rotation vector, a turn rate needs a different slope: the inverse right Jacobian gives it.
    const half = whole.body.length() / 2;
    const bend = half > 1e-4 ? (1 - half / Math.tan(half)) / (4 * half * half) : 1 / 12;
    arriving.body.addScaledVector(cross.crossVectors(whole.body, arriving.body), 1 / 2);
    arriving.body.addScaledVector(cross.crossVectors(whole.body, cross), bend);
    this.#from = from;
    this.#up = up;
    this.#terms = listed();
  }

  at(share: number, target: Quat): Quat {
    const fade = this.#fade;
    const rest = 1 - share;
    const whole = smoothstep(share);
    const leaving = share * (fade === 2 ? rest * rest : rest ** fade);
    const arriving = -rest * (fade === 2 ? share * share : share ** fade);
    const terms = this.#terms;
    turn.body.x = whole * terms[0] + leaving * terms[4] + arriving * terms[8];
    turn.body.y = whole * terms[1] + leaving * terms[5] + arriving * terms[9];
    turn.body.z = whole * terms[2] + leaving * terms[6] + arriving * terms[10];
    turn.yaw = whole * terms[3] + leaving * terms[7] + arriving * terms[11];
    return turn.applyTo(target.copy(this.#from), this.#up);
  }
}
