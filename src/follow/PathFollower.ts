import { EventDispatcher, type EventListener, type Object3D, type PerspectiveCamera } from 'three';
import { clamp } from '../core/range.js';
import {
  badNumber,
  checkBoolean,
  checkFinite,
  checkKeys,
  checkNonNegative,
  checkSigned,
  checkWhole,
  wrongType,
} from '../input/check.js';
import { declareOptions } from '../input/options.js';
import { checkObject3D } from '../input/points.js';
import type { AnyCurve } from '../path/fitCurve.js';
import { asPath, WaypointPath } from '../path/WaypointPath.js';
import { refuseEmpty } from '../path/waypoint.js';
import { defaultForward } from '../scene/facing.js';
import { createPose, type Pose, type PoseTarget } from '../scene/Pose.js';
import { planShot, shotSettings } from '../shot/planShot.js';
import type { Shot } from '../shot/Shot.js';
import { TimeSample } from '../shot/TimeSample.js';
import { refuseOverbooked } from '../shot/timing/planTimeline.js';
import type { Driver } from './drivers/Driver.js';
import { PlayDriver } from './drivers/PlayDriver.js';
import { ScrubDriver } from './drivers/ScrubDriver.js';
import { TrackDriver } from './drivers/TrackDriver.js';
import type { HandOverControls } from './handover/controls.js';
import { Playhead } from './Playhead.js';
import { PoseOutput } from './PoseOutput.js';
import { openFollower, type PathFollowerJSON, saveFollower } from './saved.js';
import {
  changeFollowSettings,
  FOLLOW_OPTIONS,
  type FollowSettings,
  type PathFollowerOptions,
  type PathFollowerProperties,
  readFollowSettings,
} from './settings.js';

/** The events of a `PathFollower`. */
export interface PathFollowerEventMap {
  /** A waypoint was reached. `direction` is 1 toward the path's end and −1 toward its start. */
  waypoint: { index: number; name: string | undefined; direction: number };
  /** One pass ended and the next began. */
  loop: object;
  /** A follower that plays once reached the end, or with a `timeScale` below 0 the start. */
  finished: object;
}

