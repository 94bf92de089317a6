import { angleBetween, Quat } from '../math/Quat.js';
import type { Xyzw } from '../math/types.js';

/** Radians. A rotation that has been through a mixer comes back closer than this. */
const SAME = 1e-6;
/** How many of the poses that a mixer may have saved are remembered: the earliest half, and the latest. */
const MOST_SAVED = 16;

/** A rotation that the turret gave a bone, and the animation's part in it. */
class AimedPose {
  readonly shown = new Quat();
  readonly animated = new Quat();

  set(shown: Xyzw, animated: Xyzw): this {
    this.shown.copy(shown);
    this.animated.copy(animated);
    return this;
  }
}

/**
 * Tells what an animation does to a bone from what the turret does. A mixer writes only when its value changes, so
 * the last one stands until the next. It also saves the bone's rotation when an action starts and puts that back when
 * the action ends, and the aim in that rotation must not be added twice.
 */
export class BoneAnimation {
  readonly #last = new AimedPose();
  /** An action that is started between the mixer's update and the turret's saves this one. */
  readonly #beforeLast = new AimedPose();
  readonly #saved: AimedPose[] = [];
  #wasWritten = false;

  constructor(rest: Quat) {
    this.#last.set(rest, rest);
    this.#beforeLast.set(rest, rest);
  }

  /** The rotation that the animation last gave the bone. */
  get pose(): Quat {
    return this.#last.animated;
  }

  /** Sets `target` to a turn on top of the animation, given the rotation that the bone is `found` with. */
  addTurn(turn: Quat, found: Xyzw, target: Quat): void {
    const last = this.#last;
    const isWritten = !last.shown.equals(found);
    if (isWritten && !this.#wasWritten) this.#rememberSaved();
    this.#wasWritten = isWritten;
    this.#beforeLast.set(last.shown, last.animated);
    if (isWritten) last.animated.copy(this.#withoutAim(found));
    last.shown.copy(target.setProduct(turn, last.animated));
  }

  #rememberSaved(): void {
    for (const { shown, animated } of [this.#beforeLast, this.#last])
      this.#saved.push(new AimedPose().set(shown, animated));
    if (this.#saved.length > MOST_SAVED) this.#saved.splice(MOST_SAVED / 2, 2);
  }

  #withoutAim(found: Xyzw): Xyzw {
    const saved = this.#saved;
    for (let i = 0; i < saved.length; i++) {
      if (angleBetween(saved[i].shown, found) > SAME) continue;
      // The mixer will put this one back again, each time that the action ends.
      saved.unshift(...saved.splice(i, 1));
      return saved[0].animated;
    }
    return found;
  }
}
