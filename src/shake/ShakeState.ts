import type { Vector3 } from 'three';
import type { Quat } from '../math/Quat.js';

/** Seconds after which there is nothing left of a jolt. */
export const JOLT_LIFE = 2;

/** One call of `Shake.impulse`. */
export interface Impulse {
  /** Counts the shake's impulses, from 1. */
  readonly serial: number;
  readonly strength: number;
  /** The shake's `shownTime` when it was made. */
  readonly time: number;
  /** The most seconds of it that anyone has shown. */
  age: number;
}

/** An impulse as one user of the shake feels it, from a time on that user's clock. */
export interface Jolt {
  readonly impulse: Impulse;
  start: number;
}

/** What a state needs of a `Shake`. */
interface Shake {
  readonly impulses: readonly Impulse[];
  readonly impulseCount: number;
  shownTime: number;
  addTo(pose: { readonly position: Vector3; readonly quaternion: Quat }, time: number, jolts: readonly Jolt[]): void;
}

const NO_JOLTS: readonly Jolt[] = [];

/** The history that one follower or object has with its shake: the time last shown, and the jolts that are dying away. */
export class ShakeState {
  #shake: Shake | undefined;
  /** The serial of the last impulse taken in. */
  #serial = 0;
  shownTime = 0;
  #jolts = NO_JOLTS;

  /** The clock shows `now`. New impulses strike at the time last shown. Going back forgets the jolts passed over. */
  show(shake: Shake, now: number): void {
    this.#takeImpulses(shake, now);
    while (now < this.shownTime && this.#jolts.length > 0 && this.#jolts[this.#jolts.length - 1].start >= now) {
      this.#jolts[this.#jolts.length - 1].impulse.age = JOLT_LIFE;
      this.#jolts = this.#jolts.slice(0, -1);
    }
    this.shownTime = shake.shownTime = now;
    for (let i = 0; i < this.#jolts.length; i++) {
      const { impulse, start } = this.#jolts[i];
      impulse.age = Math.max(impulse.age, now - start);
    }
  }

  /** Lets the jolts die away while the clock stands still. */
  age(seconds: number): void {
    if (this.#shake) this.#takeImpulses(this.#shake, this.shownTime);
    for (let i = 0; i < this.#jolts.length; i++) this.#jolts[i].start -= Math.max(seconds, 0);
  }

  /** Adds the shake at `time` to a pose, with any impulses that are yet to be shown. The state does not change. */
  addTo(shake: Shake, time: number, pose: { readonly position: Vector3; readonly quaternion: Quat }): void {
    shake.addTo(pose, time, this.#joltsOf(shake, time));
  }

  #takeImpulses(shake: Shake, now: number): void {
    this.#jolts = this.#joltsOf(shake, now);
    this.#shake = shake;
    this.#serial = shake.impulseCount;
  }

  #joltsOf(shake: Shake, now: number): readonly Jolt[] {
    return shake === this.#shake && this.#serial === shake.impulseCount ? this.#jolts : this.#withNewJolts(shake, now);
  }

  #withNewJolts(shake: Shake, now: number): Jolt[] {
    const isKnown = shake === this.#shake;
    const jolts = isKnown ? this.#jolts.filter(({ start }) => this.shownTime - start < JOLT_LIFE) : [];
    for (const impulse of shake.impulses) {
      const isNew = isKnown ? impulse.serial > this.#serial : this.#shake !== undefined && impulse.age === 0;
      if (isNew) jolts.push({ impulse, start: this.shownTime });
      // On first meeting a shake, join a jolt that is still under way, and never wait to replay one.
      else if (!isKnown && impulse.age < JOLT_LIFE && impulse.time <= now) jolts.push({ impulse, start: impulse.time });
    }
    return jolts;
  }
}
