import { wrapAngle } from '../core/range.js';
import { Quat } from '../math/Quat.js';
import { slerp } from '../math/slerp.js';
import { Turn, type TurnAxes, yawAbout } from '../math/Turn.js';

const relative = /* @__PURE__ */ new Quat();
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
    const size = Math.sqrt(aboutUp * aboutUp + w * w);
    // From straight up to straight down there is no yaw to find.
    if (size < 1e-6) return turn.between(a, b, axes).scale(share).applyTo(target.copy(a), up);
    this.yaw += wrapAngle(2 * Math.atan2(aboutUp, w) - this.yaw);
    const half = (this.yaw * share) / 2;
    slerp(a, relative.setProduct(yawAbout(up, aboutUp / size, -w / size), b), share, target);
    return target.setProduct(yawAbout(up, Math.sin(half), Math.cos(half)), target);
  }
}
