import { Quaternion } from 'three';
import type { Quat } from '../math/Quat.js';
import type { Gap } from '../path/keys.js';
import type { KeySpacing } from '../timing/KeySpacing.js';
import { type Blend, KeyedAim } from './KeyedAim.js';
import { addSpin } from './PathAim.js';
import type { RotationKeys } from './RotationKeys.js';
import type { RotationMode } from './settings.js';

const inner = /* @__PURE__ */ new Quaternion();
const outer = /* @__PURE__ */ new Quaternion();

/** Turns from key to key by plain slerp, or with `'blend'` drawn toward the keys beside them. Spins go on top. */
export class SlerpAim extends KeyedAim {
  readonly #mode: RotationMode;

  constructor(keys: RotationKeys, spacing: KeySpacing, mode: RotationMode) {
    super(keys, spacing);
    this.#mode = mode;
  }

  protected override blendOver({ from, to, before, after }: Gap<Quat>): Blend {
    const [a, b, c, d] = [before?.key ?? from, from, to, after?.key ?? to].map((key) => new Quaternion().copy(key));
    return {
      at: (share, target) => {
        inner.slerpQuaternions(b, c, share);
        if (this.#mode === 'blend') inner.slerp(outer.slerpQuaternions(a, d, share), 2 * share * (1 - share));
        return target.copy(inner);
      },
    };
  }

  protected override blendOn(leg: number, gap: Gap<Quat>): Blend {
    const blend = this.blendOver(gap);
    if (!this.placement.frames.geometry.endOfLeg(leg).spin) return blend;
    return { at: (share, target) => addSpin(this, leg, share, blend.at(share, target)) };
  }
}
