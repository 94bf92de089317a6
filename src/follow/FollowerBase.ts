import { EventDispatcher, type Object3D, type Vector3 } from 'three';
import type { Easing, EasingName } from '../core/easings.js';
import { checkObject3D, type PointInput } from '../input/points.js';
import type { AnyCurve } from '../path/fitCurve.js';
import { asPath, type WaypointPath } from '../path/WaypointPath.js';
import { defaultForward } from '../scene/facing.js';
import type { Shake } from '../shake/Shake.js';
import { Shot } from './Shot.js';
import {
  type FollowSettings,
  type LoopMode,
  type OptionName,
  type OrientationMode,
  type PathFollowerOptions,
  type RotationMode,
  readFollowSettings,
  readOption,
} from './settings.js';

/** The events of a `PathFollower`. */
export interface PathFollowerEventMap {
  /** A waypoint was reached. `direction` is 1 toward the path's end and −1 toward its start. */
  waypoint: { index: number; name: string | undefined; direction: number };
  /** One pass ended and the next began. */
  loop: object;
  /** A follower that plays once reached the end. */
  finished: object;
}

/** A follower's path and options as live properties, and the shot that they give. `PathFollowerOptions` has the details. */
export abstract class FollowerBase extends EventDispatcher<PathFollowerEventMap> {
  /** The object that is moved. */
  readonly object: Object3D;
  /** @internal */
  protected settings: FollowSettings;
  #path: WaypointPath;
  #shot: Shot | undefined;
  /** The path's revision when the shot was planned. */
  #revision = -1;

  constructor(object: Object3D, path: AnyCurve, options: PathFollowerOptions) {
    super();
    this.object = checkObject3D(object, 'object');
    this.settings = readFollowSettings(options);
    this.#path = asPath(path);
  }

  /** @internal The shot, planned afresh if the path has been edited. An empty path has none. */
  protected get shot(): Shot | undefined {
    if (this.#revision !== this.#path.revision) this.#plan(this.#path, this.settings);
    return this.#shot;
  }

  /** @internal Called when one shot has replaced another. */
  protected abstract replanned(before: Shot | undefined, after: Shot | undefined): void;

  /** The path. Any other three curve is traced once, as it is when given. A new path is joined at the same share. */
  get path(): WaypointPath {
    return this.#path;
  }
  set path(path: AnyCurve) {
    this.#plan(asPath(path), this.settings);
  }

  /** Cruise speed, in units a second. Setting it replaces `duration`. */
  get speed(): number {
    return this.settings.speed ?? this.shot?.timeline.speed ?? 0;
  }
  set speed(value: number | null | undefined) {
    this.#replan('speed', value, 'duration');
  }

  /** Seconds for one whole pass. Setting it replaces `speed`. */
  get duration(): number {
    return this.shot?.timeline.duration ?? 0;
  }
  set duration(value: number | null | undefined) {
    this.#replan('duration', value, 'speed');
  }

  /** What happens at the end of a pass. */
  get loop(): LoopMode {
    return this.shot?.timeline.loop ?? this.settings.loop ?? 'once';
  }
  set loop(value: LoopMode | null | undefined) {
    this.#replan('loop', value);
  }

  /** Warps the time of one pass. */
  get easing(): EasingName | Easing {
    return this.settings.easing;
  }
  set easing(value: EasingName | Easing | null | undefined) {
    this.#replan('easing', value);
  }

  /** Units a second squared; undefined for the default ramps. */
  get acceleration(): number | undefined {
    return this.settings.acceleration;
  }
  set acceleration(value: number | null | undefined) {
    this.#replan('acceleration', value);
  }

  /** The most sideways acceleration, in units a second squared. */
  get lateralAcceleration(): number | undefined {
    return this.settings.lateralAcceleration;
  }
  set lateralAcceleration(value: number | null | undefined) {
    this.#replan('lateralAcceleration', value);
  }

  /** The most that a keyed turn may average, in radians a second. */
  get turnSpeed(): number {
    return this.settings.turnSpeed;
  }
  set turnSpeed(value: number | null | undefined) {
    this.#replan('turnSpeed', value);
  }

  /** Where the object faces. */
  get orientation(): OrientationMode {
    return this.shot?.mode ?? this.settings.orientation ?? 'path';
  }
  set orientation(value: OrientationMode | null | undefined) {
    this.#replan('orientation', value);
  }

  /** How it turns between the waypoints' orientations. */
  get rotation(): RotationMode {
    return this.settings.rotation;
  }
  set rotation(value: RotationMode | null | undefined) {
    this.#replan('rotation', value);
  }

  /** The model's nose. Assign to change it: the vector that this gives is frozen. */
  get forward(): Vector3 {
    return this.settings.forward ?? (Object.freeze(defaultForward(this.object)) as Vector3);
  }
  set forward(value: PointInput | null | undefined) {
    this.#replan('forward', value);
  }

  /** A shift in the path's frame: x left, y up, z forward. Assign to change it. */
  get offset(): Vector3 | undefined {
    return this.settings.offset;
  }
  set offset(value: PointInput | null | undefined) {
    this.#replan('offset', value);
  }

  /** A world point or an object to face, read at every update. */
  get lookAt(): PointInput | Object3D | undefined {
    return this.settings.lookAt;
  }
  set lookAt(value: PointInput | Object3D | null | undefined) {
    this.settings.lookAt = readOption('lookAt', value);
  }

  /** The distance ahead along the path to face. */
  get lookAhead(): number {
    return this.settings.lookAhead;
  }
  set lookAhead(value: number | null | undefined) {
    this.settings.lookAhead = readOption('lookAhead', value);
  }

  /** The share of the physical lean into corners. */
  get bank(): number {
    return this.settings.bank;
  }
  set bank(value: number | null | undefined) {
    this.settings.bank = readOption('bank', value);
  }

  /** The object in whose coordinates the path lies; undefined for the object's parent. */
  get space(): Object3D | undefined {
    return this.settings.space;
  }
  set space(value: Object3D | null | undefined) {
    this.settings.space = readOption('space', value);
  }

  /** Added on top of the pose. */
  get shake(): Shake | undefined {
    return this.settings.shake;
  }
  set shake(value: Shake | null | undefined) {
    this.settings.shake = readOption('shake', value);
  }

  /** Seconds over which `scrubTo`, `track` and `release` ease. */
  get smoothing(): number {
    return this.settings.smoothing;
  }
  set smoothing(value: number | null | undefined) {
    this.settings.smoothing = readOption('smoothing', value);
  }

  /** Multiplies each delta; below 0 plays backwards. */
  get timeScale(): number {
    return this.settings.timeScale;
  }
  set timeScale(value: number | null | undefined) {
    this.settings.timeScale = readOption('timeScale', value);
  }

  /** Changes an option that the shot is planned from. If the new plan cannot hold, nothing changes. */
  #replan(name: OptionName, value: unknown, replaces?: OptionName): void {
    const read = readOption(name, value);
    if (read === this.settings[name]) return;
    this.#plan(this.#path, { ...this.settings, ...(replaces && { [replaces]: undefined }), [name]: read });
  }

  #plan(path: WaypointPath, settings: FollowSettings): void {
    const before = this.#shot;
    this.#shot = path.ids.length > 0 ? new Shot(path, settings, this.object) : undefined;
    this.#path = path;
    this.#revision = path.revision;
    this.settings = settings;
    this.replanned(before, this.#shot);
  }
}
