import { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { checkNonNegative, wrongType } from '../input/check.js';
import { declareOptions, type OptionTable, readChanges, readOptions } from '../input/options.js';
import { Damper } from '../math/Damper.js';
import type { Modifier, ModifierFrame } from '../scene/Modifier.js';
import type { Pose } from '../scene/Pose.js';
import { findLens, Viewport } from '../scene/Viewport.js';
import type { Obstacles } from './Obstacles.js';

/** Options of a `LineOfSight`. Each is also a live property of it, and `null` or `undefined` gives the default. */
export interface LineOfSightOptions {
  /** How far the camera keeps from any surface, in scene units. Default: enough that its near plane touches nothing. */
  radius?: number | null;
  /** Seconds in which it eases back out, and by which it looks ahead for walls. 0 does neither. Default 0.4. */
  damping?: number | null;
}

interface LineOfSightSettings {
  radius: number | undefined;
  damping: number;
}

const OPTIONS: OptionTable<LineOfSightSettings> = {
  radius: { read: checkNonNegative },
  damping: { read: checkNonNegative, default: 0.4, direct: true },
};

/** Velocities are measured over this many seconds, which hides the steps of a physics engine. */
const MEASURING = 0.1;
/** It comes in ahead of a wall this many times as quickly as it goes back out. */
const HASTE = 3;
/** The least share of its range that the camera keeps, so that it is never right on its subject. */
const NEAREST = 1e-3;

const viewport = /* @__PURE__ */ new Viewport();
const subject = /* @__PURE__ */ new Vector3();
const eye = /* @__PURE__ */ new Vector3();
const start = /* @__PURE__ */ new Vector3();

/** All that a line of sight carries from frame to frame. Distances are shares of the camera's own range. */
class SightState {
  readonly subject = new Damper();
  readonly eye = new Damper();
  /** Its x is the share that is shown. */
  readonly share = new Damper();
  /** The least share that it has seen coming, and the seconds until that is past. */
  coming = 1;
  comingFor = 0;
  isFresh = true;
}

export interface LineOfSight {
  get radius(): number | undefined;
  set radius(value: LineOfSightOptions['radius']);
  get damping(): number;
  set damping(value: LineOfSightOptions['damping']);
}

/**
 * A modifier that brings the camera toward the point that it looks at, until nothing is between them and its near
 * plane is clear. It leaves a pose with no `lookAt` alone. Each camera needs its own.
 */
export class LineOfSight implements Modifier {
  static readonly #options = /* @__PURE__ */ declareOptions(LineOfSight, OPTIONS);
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  /** @internal */
  readonly settings: LineOfSightSettings;
  #obstacles!: Obstacles;
  #state = new SightState();

  constructor(obstacles: Obstacles, options: LineOfSightOptions = {}) {
    this.obstacles = obstacles;
    this.settings = readOptions(LineOfSight.#options, options);
  }

  /** The scenery. Assign another when that changes. */
  get obstacles(): Obstacles {
    return this.#obstacles;
  }

  set obstacles(obstacles: Obstacles) {
    this.#obstacles = obstacles?.isObstacles ? obstacles : wrongType('obstacles', obstacles, 'an Obstacles');
  }

  /** Changes several options at once, all or none. */
  set(options: LineOfSightOptions): this {
    Object.assign(this.settings, readChanges(OPTIONS, this.settings, options));
    return this;
  }

  /** Forgets how things were moving, so that the next update goes only as near as it must. */
  reset(): void {
    this.#state.isFresh = true;
  }

  /** @internal Goes on from where another has got to. */
  inherit(earlier: LineOfSight): void {
    this.#state = earlier.#state;
  }

  /** Moves a pose, as one of some `modifiers`. */
  apply({ position, lookAt, fov, zoom }: Pose, { delta, object }: ModifierFrame): void {
    const state = this.#state;
    if (!lookAt) {
      this.reset();
      return;
    }
    const { damping } = this.settings;
    const lens = findLens(object);
    const radius = this.settings.radius ?? (lens ? 1.05 * viewport.read(lens, fov, zoom).reachAt(lens.near) : 0);
    const clear = this.#clearShare(lookAt, position, radius);
    if (state.isFresh) {
      state.subject.jump(lookAt);
      state.eye.jump(position);
      state.share.jump(eye.set(clear, 0, 0));
      state.coming = 1;
      state.isFresh = false;
    }
    state.subject.follow(lookAt, delta, MEASURING);
    state.eye.follow(position, delta, MEASURING);
    const coming = damping > 0 ? this.#foresee(lookAt, position, radius, clear) : 1;
    state.comingFor -= delta;
    if (coming <= state.coming) state.comingFor = damping;
    if (coming <= state.coming || state.comingFor <= 0) state.coming = coming;

    const goal = Math.min(state.coming, clear);
    const { value, velocity } = state.share;
    state.share.follow(eye.set(goal, 0, 0), delta, goal < value.x ? damping / HASTE : damping);
    if (value.x > clear) velocity.x = Math.min(velocity.x, 0);
    value.x = clamp(value.x, 0, clear);
    if (value.x < 1) position.lerp(lookAt, 1 - Math.max(value.x, NEAREST));
  }

  /** The share that will be clear in `damping` seconds, if both go on as they are. The subject goes through no wall. */
  #foresee(lookAt: Vector3, position: Vector3, radius: number, clear: number): number {
    const { damping } = this.settings;
    subject.copy(lookAt).addScaledVector(this.#state.subject.velocity, damping);
    eye.copy(position).addScaledVector(this.#state.eye.velocity, damping);
    if (subject.equals(lookAt) && eye.equals(position)) return clear;
    const share = this.#clearShare(subject, eye, radius);
    return share < 1 && this.#obstacles.surfaces.cast(lookAt, subject, radius) < Infinity ? clear : share;
  }

  /** The share of the way from a subject to a camera that is clear. A subject that is in a solid is that solid, and hides nothing. */
  #clearShare(from: Vector3, to: Vector3, radius: number): number {
    const { surfaces } = this.#obstacles;
    const range = from.distanceTo(to);
    let distance = surfaces.cast(from, to, radius);
    const depth = distance < Infinity ? surfaces.depthToward(from, to) : 0;
    if (depth > 0) distance = depth + surfaces.cast(start.lerpVectors(from, to, depth / range + 1e-9), to, radius);
    return distance < range ? distance / range : 1;
  }
}
