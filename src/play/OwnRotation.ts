import type { Object3D, Quaternion } from 'three';
import { Quat } from '../math/Quat.js';
import type { WorkingPose } from '../scene/Pose.js';

/** The rotation of an object that its player does not turn, kept apart from what the stages put on top of it. */
export class OwnRotation {
  readonly #plain = new Quat();
  readonly #shown = new Quat();
  readonly #current: Quaternion;

  constructor(object: Object3D) {
    this.#current = object.quaternion;
  }

  /** Gives a pose the rotation without what was put on top. */
  read({ quaternion }: WorkingPose): void {
    quaternion.copy(this.#shown.equals(this.#current) ? this.#plain : this.#current);
  }

  /** Settles what the object is given. If its owner has turned it since, that wins: anything on top would build up. */
  finish({ quaternion }: WorkingPose, isShown: boolean): void {
    const isTurned = !this.#shown.equals(this.#current);
    if (isTurned) quaternion.copy(this.#current);
    if (isTurned && isShown) this.#plain.copy(quaternion);
    if (isShown) this.#shown.copy(quaternion);
  }
}
