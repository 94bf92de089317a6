import type { Vector3 } from 'three';
import { Frame } from './Frame.js';
import { Quat } from './Quat.js';
import type { Xyz } from './types.js';

/** Headings about an up direction. */
export class Compass {
  /** The frame whose heading and pitch are 0. */
  readonly zero = new Frame();

  constructor(up: Vector3) {
    const { zero } = this;
    zero.forward.set(0, -1, 0);
    if (Math.abs(up.z) < 0.9) zero.forward.set(0, 0, 1);
    zero.forward.projectOnPlane(up).normalize();
    zero.level(up);
  }

  /** The heading of a unit direction, in radians to the left, or NaN if it is vertical. */
  headingOf(direction: Vector3): number {
    const along = direction.dot(this.zero.forward);
    const across = direction.dot(this.zero.left);
    return along * along + across * across > 1e-20 ? Math.atan2(across, along) : NaN;
  }
}

/** A compass that finds an upright rotation in half the time that building its frame takes. */
export class QuickCompass extends Compass {
  /** The rotation of `zero`, unless that is none. */
  readonly #rotation = this.zero.up.y === 1 ? undefined : this.zero.toQuaternion(new Quat());

  /** Sets `target` to the upright rotation that takes +Z to a direction of any length. Returns false if that has no heading. */
  face(direction: Xyz, target: Quat): boolean {
    const rotation = this.#rotation;
    const { zero } = this;
    const x = rotation ? zero.left.dot(direction) : direction.x;
    const y = rotation ? zero.up.dot(direction) : direction.y;
    const z = rotation ? zero.forward.dot(direction) : direction.z;
    const runSq = x * x + z * z;
    const run = Math.sqrt(runSq);
    // The sine and cosine of half the yaw, and of half the pitch, each pair to a scale of its own.
    const yawSine = z < 0 ? run - z : x;
    const yawCosine = z < 0 ? x : run + z;
    const pitchCosine = Math.sqrt(runSq + y * y) + run;
    const scale = 1 / Math.sqrt((yawSine * yawSine + yawCosine * yawCosine) * (pitchCosine * pitchCosine + y * y));
    target.x = -y * yawCosine * scale;
    target.y = pitchCosine * yawSine * scale;
    target.z = y * yawSine * scale;
    target.w = pitchCosine * yawCosine * scale;
    if (rotation) target.setProduct(rotation, target);
    return scale < 1e100 && scale > 0;
  }
}
