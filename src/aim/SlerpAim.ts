import { Vector3 } from 'three';
import { Quat } from '../math/Quat.js';
import { Turn } from '../math/Turn.js';
import type { Gap } from '../path/keys.js';
import type { KeySpacing } from '../timing/KeySpacing.js';
import { type Blend, KeyedAim } from './KeyedAim.js';
import { addSpin } from './PathAim.js';
import type { RotationKeys } from './RotationKeys.js';
import type { RotationMode } from './settings.js';

const turn = /* @__PURE__ */ new Turn();
const beside = /* @__PURE__ */ new Quat();
const part = /* @__PURE__ */ new Vector3();

/** Turns from key to key by plain slerp, or with `'blend'` drawn toward the keys beside them. Spins go on top. */
export class SlerpAim extends KeyedAim {
  readonly #mode: RotationMode;

  constructor(keys: RotationKeys, spacing: KeySpacing, mode: RotationMode) {
    super(keys, spacing);
    this.#mode = mode;
  }

  protected override blendOver({ from, to, before, after }: Gap<Quat>): Blend {
    const plain = this.#slerp(from, to);
    if (this.#mode === 'slerp') return plain;
    const outer = this.#slerp(before?.key ?? from, after?.key ?? to);
    return {
      at: (share, target) =>
        turn
          .finish(plain.at(share, target), outer.at(share, beside), this.up)
          .scale(2 * share * (1 - share))
          .applyTo(target, this.up),
    };
  }

  #slerp(from: Quat, to: Quat): Blend {
    const { body } = new Turn().finish(from, to, this.up);
    return {
      at: (share, target) => target.setProduct(from, target.setFromVector(part.copy(body).multiplyScalar(share))),
    };
  }

  protected override blendOn(leg: number, gap: Gap<Quat>): Blend {
    const blend = this.blendOver(gap);
    if (!this.placement.frames.geometry.endOfLeg(leg).spin) return blend;
    return { at: (share, target) => addSpin(this, leg, share, blend.at(share, target)) };
  }
}
