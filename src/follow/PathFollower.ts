import { EventDispatcher, type EventListener, type Object3D, Vector3 } from 'three';
import { clamp, wrap } from '../core/range.js';
import {
  badNumber,
  checkBoolean,
  checkFinite,
  checkKeys,
  checkNonNegative,
  checkSigned,
  wrongType,
} from '../input/check.js';
import { declareOptions } from '../input/options.js';
import { checkObject3D, type PointInput } from '../input/points.js';
import type { AnyCurve } from '../path/fitCurve.js';
import { asPath, WaypointPath } from '../path/WaypointPath.js';
import { refuseEmpty } from '../path/waypoint.js';
import { createPose, type Pose, type PoseTarget } from '../scene/Pose.js';
import { planShot, shotSettings } from '../shot/planShot.js';
import type { Shot } from '../shot/Shot.js';
import { TimeSample } from '../shot/TimeSample.js';
import { refuseOverbooked } from '../shot/timing/choosePace.js';
import type { WaypointEvent } from './Crossings.js';
import { GoToDriver } from './drivers/GoToDriver.js';
import { ScrubDriver } from './drivers/ScrubDriver.js';
import { TrackDriver } from './drivers/TrackDriver.js';
import type { HandOverControls } from './handover/controls.js';
import { checkLook, type Look } from './modifiers/Look.js';
import { PoseOutput } from './PoseOutput.js';
import { openFollower, type PathFollowerJSON, saveFollower } from './saved.js';
import {
  changeFollowSettings,
  FOLLOW_OPTIONS,
  type FollowSettings,
  forwardOf,
  type PathFollowerOptions,
  type PathFollowerProperties,
  readFollowSettings,
} from './settings.js';
import { indexOfWaypoint, nearestStop, neighbourOf, stopAt } from './stops.js';
import { Transport } from './Transport.js';

/** The events of a `PathFollower`. */
export interface PathFollowerEventMap {
  /** A waypoint was reached. */
  waypoint: WaypointEvent;
  /** One pass ended and the next began. */
  loop: object;
  /** A follower that plays once reached the end, or with a `timeScale` below 0 the start. */
  finished: object;
}

/** How long an eased move takes, in seconds. */
interface MoveOptions {
  /** Seconds; 0 jumps. Each method gives its own default. */
  duration?: number;
}

/** The options that the output has to be fitted to. */
const FITTINGS = ['forward', 'orientation', 'camera', 'framedFor'] as const;
const probe = /* @__PURE__ */ new TimeSample();

export interface PathFollower extends PathFollowerProperties {}

/** Moves an object along a path. It puts the object at the start, and plays as `update` is called. */
export class PathFollower extends EventDispatcher<PathFollowerEventMap> {
  /** @internal */
  static readonly options = /* @__PURE__ */ declareOptions(PathFollower, FOLLOW_OPTIONS, {
    speed: ({ settings, shot }) => settings.speed ?? shot?.plan.speed ?? 0,
    duration: ({ shot }) => shot?.clock.duration ?? 0,
    loop: ({ settings, shot }) => shot?.clock.loop ?? settings.loop ?? 'once',
    orientation: ({ settings, shot }) => shot?.orientation ?? settings.orientation ?? 'path',
    forward: ({ settings, object }) => Object.freeze(forwardOf(object, settings)),
  });
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  /** The object that is moved. */
  readonly object: Object3D;
  /** @internal */
  settings: FollowSettings;
  #path: WaypointPath;
  /** The latest shot. The playhead goes over to it when the clock next moves. */
  #shot: Shot | undefined;
  /** The object's `up`, as last seen before any controls could tilt it. Shots share it, so it is replaced, not changed. */
  #top: Vector3;
  readonly #output: PoseOutput;
  readonly #transport: Transport;

  /** Throws a `RangeError` if the path's holds and timed legs outlast `duration`. */
  constructor(object: Object3D, path: AnyCurve, options: PathFollowerOptions = {}) {
    super();
    this.object = checkObject3D(object, 'object');
    this.settings = readFollowSettings(options);
    this.#path = asPath(path);
    this.#top = object.up.clone();
    this.#shot = this.#plan(this.settings, true);
    this.#output = new PoseOutput(object);
    this.#transport = new Transport(this, this.#output);
    this.#output.modifiers.read(this.settings);
    this.#output.refit(this.settings);
    this.seek(0);
  }

