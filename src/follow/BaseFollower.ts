import type { Vector3 } from 'three';
import { type OptionTable, readChanges, readOptions } from '../input/options.js';
import { LiveAim } from '../modifiers/LiveAim.js';
import type { BasePath } from '../path/BasePath.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { refuseEmpty, type WaypointInput } from '../path/waypoint.js';
import type { Output } from '../play/Output.js';
import { indexOfWaypoint, timeAtStop } from '../play/places.js';
import type { Shot } from '../play/Shot.js';
import { AIM } from '../play/Stage.js';
import { refuseOverbooked } from '../timing/choosePace.js';
import {
  type BaseFollowerOptions,
  type BaseFollowerProperties,
  type BaseSettings,
  checkOnePace,
} from './baseSettings.js';
import { Playback } from './Playback.js';

/** What the options read back as, where that is not what was given. */
export const BASE_GETTERS: { [Name in keyof BaseSettings]?: (follower: BaseFollower) => unknown } = {
  speed: ({ settings, shot }) => settings.speed ?? shot?.timing.speed ?? 0,
  duration: ({ shot }) => shot?.timing.clock.duration ?? 0,
  loop: ({ settings, shot }) => shot?.timing.clock.loop ?? settings.loop ?? 'once',
  modifiers: (follower) => follower.settings.modifiers ?? follower.set({ modifiers: [] }).settings.modifiers,
};

// biome-ignore lint/correctness/noUnusedVariables: it has to match the class.
export interface BaseFollower<Options extends BaseFollowerOptions = BaseFollowerOptions>
  extends BaseFollowerProperties {}

/** What the followers of both entry points have: a path, and the options that its shot is planned from. */
export abstract class BaseFollower<Options extends BaseFollowerOptions = BaseFollowerOptions> extends Playback {
  /** @internal */
  readonly settings: BaseSettings;
  /** @internal The object's `up`, as last seen before any controls could tilt it. Shots share it, so it is replaced, not changed. */
  protected top: Vector3;
  /** @internal Whether controls have had the object, and so may have tilted that. */
  protected keepsTop = false;
  /** @internal */
  protected liveAim: LiveAim | undefined;
  readonly #options: OptionTable<BaseSettings>;
  #path!: BasePath;
  #shot: Shot | undefined;

  /** @internal A subclass then calls `start`. */
  constructor(output: Output, table: OptionTable<BaseSettings>, options: Options) {
    super(output);
    this.#options = table;
    // So many fields, added one by one, make a hash table, which is slow to read on each frame. A copy is a plain record.
    this.settings = { ...readOptions(table, options) };
    checkOnePace(options);
    this.top = this.object.up.clone();
  }

  /** @internal */
  get shot(): Shot | undefined {
    if (this.#shot?.timing.geometry !== this.#path.geometry) this.#plan(this.settings, false);
    return this.#shot;
  }

  /** The path. A new one is joined by the waypoints that it shares with the old one, or else at the same share of its length. */
  get path(): BasePath {
    return this.#path;
  }

  set path(path: BasePath | readonly WaypointInput[]) {
    const next = this.readPath(path);
    this.catchUp();
    this.#plan(this.settings, false, next);
    this.catchUp();
  }

  /** How far along the path the object is, in scene units. Setting it seeks. */
  get distance(): number {
    return this.now().distance;
  }

  set distance(distance: number) {
    this.seek({ distance });
  }

  /** Changes several options at once, all or none, and keeps the place. An equal value costs nothing. */
  set(options: Options): this {
    const changes = readChanges(this.#options, this.settings, options);
    checkOnePace(options);
    if (!changes) return this;
    // A speed and a duration replace each other.
    const replaced = (changes.speed ?? changes.duration) && { speed: undefined, duration: undefined };
    const settings = { ...this.settings, ...(replaced as object), ...changes };
    this.#plan(settings, settings.duration !== this.settings.duration);
    Object.assign(this.settings, settings);
    this.catchUp();
    this.fit();
    return this;
  }

  /**
   * The time in seconds at which the first pass reaches a waypoint, given by its index or its name. Throws a
   * `RangeError` if there is none such.
   */
  getWaypointTime(waypoint: number | string): number {
    const timing = (this.shot ?? refuseEmpty()).timing;
    return timeAtStop(timing, 0, indexOfWaypoint(timing.geometry, waypoint), 1);
  }

  /** @internal Puts the object at the start. */
  protected start(path: unknown): void {
    this.#plan(this.settings, true, this.readPath(path));
    this.driver = this.playDriver();
    this.fit();
    this.seek(0);
  }

  /** @internal */
  protected abstract readPath(path: unknown): BasePath;

  /** @internal */
  protected abstract planShot(geometry: PathGeometry, settings: BaseSettings, earlier: Shot | undefined): Shot;

  /** @internal */
  protected override fit(): void {
    const lookAt = this.settings.lookAt;
    this.liveAim = lookAt && Object.assign(this.liveAim ?? new LiveAim(this), { lookAt });
    this.setStage(AIM, this.liveAim);
    super.fit();
  }

  override update(delta: number): boolean {
    // Controls that tilt the object's `up` while the follower rests have it to themselves.
    if (!this.top.equals(this.object.up) && this.driver && !this.keepsTop) {
      this.top = this.object.up.clone();
      this.#plan(this.settings, false);
    }
    return super.update(delta);
  }

  /** Takes on the shot for some settings and a path, or throws and changes nothing. */
  #plan(settings: BaseSettings, checksDuration: boolean, path = this.#path): void {
    const shot = path.geometry && this.planShot(path.geometry, settings, this.#shot);
    if (checksDuration && shot) refuseOverbooked(shot.timing.timeline.stretches, settings.duration);
    this.#path = path;
    this.#shot = shot;
  }
}
