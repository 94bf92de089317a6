import type { Quaternion } from 'three';
import { Quat } from '../../math/Quat.js';

/** The rotation of an object that its follower does not turn, kept apart from the shake that is put on top of it. */
export class OwnRotation {
  readonly #unshaken = new Quat();
  readonly #shaken = new Quat();

  /** Whether the object's owner has turned it since it was last shown. Any shake left in its rotation would build up. */
  isSteered(current: Quaternion): boolean {
    return !this.#shaken.equals(current);
  }

  /** The rotation without shake. */
  read(current: Quaternion, target: Quat): void {
    target.copy(this.isSteered(current) ? current : this.#unshaken);
  }

  /** Notes that the object is about to be given `shaken`. */
  show(current: Quaternion, shaken: Quat): void {
    this.read(current, this.#unshaken);
    this.#shaken.copy(shaken);
  }
}
