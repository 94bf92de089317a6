import type { Object3D } from 'three';
import { badNumber, wrongType } from '../input/check.js';
import type { Option } from '../input/options.js';
import { createPose, type Pose, type WorkingPose } from './Pose.js';

/** What a modifier is told of an update. */
export interface ModifierFrame {
  /** Seconds since it last ran. 0 after a seek. */
  delta: number;
  /**
   * Seconds on the clock, which stands still in a pause and goes back with a scrub. Edits and changes of pace make no
   * jump in it. For a director, it is the seconds that its modifiers have run.
   */
  time: number;
  /** The object that is moved. It still has its last pose. */
  object: Object3D;
  /** The aspect ratio that the pose is made for, if any. On a narrower screen, its lens is widened after the modifiers. */
  framedFor?: number;
  /**
   * Whether a director is flying to a view. `pose.lookAt` is then what it will look at, which may not be in sight yet.
   * If a modifier rests in flight, the flight starts from where that had put the camera.
   */
  isFlying?: boolean;
}

/**
 * A stage of your own between the planned pose and the object.
 *
 * Modifiers run in order on every update, also at rest, and once more for each of a follower's events, with deltas that
 * add up to the update's. They stop while the object is handed over, or rests where something else has moved it. They
 * are not saved, and `getPoseAt`, `getPositionAhead` and baked clips leave them out.
 */
export interface Modifier {
  /** Changes a fresh pose, in world coordinates. It runs on every update, so nothing builds up. */
  apply(pose: Pose, frame: ModifierFrame): void;
  /** Called after a seek or a cut, before the next `apply`. */
  reset?(): void;
  /** Makes a fresh one like it. A sequence plans its blends with these, so give it to one that turns a shot far. */
  copyForPlanning?(): Modifier;
}

/** The option that holds a live list of modifiers. It keeps a copy of the list that it is given. */
export const MODIFIERS_OPTION: Option<Modifier[] | undefined> = {
  read: (given, label) =>
    Array.isArray(given) ? given.map((_, index) => modifierAt(given, index)) : wrongType(label, given, 'an array'),
};

/** Reads that option back. The list is made when it is first asked for, so that it can be added to. */
export function liveModifiers({ settings }: { settings: { modifiers?: Modifier[] } }): Modifier[] {
  settings.modifiers ??= [];
  return settings.modifiers;
}

export const NO_MODIFIERS: readonly Modifier[] = [];

/** A function has an `apply` too, but that is not ours. */
function modifierAt(list: readonly Modifier[], index: number): Modifier {
  const modifier = list[index];
  const isModifier = typeof modifier === 'object' && typeof modifier?.apply === 'function';
  return isModifier ? modifier : wrongType(`modifiers[${index}]`, modifier, 'an object with an apply method');
}

/** Runs a list of modifiers for one object. They are given three's own classes to work on. */
export class ModifierChain {
  /** Its owner sets its `values` and `lookAt`. */
  readonly pose = createPose();
  /** Set it after a jump. */
  hasJumped = false;
  /** The camera's own lens, and what the modifiers last made of it. */
  readonly #own = { fov: 0, zoom: 0 };
  readonly #shown = { fov: -1, zoom: -1 };

  /**
   * Gives a pose the camera's own lens where it has none, so that what modifiers do to that never builds up. Given the
   * camera's present lens, it takes any change since they last ran as the camera's own.
   */
  startLens(pose: WorkingPose, { fov, zoom }: { fov: number; zoom: number } = this.#shown): void {
    if (fov !== this.#shown.fov) this.#own.fov = fov;
    if (zoom !== this.#shown.zoom) this.#own.zoom = zoom;
    pose.fov ||= this.#own.fov;
    pose.zoom ||= this.#own.zoom;
  }

  /** Runs them on a pose in world coordinates. Throws a `RangeError` if one leaves a part of it that is no number. */
  apply(modifiers: readonly Modifier[], target: WorkingPose, frame: ModifierFrame): void {
    const { pose } = this;
    const { position, quaternion } = pose;
    position.copy(target.position);
    quaternion.copy(target.quaternion);
    pose.fov = target.fov || undefined;
    pose.zoom = target.zoom || undefined;
    for (let i = 0; i < modifiers.length; i++) {
      const count = modifiers.length;
      const modifier = modifierAt(modifiers, i);
      if (this.hasJumped) modifier.reset?.();
      modifier.apply(pose, frame);
      const sum = position.lengthSq() + 1 / quaternion.lengthSq() + (pose.fov ?? 0) + (pose.zoom ?? 0);
      if (!Number.isFinite(sum)) badNumber(`a part of the pose from modifiers[${i}]`, sum);
      // One that has taken itself off the list leaves its place to the next.
      if (modifiers.length < count && modifiers[i] !== modifier) i--;
    }
    this.hasJumped = false;
    target.position.copy(position);
    target.quaternion.copy(quaternion).normalize();
    target.fov = this.#shown.fov = pose.fov ?? 0;
    target.zoom = this.#shown.zoom = pose.zoom ?? 0;
  }
}
