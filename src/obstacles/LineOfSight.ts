import { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { checkNonNegative, checkRate, wrongType } from '../input/check.js';
import { declareOptions, type OptionTable, readChanges, readOptions } from '../input/options.js';
import { Damper } from '../math/Damper.js';
import { falloff } from '../math/falloff.js';
import type { Modifier, ModifierFrame } from '../scene/Modifier.js';
import type { Pose } from '../scene/Pose.js';
import { findLens, Viewport } from '../scene/Viewport.js';
import type { Obstacles } from './Obstacles.js';
import { RecentLeast } from './RecentLeast.js';

/** Options of a `LineOfSight`. Each is also a live property of it, and `null` or `undefined` gives the default. */
export interface LineOfSightOptions {
  /** How far the camera keeps from any surface, in scene units. Default: enough that its near plane touches nothing. */
  radius?: number | null;
  /** Seconds in which it eases back out, and by which it looks ahead for walls. 0 does neither. Default 0.4. */
  damping?: number | null;
  /**
   * The most units a second at which it moves the camera. A wall that comes sooner hides the subject for a moment.
   * Default: no limit for a close camera or with no `damping`, and twice the range for a distant one.
   */
  speed?: number | null;
}

interface LineOfSightSettings {
  radius: number | undefined;
  damping: number;
  speed: number | undefined;
}

const OPTIONS: OptionTable<LineOfSightSettings> = {
  radius: { read: checkNonNegative },
  damping: { read: checkNonNegative, default: 0.4, direct: true },
  speed: { read: checkRate },
};

/** Velocities are measured over this many seconds, which hides the steps of a physics engine. */
const MEASURING = 0.1;
/** It comes in ahead of a wall this many times as quickly as it goes back out. */
const HASTE = 3;
/** The least share of its range that the camera keeps, so that it is never right on its subject. */
const NEAREST = 1e-3;
/** A wall that is only foreseen brings it no nearer than this many radii, as the subject may stop short of that. */
const NEAREST_AHEAD = 10;
/** A surface over the subject is the ground if it is within this share of the range, and nothing is within this many times as far below. */
const SUNK = 0.02;
const NO_FLOOR = 10;
/** A camera is close up to the first of these ranges, and distant from the second, in its subject's heights above the ground. */
const CLOSE = 20;
const DISTANT = 30;
/** A distant camera is moved by at most this many ranges a second, or this many times as fast as it is going anyway. */
const RANGES_A_SECOND = 2;
const OUTRUN = 2;
/** The sine of 5°. A flat view that looks down by less is a side view, which shows the ground in section anyway. */
const LOOKS_DOWN = 0.087;

const viewport = /* @__PURE__ */ new Viewport();
const subject = /* @__PURE__ */ new Vector3();
const eye = /* @__PURE__ */ new Vector3();
const forward = /* @__PURE__ */ new Vector3();
const abreast = /* @__PURE__ */ new Vector3();
const start = /* @__PURE__ */ new Vector3();

/** All that a line of sight carries from frame to frame. Distances are shares of the camera's own range. */
class SightState {
  readonly subject = new Damper();
  readonly eye = new Damper();
  /** Its x is the share that is shown. */
  readonly share = new Damper();
  /** The least share that it has lately seen coming. */
  readonly coming = new RecentLeast();
  /** The point that the camera looks at, or that it last did, carried on as it was going. */
  readonly point = new Vector3();
  isLooking = false;
  /** Whether it has yet to catch up with a point that it was given with no cut. Until then it does not leap. */
  isTakingUp = false;
  /** From 0 for a close camera to 1 for a distant one, and the seconds until that is measured again. */
  remoteness = 0;
  remotenessFor = 0;
  isFresh = true;
}

export interface LineOfSight {
  get radius(): number | undefined;
  set radius(value: LineOfSightOptions['radius']);
  get damping(): number;
  set damping(value: LineOfSightOptions['damping']);
  get speed(): number | undefined;
  set speed(value: LineOfSightOptions['speed']);
}

/**
 * A modifier that brings the camera toward the point that it looks at, until nothing is between them and its near plane
 * is clear. It eases back out of a pose with no `lookAt`, and rests during a `flyTo`. Each camera needs its own.
 *
 * A close camera, such as a chase, steps in at once for a wall that it did not see coming. For a distant one that would
 * be a leap, so it looks further ahead and keeps to a top `speed`. Close and distant go by the subject's height above
 * the ground.
 *
 * An orthographic camera moves along its view, so that its near plane cuts away what is in front. It stops where a
 * corner of that would cut the ground.
 */
export class LineOfSight implements Modifier {
  static readonly #options = /* @__PURE__ */ declareOptions(LineOfSight, OPTIONS);
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  /** @internal */
  readonly settings: LineOfSightSettings;
  #obstacles!: Obstacles;
  #state = new SightState();
  readonly #up = new Vector3();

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
  apply(pose: Pose, { delta, object, isFlying, framedFor }: ModifierFrame): void {
    const { position, quaternion, fov, zoom, lookAt } = pose;
    if (isFlying) {
      // With no time passing, the flight may only be being planned.
      if (delta > 0) this.#rest();
      return;
    }
    this.#up.copy(object.up).normalize();
    const lens = findLens(object);
    if (lens) viewport.readShown(lens, fov, zoom, framedFor);
    const radius = this.settings.radius ?? (lens ? 1.05 * viewport.reach : 0);
    const { point } = this.#state;
    if (!(lens && viewport.isFlat)) {
      const share = this.#follow(lookAt, position, radius, delta);
      if (share < 1) position.lerp(point, 1 - share);
      return;
    }
    // With no perspective, all lines of sight run along the view.
    forward.set(0, 0, -1).applyQuaternion(quaternion);
    const depth = abreast.subVectors(lookAt ?? point, position).dot(forward);
    abreast.copy(lookAt ?? point).addScaledVector(forward, -depth);
    const way = depth * (1 - this.#follow(lookAt, abreast, radius, delta));
    if (way > 0) position.addScaledVector(forward, clamp(roomAbove(point, pose, this.#up) - lens.near, 0, way));
  }

  /** Lets some seconds pass, and returns the share of its range that a camera at a position keeps. */
  #follow(lookAt: Vector3 | undefined, position: Vector3, radius: number, delta: number): number {
    const state = this.#state;
    const { damping } = this.settings;
    const clear = lookAt ? this.#clearShare(lookAt, position, radius) : 1;
    const { point } = state;
    if (lookAt) point.copy(lookAt);
    else point.addScaledVector(state.subject.velocity, delta);
    if (state.isFresh) state.share.jump(eye.set(clear, 0, 0));
    if (state.isFresh || (lookAt && !state.isLooking)) {
      state.subject.jump(point);
      state.eye.jump(position);
      state.isTakingUp = !state.isFresh;
      state.coming.forget();
      state.remotenessFor = 0;
    }
    state.isFresh = false;
    state.isLooking = !!lookAt;
    const range = position.distanceTo(point);
    state.remotenessFor -= delta;
    if (lookAt && state.remotenessFor <= 0) {
      state.remoteness = this.#remoteness(lookAt, range, radius);
      state.remotenessFor = MEASURING;
    }
    if (lookAt) this.#watch(lookAt, position, radius, clear, delta);
    else state.coming.forget();

    const goal = Math.min(state.coming.value, clear);
    const { value, velocity } = state.share;
    const rate = this.#topRate(range);
    const before = value.x;
    const least = rate < Infinity ? before - rate * delta : 0;
    state.share.follow(eye.set(goal, 0, 0), delta, goal < value.x ? damping / HASTE : damping, Infinity, rate);
    if (value.x > clear) velocity.x = Math.min(velocity.x, 0);
    value.x = clamp(value.x, Math.min(goal, before), Math.max(clear, least));
    state.isTakingUp &&= value.x > clear;
    return Math.max(value.x, NEAREST);
  }

  /** A flight starts from where the camera has been brought to, so there is nothing left to ease out of. */
  #rest(): void {
    const state = this.#state;
    state.share.jump(eye.set(1, 0, 0));
    state.isFresh = state.isLooking = false;
  }

  /** Notes how the camera and its subject are moving, and what is coming between them. */
  #watch(lookAt: Vector3, position: Vector3, radius: number, clear: number, delta: number): void {
    const state = this.#state;
    const { damping } = this.settings;
    state.subject.follow(lookAt, delta, MEASURING);
    state.eye.follow(position, delta, MEASURING);
    let foreseen = damping > 0 ? this.#foresee(lookAt, position, radius, clear, damping) : 1;
    // A distant camera has further to come, so it also looks up to twice as far ahead.
    const extra = damping * state.remoteness;
    if (extra > 0) foreseen = Math.min(foreseen, this.#foresee(lookAt, position, radius, clear, damping + extra));
    const coming = Math.min(Math.max(foreseen, (NEAREST_AHEAD * radius) / position.distanceTo(lookAt) || 0), 1);
    state.coming.note(coming, delta, damping);
  }

  /** The most by which the share may change in a second. A step that a close camera takes is a leap for a distant one. */
  #topRate(range: number): number {
    const { speed, damping } = this.settings;
    if (speed) return speed / range;
    if (!(damping && range)) return Infinity;
    const rate = Math.max(RANGES_A_SECOND, (OUTRUN * this.#state.eye.velocity.length()) / range);
    return this.#state.isTakingUp ? rate : rate / this.#state.remoteness;
  }

  /** A subject's height above the ground stands in for its size. It counts as at least as big as the camera. */
  #remoteness(lookAt: Vector3, range: number, radius: number): number {
    const up = this.#up;
    const reach = range / CLOSE;
    if (reach <= 2 * radius) return 0;
    // The ray starts a little higher, to find the ground under a point that is right on it.
    const lift = reach / 10;
    start.copy(lookAt).addScaledVector(up, lift);
    const height = this.#obstacles.surfaces.cast(start, eye.copy(lookAt).addScaledVector(up, -reach), 0) - lift;
    return falloff(range / Math.max(height, 2 * radius), DISTANT, CLOSE);
  }

  /** The share that will be clear in some seconds, if both go on as they are. The subject goes through no wall. */
  #foresee(lookAt: Vector3, position: Vector3, radius: number, clear: number, seconds: number): number {
    subject.copy(lookAt).addScaledVector(this.#state.subject.velocity, seconds);
    eye.copy(position).addScaledVector(this.#state.eye.velocity, seconds);
    // A camera over a bouncing subject is still falling as that rises, but will not go on past it and through the floor.
    const up = this.#up;
    const lowest = Math.min(lookAt.dot(up), subject.dot(up));
    if (position.dot(up) > lookAt.dot(up)) eye.addScaledVector(up, Math.max(lowest - eye.dot(up), 0));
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
    else if (distance < range && this.#liftOutOfGround(from, range)) distance = surfaces.cast(start, to, radius);
    return distance < range ? distance / range : 1;
  }

  /** Feet are often a little under the ground that they stand on. If a point is, this sets `start` just above that. */
  #liftOutOfGround(point: Vector3, range: number): boolean {
    const sunk = this.#castUp(point, SUNK * range);
    if (sunk === Infinity || this.#castUp(point, -NO_FLOOR * sunk) < Infinity) return false;
    start.copy(point).addScaledVector(this.#up, sunk + 1e-4 * range);
    return true;
  }

  #castUp(point: Vector3, height: number): number {
    return this.#obstacles.surfaces.cast(point, start.copy(point).addScaledVector(this.#up, height), 0);
  }
}

/** How far a flat view can go `forward` before a corner of it sinks to the level of a point, and so would cut the ground. */
function roomAbove(point: Vector3, { position, quaternion }: Pose, up: Vector3): number {
  const sinking = -forward.dot(up);
  let room = Infinity;
  for (let corner = 0; sinking > LOOKS_DOWN && corner < 4; corner++) {
    start.set(corner % 2 ? viewport.right : viewport.left, corner > 1 ? viewport.top : viewport.bottom, 0);
    room = Math.min(room, start.applyQuaternion(quaternion).add(position).sub(point).dot(up) / sinking);
  }
  return room;
}
