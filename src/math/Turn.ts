import { Vector3 } from 'three';
import { wrapAngle } from '../core/range.js';
import { type Frame, STEEP } from './Frame.js';
import { Quat } from './Quat.js';

/** A heading and a twist that differ by more radians than this are really half a turn apart. */
const OPPOSED = 2.5;

const relative = /* @__PURE__ */ new Quat();
const step = /* @__PURE__ */ new Quat();
const about = /* @__PURE__ */ new Vector3();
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
  between(a: Quat, b: Quat, { up, nose }: TurnAxes): this {
    relative.setProduct(b, relative.copy(a).invert());
    const aboutUp = up.dot(relative);
    // From straight up to straight down, any yaw gets there. The one between the model's sides stays level.
    const overTheTop = aboutUp * aboutUp + relative.w * relative.w < 1e-12;
    const twist = overTheTop ? headingChange(a, b, nose.left, up) : wrapAngle(2 * Math.atan2(aboutUp, relative.w));
    // Following the nose's own heading keeps a roll from leaking into the yaw. For level keys the two agree,
    // but for half a turn where one of them looks past the vertical.
    const heading = headingChange(a, b, nose.forward, up);
    const hasHeading = Math.abs(first.dot(up)) < STEEP && Math.abs(second.dot(up)) < STEEP;
    this.yaw = hasHeading && Math.abs(wrapAngle(heading - twist)) < OPPOSED ? heading : twist;
    // The body's part is what is left after the yaw.
    const { x, y, z, w } = relative.setProduct(relative.setTurned(a, up, this.yaw).invert(), b);
    const sine = Math.sqrt(x * x + y * y + z * z);
    this.body.set(x, y, z).multiplyScalar(((w < 0 ? -2 : 2) * Math.atan2(sine, Math.abs(w))) / (sine || 1));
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

  /** Scales both parts. */
  scale(factor: number): this {
    this.yaw *= factor;
    this.body.multiplyScalar(factor);
    return this;
  }

  /** Makes this turn on `target`. */
  applyTo(target: Quat, up: Vector3): Quat {
    target.setProduct(target, step.setFromVector(this.body));
    return target.setTurned(target, up, this.yaw);
  }
}

/** How far one of the model's axes swings about `up`. Leaves the axis, as `a` and `b` hold it, in `first` and `second`. */
function headingChange(a: Quat, b: Quat, axis: Vector3, up: Vector3): number {
  first.copy(axis).applyQuaternion(a);
  second.copy(axis).applyQuaternion(b);
  const across = about.crossVectors(first, second).dot(up);
  return Math.atan2(across, first.dot(second) - first.dot(up) * second.dot(up));
}
