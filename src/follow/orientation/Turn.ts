import { Quaternion, Vector3 } from 'three';
import type { Frame } from '../../adapters/Frame.js';
import { wrapAngle } from '../../core/range.js';

/** The sine of 70°. A view any steeper has no heading to speak of. */
const STEEP = 0.94;

const relative = /* @__PURE__ */ new Quaternion();
const step = /* @__PURE__ */ new Quaternion();
const first = /* @__PURE__ */ new Vector3();
const second = /* @__PURE__ */ new Vector3();

/** The world's up, and the model's own axes. */
export interface TurnAxes {
  readonly up: Vector3;
  readonly nose: Frame;
}

/**
 * A turn in two parts that run at once: a yaw about the world's up, and a rotation vector in the model's own axes.
 * Between level orientations the second is pure pitch, so any share of the two keeps the horizon level. Unlike
 * Euler angles, this has no trouble with a view straight up or down.
 */
export class Turn {
  yaw = 0;
  readonly body = new Vector3();

  /** The shorter turn from `a` to `b`. */
  between(a: Quaternion, b: Quaternion, { up, nose }: TurnAxes): this {
    relative.copy(a).invert().premultiply(b);
    const aboutUp = relative.x * up.x + relative.y * up.y + relative.z * up.z;
    // From straight up to straight down, any yaw gets there. The one between the model's sides stays level.
    const overTheTop = aboutUp * aboutUp + relative.w * relative.w < 1e-12;
    const twist = overTheTop ? headingChange(a, b, nose.left, up) : wrapAngle(2 * Math.atan2(aboutUp, relative.w));
    // Following the nose's own heading keeps a roll from leaking into the yaw. For level keys the two agree,
    // but for half a turn where one of them looks past the vertical.
    const heading = headingChange(a, b, nose.forward, up);
    const hasHeading = Math.abs(first.dot(up)) < STEEP && Math.abs(second.dot(up)) < STEEP;
    this.yaw = hasHeading && Math.abs(wrapAngle(heading - twist)) < 2.5 ? heading : twist;
    this.finish(a, b, up);
    // Of the two half turns in pitch, take the one that passes through upright.
    if (
      overTheTop &&
      second
        .copy(nose.up)
        .applyAxisAngle(first.copy(this.body).normalize(), Math.PI / 2)
        .applyQuaternion(a)
        .dot(up) < -1e-6
    ) {
      this.body.negate();
    }
    return this;
  }

  /** Sets `body` to what is left of the turn from `a` to `b` after the yaw. */
  finish(a: Quaternion, b: Quaternion, up: Vector3): this {
    const { x, y, z, w } = relative.setFromAxisAngle(up, this.yaw).multiply(a).invert().multiply(b);
    const sine = Math.sqrt(x * x + y * y + z * z);
    this.body.set(x, y, z).multiplyScalar(((w < 0 ? -2 : 2) * Math.atan2(sine, Math.abs(w))) / (sine || 1));
    return this;
  }

  /** Scales both parts. */
  scale(factor: number): this {
    this.yaw *= factor;
    this.body.multiplyScalar(factor);
    return this;
  }

  /** Makes this turn on `target`. */
  applyTo(target: Quaternion, up: Vector3): Quaternion {
    const { x, y, z } = this.body;
    const angle = Math.sqrt(x * x + y * y + z * z);
    const scale = angle > 0 ? Math.sin(angle / 2) / angle : 0;
    target.multiply(step.set(x * scale, y * scale, z * scale, Math.cos(angle / 2)));
    const sine = Math.sin(this.yaw / 2);
    return target.premultiply(step.set(up.x * sine, up.y * sine, up.z * sine, Math.cos(this.yaw / 2)));
  }
}

/** How far one of the model's axes swings about `up`. Leaves the axis, as `a` and `b` hold it, in `first` and `second`. */
function headingChange(a: Quaternion, b: Quaternion, axis: Vector3, up: Vector3): number {
  first.copy(axis).applyQuaternion(a);
  second.copy(axis).applyQuaternion(b);
  const cross =
    up.x * (first.y * second.z - first.z * second.y) +
    up.y * (first.z * second.x - first.x * second.z) +
    up.z * (first.x * second.y - first.y * second.x);
  return Math.atan2(cross, first.dot(second) - first.dot(up) * second.dot(up));
}