const PLAY = /* @__PURE__ */ new PlayDriver();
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
    forward: ({ settings, object }) => settings.forward ?? Object.freeze(defaultForward(object)),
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
  readonly #playhead = new Playhead();
  readonly #output: PoseOutput;
  #driver: Driver | undefined = PLAY;
  /** The way that it was playing when it finished, ±1; else 0. */
  #finished = 0;
  /** Goes up whenever the clock is taken over, which tells an update that a listener has cut it short. */
  #takeovers = 0;
  /** Whether anyone listens for crossings. If not, they are not gone through. */
  #watched = false;

  /** Throws a `RangeError` if the path's holds and timed legs outlast `duration`. */
  constructor(object: Object3D, path: AnyCurve, options: PathFollowerOptions = {}) {
    super();
    this.object = checkObject3D(object, 'object');
    this.settings = readFollowSettings(options);
    this.#path = asPath(path);
    this.#shot = this.#plan(this.settings, true);
    this.#output = new PoseOutput(object);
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
    follower.#playhead.setback = shakeOffset;
    return follower.seek(0);
  }

  /** @internal The shot for the path and the options as they are. An empty path has none. */
  get shot(): Shot | undefined {
    if (this.#shot?.geometry !== this.#path.geometry) this.#shot = this.#plan(this.settings, false);
    return this.#shot;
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
    this.#catchUp();
    this.#path = next;
    this.#catchUp();
  }

  /** Whether the clock runs by itself. Setting it plays or pauses. */
  get playing(): boolean {
    return this.#driver === PLAY && !this.released;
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

  /** How far along the path the object is, in scene units. */
  get distance(): number {
    return this.#now().distance;
  }

  /** How fast the path is planned to be travelled at this time, in units a second, before `timeScale`. */
  get currentSpeed(): number {
    return this.shot?.speedAt(this.#now()) ?? 0;
  }

  /** Changes several options at once, all or none, and keeps the place. An equal value costs nothing. */
  set(options: PathFollowerOptions): this {
    const old = this.settings;
    const settings = changeFollowSettings(old, options);
    if (!settings) return this;
    this.#shot = this.#plan(settings, settings.duration !== old.duration);
    this.settings = settings;
    this.#catchUp();
    if (settings.forward !== old.forward || settings.orientation !== old.orientation) this.#output.refit(settings);
    return this;
  }

  /** Moves on by `delta` seconds, and returns whether anything moved. A negative delta runs back, as far as time 0. */
  update(delta: number): boolean {
    if (!Number.isFinite(delta)) badNumber('delta', delta);
    const { settings } = this;
    const { handOver, modifiers } = this.#output;
    if (handOver.released) return handOver.easeOut(delta);
    modifiers.read(settings);
    const shot = this.#catchUp();
    if (!shot) return false;
    // One that has finished plays on if time runs the other way.
    if (this.#finished * delta * settings.timeScale < 0) this.#takeOver(PLAY);
    const seconds = this.#driver ? this.#driver.advance(delta, shot, this.#playhead.now, settings) : 0;
    if (this.#driver !== PLAY) modifiers.shake.age(delta);
    if (handOver.blend) handOver.easeBack(delta);
    return this.#watched && this.#driver
      ? this.#runThroughMarks(shot, seconds, delta)
      : this.#runOut(shot, seconds, delta);
  }

  /** Runs the clock. After finishing, it starts again. */
  play(): this {
    const isOver = this.#finished * this.timeScale > 0 && this.progress === (this.#finished > 0 ? 1 : 0);
    if (isOver) this.seek(this.#finished > 0 ? 0 : this.duration);
    return this.#driver === PLAY ? this : this.#takeOver(PLAY);
  }

  /** Stops the clock, and any scrub. In a `waypoint` listener, it stops right on the waypoint. */
  pause(): this {
    return this.#finished ? this : this.#takeOver(undefined);
  }

  /** Jumps to a time in seconds, and shows it at once. It fires no events, and ends any scrub. */
  seek(seconds: number): this {
    checkFinite(seconds, 'seconds');
    this.#output.modifiers.read(this.settings);
    this.#output.modifiers.aim.forget();
    const shot = this.#catchUp();
    this.#playhead.jump(shot?.clock.limit(seconds) ?? 0);
    if (shot) this.#show(shot, true);
    return this.#takeOver(this.#driver === PLAY ? PLAY : undefined, this.#finished);
  }

  /** Stops playing, and eases `progress` toward a value as `update` is called. Events fire on the way. */
  scrubTo(progress: number): this {
    const goal = clamp(checkFinite(progress, 'progress'), 0, 1);
    this.#catchUp();
    const driver = this.#driver instanceof ScrubDriver ? this.#driver : new ScrubDriver(this.#now().pass);
    driver.goal = goal;
    return driver === this.#driver ? this : this.#takeOver(driver);
  }

  /** Like `scrubTo`, toward the point nearest an object, wherever that goes. `null` stops it. */
  track(object: Object3D | null): this {
    const tracked = this.#driver instanceof TrackDriver ? this.#driver.target : null;
    if (object === tracked) return this;
    return this.#takeOver(object === null ? undefined : new TrackDriver(checkObject3D(object, 'object'), this.object));
  }

  /** The pose at a time in seconds, as it would be written to the object. It changes nothing. */
  getPoseAt(time: number, pose: PoseTarget = createPose()): Pose {
    const shot = this.shot ?? refuseEmpty();
    probe.time = shot.clock.limit(checkFinite(time, 'time'));
    const { position, quaternion, fov, zoom } = this.#output.poseAt(
      shot,
      this.settings,
      probe,
      probe.time + this.#playhead.setbackOn(shot),
    );
    pose.position.copy(position);
    pose.quaternion.copy(quaternion);
    pose.fov = fov || (this.object as PerspectiveCamera).fov;
    pose.zoom = zoom || (this.object as PerspectiveCamera).zoom;
    pose.values ??= {};
    return pose as Pose;
  }

  /** The time in seconds at which the first pass reaches a waypoint. */
  getWaypointTime(index: number): number {
    const { geometry, timeline, clock } = this.shot ?? refuseEmpty();
    return clock.timeFromEased(0, timeline.arrivalAt(checkWhole(index, 'index', 0, geometry.waypoints.length - 1)));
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

  /** Stops the clock and hands the object over. `controls` are enabled once it has eased to a pose that they keep. */
  release(controls?: HandOverControls): this {
    this.#output.handOver.release(controls, this.#output.view(this.shot, this.settings, this.#now()), this.smoothing);
    this.#takeovers++;
    return this;
  }

  /** Disables the controls, eases back in from wherever the object is over `duration` seconds (1), and plays on. */
  resume(options: { duration?: number } = {}): this {
    checkKeys(options, 'options', ['duration']);
    const duration = checkNonNegative(options.duration ?? 1, 'duration');
    this.#output.handOver.resume(this.#output.view(this.shot, this.settings, this.#now()), duration);
    return this.#driver || this.#finished ? this : this.play();
  }

  /** The path and the options, as plain data. What cannot be saved is listed in its `unsaved`. */
  toJSON(): PathFollowerJSON {
    return saveFollower(this.path, this.settings, this.#playhead.setbackOn(this.shot));
  }

  override addEventListener<Type extends keyof PathFollowerEventMap>(
    type: Type,
    listener: EventListener<PathFollowerEventMap[Type], Type, this>,
  ): void {
    this.#watched ||= type !== 'finished';
    super.addEventListener(type, listener);
  }

  #plan(settings: FollowSettings, checksDuration: boolean): Shot | undefined {
    const { geometry } = this.#path;
    const shot = geometry && planShot(geometry, shotSettings(this.object, settings), this.#shot);
    if (checksDuration && shot?.plan.isOverbooked)
      refuseOverbooked(shot.timeline.sections, settings.duration as number);
    return shot;
  }

  /** The present instant, for reading. */
  #now(): TimeSample {
    return this.#playhead.peek(this.shot);
  }

  /** Moves the clock over to the latest shot, and gives that. */
  #catchUp(): Shot | undefined {
    const { shot } = this;
    const playhead = this.#playhead;
    if (shot === playhead.shot) return shot;
    const { pass } = playhead.peek(playhead.shot);
    playhead.moveTo(shot);
    this.#driver?.retime?.(playhead.now.pass - pass);
    return shot;
  }

  #takeOver(driver: Driver | undefined, finished = 0): this {
    this.#driver = driver;
    this.#finished = finished;
    this.#takeovers++;
    return this;
  }

  #show(shot: Shot, force: boolean): boolean {
    return this.#output.show(shot, this.settings, this.#playhead, force);
  }

  /** Stops at each mark and shows it, so that a listener finds the object there and can take over from there. */
  #runThroughMarks(first: Shot, step: number, delta: number): boolean {
    const playhead = this.#playhead;
    const takeovers = ++this.#takeovers;
    let seconds = playhead.skipLaps(first, step);
    let moved = false;
    // Listeners that keep adding waypoints must not hang the update.
    for (let shot: Shot | undefined = first, left = 4 * first.geometry.legCount + 1000; shot; left--) {
      const mark = playhead.markWithin(shot, seconds);
      if (left === 0) mark?.forget();
      if (!mark || left === 0) return this.#runOut(shot, seconds, delta) || moved;
      seconds = playhead.runTo(mark, seconds);
      const event = mark.event();
      mark.advance();
      if (!event) continue;
      moved = this.#show(shot, true) || moved;
      const { timeScale } = this.settings;
      this.dispatchEvent(event);
      if (this.#takeovers !== takeovers) break;
      if (this.#driver === PLAY) seconds *= this.settings.timeScale / timeScale || 0;
      this.#output.modifiers.read(this.settings);
      shot = this.#catchUp();
    }
    return moved;
  }

  #runOut(shot: Shot, seconds: number, delta: number): boolean {
    const playing = this.#driver === PLAY;
    const end = this.#playhead.run(shot, seconds);
    const moved = this.#show(shot, playing);
    // A negative delta is a hiccup of the timer, and does not finish a follower that is at its start.
    const finishes = playing && end * delta * this.settings.timeScale > 0 && (end > 0 || delta > 0);
    if (finishes) this.#takeOver(undefined, end).dispatchEvent({ type: 'finished' });
    return moved;
  }
}
