import type { Vector3 } from 'three';
import { PlayDriver } from '../drivers/PlayDriver.js';
import { ScrubDriver } from '../drivers/ScrubDriver.js';
import { checkBoolean, checkFinite, checkKeys } from '../input/check.js';
import { type OptionTable, readChanges, readOptions } from '../input/options.js';
import { LiveAim } from '../modifiers/LiveAim.js';
import { UserModifiers } from '../modifiers/UserModifiers.js';
import type { BasePath } from '../path/BasePath.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { refuseEmpty, type WaypointInput } from '../path/waypoint.js';
import type { Driver } from '../play/Driver.js';
import type { Output } from '../play/Output.js';
import { indexOfWaypoint, type Place, readPlace, timeOfPlace } from '../play/places.js';
import { ReportingPlayer } from '../play/ReportingPlayer.js';
import type { Shot } from '../play/Shot.js';
import { AIM, MODIFIERS } from '../play/Stage.js';
import { createPose, type Pose, type PoseTarget, WorkingPose } from '../scene/Pose.js';
import { refuseOverbooked } from '../timing/choosePace.js';
import { type ActualPace, TimeSample } from '../timing/TimeSample.js';
import {
  type BaseFollowerOptions,
  type BaseFollowerProperties,
  type BaseSettings,
  checkOnePace,
} from './baseSettings.js';

/** What the options read back as, where that is not what was given. */
export const BASE_GETTERS: { [Name in keyof BaseSettings]?: (follower: BaseFollower) => unknown } = {
  speed: ({ settings, shot }) => settings.speed ?? shot?.timing.speed ?? 0,
  duration: ({ shot }) => shot?.timing.clock.duration ?? 0,
  loop: ({ settings, shot }) => shot?.timing.clock.loop ?? settings.loop ?? 'once',
  modifiers: (follower) => follower.settings.modifiers ?? follower.set({ modifiers: [] }).settings.modifiers,
};

const asked = /* @__PURE__ */ new WorkingPose();

// biome-ignore lint/correctness/noUnusedVariables: it has to match the class.
export interface BaseFollower<Options extends BaseFollowerOptions = BaseFollowerOptions>
  extends BaseFollowerProperties {}

/** What the followers of both entry points have: a path, options, and playing and scrubbing. */
export abstract class BaseFollower<Options extends BaseFollowerOptions = BaseFollowerOptions> extends ReportingPlayer {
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
  #scrub: ScrubDriver | undefined;
  #modifiers: UserModifiers | undefined;
  readonly #probe = this.createFrame(new TimeSample(), false);