  /** A follower from what `toJSON` saved. `options` supplies what could not be saved, and overrides the rest. */
  static fromJSON(object: Object3D, json: unknown, options: PathFollowerOptions = {}): PathFollower {
    const [path, saved, shakeOffset] = openFollower(json, options);
    // The path comes second, as its holds may have outgrown the duration by the time that it was saved.
    const follower = new PathFollower(object, new WaypointPath(), saved);
    follower.path = path;
    follower.#transport.playhead.setback = shakeOffset;
    return follower.seek(0);
  }

  /** @internal The shot for the path and the options as they are. An empty path has none. */
  get shot(): Shot | undefined {
    if (this.#shot?.geometry !== this.#path.geometry) this.#shot = this.#plan(this.settings, false);
    return this.#shot;
  }

  /** @internal The point that it is looking at, if it has one, in the coordinates of its object's parent. */
  get subject(): Vector3 | undefined {
    return this.#output.view(this.shot, this.settings, this.#now()).subject;
  }

  /**
   * The path. Any other three curve is traced once, as it is when given. A new path is joined by the waypoints that it
   * shares with the old one, or else at the same share of its length.
   */
  get path(): WaypointPath {
    return this.#path;
  }
  set path(path: AnyCurve) {
    const next = asPath(path);
    this.#transport.catchUp();
    this.#path = next;
    this.#transport.catchUp();
  }

  /** Whether the clock runs by itself. Setting it plays or pauses. */
  get playing(): boolean {
    return this.#transport.plays && !this.released;
  }
  set playing(playing: boolean) {
    if (checkBoolean(playing, 'playing')) this.play();
    else this.pause();
  }

  /** Whether `release` has handed the object over. */
  get released(): boolean {
    return this.#output.handOver.released;
  }

  /** Seconds on the clock, which runs on across passes. Setting it seeks. */
  get time(): number {
    return this.#now().time;
  }
  set time(seconds: number) {
    this.seek(seconds);
  }

  /** The share of one pass's time, from 0 at the path's start to 1 at its end. Setting it seeks. */
  get progress(): number {
    return this.#now().progress;
  }
  set progress(progress: number) {
    const share = clamp(checkFinite(progress, 'progress'), 0, 1);
    this.seek(this.shot?.clock.timeFromProgress(this.#now().pass, share) ?? 0);
  }

  /** How far along the path the object is, in scene units. Setting it seeks. */
  get distance(): number {
    return this.#now().distance;
  }
  set distance(distance: number) {
    this.seek(this.#timeAtDistance(checkFinite(distance, 'distance'), this.#now().pass));
  }

  /** Units a second along the path: the real speed under `goTo` and `drive`, else the planned one before `timeScale`. */
  get currentSpeed(): number {
    return this.#transport.speed;
  }

  /** The waypoints' named values where the object is. It is one object, which each update writes to. */
  get values(): Readonly<Record<string, number>> {
    return this.#output.values;
  }

  /** A turn on top of the pose, which shows at the next update. Write to its angles, or assign both. */
  get look(): Look {
    return this.#output.modifiers.look;
  }
  set look(look: Look) {
    this.look.yaw = checkLook(look).yaw;
    this.look.pitch = look.pitch;
  }

  /** Changes several options at once, all or none, and keeps the place. An equal value costs nothing. */
  set(options: PathFollowerOptions): this {
    const old = this.settings;
    const settings = changeFollowSettings(old, options);
    if (!settings) return this;
    this.#shot = this.#plan(settings, settings.duration !== old.duration);
    this.settings = settings;
    this.#transport.catchUp();
    if (FITTINGS.some((name) => settings[name] !== old[name])) this.#output.refit(settings);
    return this;
  }

  /** Moves on by `delta` seconds, and returns whether anything moved. A negative delta runs back, as far as time 0. */
  update(delta: number): boolean {
    if (!Number.isFinite(delta)) badNumber('delta', delta);
    const { handOver } = this.#output;
    const moved = handOver.released ? handOver.easeOut(delta) : this.#advance(delta);
    handOver.watch(delta);
    return moved;
  }

  /** Runs the clock: at once after a pause, and otherwise easing in from the present speed. After finishing, it starts again. */
  play(): this {
    const { finished } = this.#transport;
    const isOver = finished * this.timeScale > 0 && this.progress === (finished > 0 ? 1 : 0);
    if (isOver) this.seek(finished > 0 ? 0 : this.duration);
    this.#transport.play();
    return this;
  }

  /** Stops the clock dead, whatever is moving it. In a `waypoint` listener, it stops right on the waypoint. */
  pause(): this {
    if (!this.#transport.finished) this.#transport.pause();
    return this;
  }

  /** Jumps to a time in seconds, and shows it at once. It fires no events, and ends any move but playing. */
  seek(seconds: number): this {
    checkFinite(seconds, 'seconds');
    this.#output.modifiers.read(this.settings);
    this.#transport.seek(seconds);
    return this;
  }

  /**
   * Stops playing, and eases `progress` toward a value as `update` is called. Events fire on the way. With `wrap`, on a
   * path that repeats, it may be any number, and is reached the shorter way.
   */
  scrubTo(progress: number, options?: { wrap?: boolean }): this {
    checkFinite(progress, 'progress');
    if (options !== undefined) checkKeys(options, 'options', ['wrap']);
    const wraps = checkBoolean(options?.wrap ?? false, 'wrap');
    const shot = this.#transport.catchUp();
    const { driver } = this.#transport;
    const scrub = driver instanceof ScrubDriver ? driver : new ScrubDriver(this.#now());
    scrub.aim(progress, wraps && shot?.clock.loop === 'repeat');
    if (scrub !== driver) this.#transport.fadeTo(scrub);
    return this;
  }

  /** Like `scrubTo`, toward the point nearest an object, wherever that goes. `null` stops it. */
  track(object: Object3D | null): this {
    const { driver } = this.#transport;
    if (object === (driver instanceof TrackDriver ? driver.target : null)) return this;
    if (object === null) return this.pause();
    this.#transport.fadeTo(new TrackDriver(checkObject3D(object, 'object'), this.object));
    return this;
  }

  /**
   * Travels to a waypoint, by its index or its name, and comes to rest there. It takes `duration` seconds, by default
   * as long as the cruise speed needs, and 0 jumps. Resolves to `true` on arrival, and `false` if something takes over.
   * Throws a `RangeError` if there is no such waypoint.
   */
  goTo(waypoint: number | string, options: MoveOptions = {}): Promise<boolean> {
    const duration = readDuration(options);
    const index = indexOfWaypoint((this.shot ?? refuseEmpty()).geometry, waypoint);
    const shot = this.#transport.catchUp() as Shot;
    return this.#transport.goTo(shot, nearestStop(shot, this.#now(), index), duration);
  }

  /** Goes to the next named waypoint, or any if none is named, counting from where it is heading. With none left, it resolves to `false`. */
  next(options: MoveOptions = {}): Promise<boolean> {
    return this.#goToNeighbour(1, readDuration(options));
  }

  /** Like `next`, toward the path's start. */
  previous(options: MoveOptions = {}): Promise<boolean> {
    return this.#goToNeighbour(-1, readDuration(options));
  }

  /**
   * Moves at a speed in units a second, reached at `acceleration`, past any holds. 0 brakes, and below 0 reverses. An
   * empty path throws.
   */
  drive(speed: number): this {
    checkSigned(speed, 'speed');
    this.#transport.drive(this.#transport.catchUp() ?? refuseEmpty(), speed);
    return this;
  }

  /**
   * Eases to a new live `lookAt` over `duration` seconds (1), or with `null` back to the path's own aim. Resolves to
   * `true` when it is there, and `false` if another aim takes over.
   */
  aimAt(target: PointInput | Object3D | null, options: MoveOptions = {}): Promise<boolean> {
    const duration = readDuration(options) ?? 1;
    const { lookAt } = this;
    this.#output.modifiers.read(this.settings);
    this.lookAt = target;
    return this.#output.modifiers.fadeAim(lookAt, this.lookAt, duration);
  }

  /** The pose at a time in seconds, as it would be written to the object. It changes nothing. An empty path throws. */
  getPoseAt(time: number, pose: PoseTarget = createPose()): Pose {
    const shot = this.shot ?? refuseEmpty();
    probe.time = shot.clock.limit(checkFinite(time, 'time'));
    return this.#output.poseAt(shot, this.settings, probe, this.#transport.playhead.setbackOn(shot), pose);
  }

  /**
   * The object's world position `seconds` from now, if it goes on playing, driving or on its trip. It is `null` when
   * that is up to others: while it is paused, finished, scrubbing, tracking, handed over or on a live feed.
   */
  getPositionAhead(seconds: number, target: Vector3 = new Vector3()): Vector3 | null {
    return this.#transport.foresee(checkNonNegative(seconds, 'seconds'), target);
  }

  /**
   * The time in seconds at which the first pass reaches a waypoint, given by its index or its name. Throws a
   * `RangeError` if there is none such.
   */
  getWaypointTime(waypoint: number | string): number {
    const { geometry, timeline, clock } = this.shot ?? refuseEmpty();
    return clock.timeFromEased(0, timeline.arrivalAt(indexOfWaypoint(geometry, waypoint)));
  }

  /** The time in seconds at which the first pass reaches a distance. That wraps on a closed path, and stops at an open one's ends. */
  getTimeAtDistance(distance: number): number {
    if (!this.shot) refuseEmpty();
    return this.#timeAtDistance(checkFinite(distance, 'distance'), 0);
  }

  /** Has another object run along the path, a distance behind. Before an open path's start, it lines up along the tangent. */
  addTrailer(object: Object3D, distanceBehind: number): this {
    if (checkObject3D(object, 'object') === this.object)
      wrongType('the trailer', object, "other than the follower's own");
    this.#output.addTrailer(
      object,
      checkSigned(distanceBehind, 'distanceBehind'),
      this.shot,
      this.settings,
      this.#now(),
    );
    return this;
  }

  /** Leaves a trailer where it is. */
  removeTrailer(object: Object3D): this {
    this.#output.removeTrailer(object);
    return this;
  }

  /** Stops the clock and hands the object over. It glides to rest at a pose that `controls` keep, and then they are enabled. */
  release(controls?: HandOverControls): this {
    this.#output.handOver.release(controls, this.#output.view(this.shot, this.settings, this.#now()), this.smoothing);
    this.#transport.interrupt();
    return this;
  }

  /** Disables the controls, eases back in from wherever the object is over `duration` seconds (1), and plays on. */
  resume(options: MoveOptions = {}): this {
    const duration = readDuration(options) ?? 1;
    this.#output.handOver.resume(this.#output.view(this.shot, this.settings, this.#now()), duration);
    return this.#transport.driver || this.#transport.finished ? this : this.play();
  }

  /** The path and the options, as plain data. What cannot be saved is listed in its `unsaved`. */
  toJSON(): PathFollowerJSON {
    return saveFollower(this.path, this.settings, this.#transport.playhead.setbackOn(this.shot));
  }

  override addEventListener<Type extends keyof PathFollowerEventMap>(
    type: Type,
    listener: EventListener<PathFollowerEventMap[Type], Type, this>,
  ): void {
    this.#transport.watched ||= type !== 'finished';
    super.addEventListener(type, listener);
  }

  #plan(settings: FollowSettings, checksDuration: boolean): Shot | undefined {
    const { geometry } = this.#path;
    const shot = geometry && planShot(geometry, shotSettings(this.object, settings, this.#top), this.#shot);
    if (checksDuration && shot?.plan.isOverbooked)
      refuseOverbooked(shot.timeline.sections, settings.duration as number);
    return shot;
  }

  /** The present instant, for reading. */
  #now(): TimeSample {
    return this.#transport.playhead.peek(this.shot);
  }

  #timeAtDistance(distance: number, pass: number): number {
    if (!this.shot) return 0;
    const { geometry, timeline, clock } = this.shot;
    const { length, closed } = geometry.spline;
    const inside = clamp(distance, 0, length);
    return clock.timeFromEased(
      pass,
      timeline.timeAt(closed && inside !== distance ? wrap(distance, length) || 0 : inside),
    );
  }

  #advance(delta: number): boolean {
    const { handOver, modifiers } = this.#output;
    modifiers.read(this.settings);
    if (!this.#top.equals(this.object.up) && !handOver.controls) this.#takeUp();
    const shot = this.#transport.catchUp();
    if (!shot) return false;
    if (handOver.blend) handOver.easeBack(delta);
    return this.#transport.update(shot, delta);
  }

  #takeUp(): void {
    // Controls that tilt it while the follower rests have the camera to themselves.
    if (!this.#transport.driver) return;
    this.#top = this.object.up.clone();
    this.#shot = this.#plan(this.settings, false);
  }

  #goToNeighbour(direction: number, duration: number | undefined): Promise<boolean> {
    const shot = this.#transport.catchUp();
    const { driver } = this.#transport;
    const goal =
      shot && neighbourOf(shot, driver instanceof GoToDriver ? driver.goal : stopAt(shot, this.#now()), direction);
    return goal ? this.#transport.goTo(shot, goal, duration) : Promise.resolve(false);
  }
}

function readDuration(options: MoveOptions): number | undefined {
  checkKeys(options, 'options', ['duration']);
  return options.duration == null ? undefined : checkNonNegative(options.duration, 'duration');
}
