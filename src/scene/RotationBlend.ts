import { wrapAngle } from '../core/range.js';
import { Quat } from '../math/Quat.js';
import { Turn, type TurnAxes, yawAbout } from '../math/Turn.js';

const opposite = /* @__PURE__ */ new Quat();
const turn = /* @__PURE__ */ new Turn();

/** Blends two rotations that may both be moving: a yaw about up, and the rest the shorter way. Level ones stay level. */
export class RotationBlend {
  /** The yaw last used. As the two move on past half a turn apart, the blend must not switch sides. */
  yaw = 0;

  /** Sets `target`, which may be `b`, to a share of the way from `a` to `b`. */
  mix(a: Quat, b: Quat, share: number, axes: TurnAxes, target: Quat): Quat {
    const { up } = axes;
    // This is b after half a turn about up. Any yaw of b is a sum of the two, by the cosine and sine of half its angle.
    const { x, y, z, w } = opposite.setProduct(yawAbout(up, 1, 0), b);
    const cosine = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    const sine = -(a.x * x + a.y * y + a.z * z + a.w * w);
    const alignment = Math.sqrt(cosine * cosine + sine * sine);
    // From straight up to straight down there is no yaw to find.
    if (alignment < 1e-6) return turn.between(a, b, axes).scale(share).applyTo(target.copy(a), up);
    this.yaw += wrapAngle(2 * Math.atan2(sine, cosine) - this.yaw);

    // Without its yaw, b is a slerp away from a.
    const tilt = Math.acos(Math.min(alignment, 1 - 1e-15));
    const ofA = Math.sin((1 - share) * tilt) * alignment;
    const ofB = Math.sin(share * tilt);
    target.x = ofA * a.x + ofB * (cosine * b.x - sine * x);
    target.y = ofA * a.y + ofB * (cosine * b.y - sine * y);
    target.z = ofA * a.z + ofB * (cosine * b.z - sine * z);
    target.w = ofA * a.w + ofB * (cosine * b.w - sine * w);
    const half = (this.yaw * share) / 2;
    return target.setProduct(yawAbout(up, Math.sin(half), Math.cos(half)), target.normalize());
  }
}