  /** @internal A subclass then calls `start`. */
  constructor(output: Output, table: OptionTable<BaseSettings>, options: Options) {
    super(output);
    this.#options = table;
    // So many fields, added one by one, make a hash table, which is slow to read on each frame. A copy is a plain record.
    this.settings = { ...readOptions(this.#options, options) };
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

  /** Whether the clock runs by itself. Setting it plays or pauses. */
  get playing(): boolean {
    return !!this.driver?.plays && !this.output.borrower;
  }

  set playing(playing: boolean) {
    if (checkBoolean(playing, 'playing')) this.play();
    else this.pause();
  }

  /** Seconds on the clock, which runs on across passes. Setting it seeks. */
  get time(): number {
    return this.now().time;
  }

  set time(time: number) {
    this.seek({ time });
  }

  /** The share of one pass's time, from 0 at the path's start to 1 at its end. Setting it seeks. */
  get progress(): number {
    return this.now().progress;
  }

  set progress(progress: number) {
    this.seek({ progress });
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

  /** Runs the clock: at once after a pause, and otherwise easing in from the present speed. After finishing, it starts again. */
  play(): this {
    const finished = this.finished;
    const isOver = finished * this.timeScale > 0 && this.progress === +(finished > 0);
    if (isOver) this.seek(finished > 0 ? 0 : this.duration);
    if (!this.driver?.plays) this.fadeTo(this.playDriver());
    return this;
  }

  /** Stops the clock dead, whatever is moving it. In a `waypoint` listener, it stops right on the waypoint. */
  pause(): this {
    if (!this.finished) this.handTo(undefined);
    return this;
  }

  /** Jumps to a place, or to a time in seconds, and shows it at once. It fires no events, and ends any move but playing. */
  seek(place: Place | number): this {
    const shot = this.shot;
    const known = readPlace(place, 'time', shot);
    const time = shot ? timeOfPlace(known, shot.timing, this.now().pass) : 0;
    this.prepare(0);
    this.jump(time);
    return this;
  }

  /**
   * Stops playing, and eases toward a place, or a progress, as `update` is called. Events fire on the way. With `wrap`,
   * on a path that repeats, it goes the shorter way, and a progress may be any number.
   */
  scrubTo(place: Place | number, options?: { wrap?: boolean }): this {
    const known = readPlace(place, 'progress', this.shot);
    if (options !== undefined) checkKeys(options, 'options', ['wrap']);
    const wraps = checkBoolean(options?.wrap ?? false, 'wrap');
    const timing = this.catchUp()?.timing;
    const isNew = !this.#scrub || this.#scrub !== this.driver;
    if (isNew) this.#scrub = new ScrubDriver(this.settings, this.now());
    this.#scrub?.aim(known, wraps, timing);
    if (isNew) this.fadeTo(this.#scrub as ScrubDriver);
    return this;
  }

  /** The pose at a time in seconds, as it would be written to the object but for `modifiers`. It changes nothing. An empty path throws. */
  getPoseAt(time: number, pose: PoseTarget = createPose()): Pose {
    const writer = this.output.writer;
    pose.values ??= {};
    const { position, quaternion, fov, zoom } = this.poseAt(checkFinite(time, 'time'), pose.values);
    pose.position.copy(position);
    pose.quaternion.copy(quaternion);
    pose.fov = fov || writer.fov || undefined;
    pose.zoom = zoom || writer.zoom || undefined;
    return pose as Pose;
  }

  /**
   * The time in seconds at which the first pass reaches a waypoint, given by its index or its name. Throws a
   * `RangeError` if there is none such.
   */
  getWaypointTime(waypoint: number | string): number {
    const { geometry, timeline, clock } = (this.shot ?? refuseEmpty()).timing;
    return clock.timeFromEased(0, timeline.arrivalAt(indexOfWaypoint(geometry, waypoint)));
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

  /** @internal Does the rest of what `fit` has to, after a change of options. */
  protected abstract fitModel(): void;

  /** @internal */
  protected playDriver(): Driver {
    return new PlayDriver(this.settings);
  }

  /** @internal Makes the stages and the writer suit the options. */
  protected fit(): void {
    const { lookAt, modifiers, framedFor } = this.settings;
    this.output.writer.framedFor = framedFor;
    this.liveAim = lookAt && Object.assign(this.liveAim ?? new LiveAim(this), { lookAt });
    this.setStage(AIM, this.liveAim);
    // Once it has been used, it stays to give the camera its own lens back.
    if (modifiers || this.#modifiers)
      this.#modifiers = Object.assign(this.#modifiers ?? new UserModifiers(this), { list: modifiers ?? [] });
    this.setStage(MODIFIERS, this.#modifiers);
    this.fitModel();
  }

  override update(delta: number): boolean {
    if (!this.top.equals(this.object.up)) this.#takeUp();
    return super.update(delta);
  }

  /** Controls that tilt the object's `up` while the follower rests have it to themselves. */
  #takeUp(): void {
    if (!this.driver || this.keepsTop) return;
    this.top = this.object.up.clone();
    this.#plan(this.settings, false);
  }

  /** @internal The present instant, for reading. */
  protected now(): TimeSample {
    return this.playhead.peek(this.shot);
  }

  /** @internal The pose at a time, in a record that the next call overwrites. */
  protected poseAt(time: number, values: Record<string, number>, pace?: ActualPace): WorkingPose {
    const frame = this.#probe;
    frame.shot = this.shot ?? refuseEmpty();
    frame.cursor.time = frame.shot.timing.clock.limit(time);
    frame.cursor.pace = pace;
    frame.time = frame.cursor.time + this.playhead.timeOffsetOn(frame.shot);
    this.prepare(0);
    frame.shot.dropOtherValues(values);
    this.pose(frame, asked, values);
    return asked;
  }

  /** Takes on the shot for some settings and a path, or throws and changes nothing. */
  #plan(settings: BaseSettings, checksDuration: boolean, path = this.#path): void {
    const shot = path.geometry && this.planShot(path.geometry, settings, this.#shot);
    if (checksDuration && shot?.timing.isOverbooked)
      refuseOverbooked(shot.timing.timeline.stretches, settings.duration as number);
    this.#path = path;
    this.#shot = shot;
  }
}
