import { Vector3 } from 'three';
import { wrapAngle } from '../core/range.js';
import { Quat } from '../math/Quat.js';
import { slerp } from '../math/slerp.js';
import { Turn, type TurnAxes } from '../math/Turn.js';

const relative = /* @__PURE__ */ new Quat();
const step = /* @__PURE__ */ new Quat();
const about = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Turn();

/** Blends two rotations that may both be moving: a yaw about up, and the rest the shorter way. Level ones stay level. */
export class RotationBlend {
  /** The yaw last used. As the two move on past half a turn apart, the blend must not switch sides. */
  yaw = 0;

  /** Sets `target`, which may be `b`, to a share of the way from `a` to `b`. */
  mix(a: Quat, b: Quat, share: number, axes: TurnAxes, target: Quat): Quat {
    const { up } = axes;
    const { w } = relative.setProduct(b, relative.copy(a).invert());
    const aboutUp = up.dot(relative);
    // From straight up to straight down there is no yaw to find.
    if (aboutUp * aboutUp + w * w < 1e-12) return turn.between(a, b, axes).scale(share).applyTo(target.copy(a), up);
    this.yaw += wrapAngle(2 * Math.atan2(aboutUp, w) - this.yaw);
    step.x = up.x * aboutUp;
    step.y = up.y * aboutUp;
    step.z = up.z * aboutUp;
    step.w = -w;
    slerp(a, step.setProduct(step.normalize(), b), share, target);
    return target.setProduct(step.setFromVector(about.copy(up).multiplyScalar(this.yaw * share)), target);
  }
}
