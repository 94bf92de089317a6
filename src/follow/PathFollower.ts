import { Matrix4, type Object3D, Vector3 } from 'three';
import { modelOf } from '../aim/settings.js';
import { GoToDriver } from '../drivers/GoToDriver.js';
import { type Goal, goalAt, neighbourOf, stopAt, timeOfGoal } from '../drivers/goals.js';
import { SpeedDriver } from '../drivers/SpeedDriver.js';
import { SteeredCrossfade } from '../drivers/SteeredCrossfade.js';
import { TrackDriver } from '../drivers/TrackDriver.js';
import { WaitDriver } from '../drivers/WaitDriver.js';
import type { HandOverControls } from '../handover/controls.js';
import { HandOver, type View, viewInParent } from '../handover/HandOver.js';
import { LentOutput } from '../handover/LentOutput.js';
import { returnStage } from '../handover/returnStage.js';
import { checkFinite, checkKeys, checkNonNegative, checkRate, checkSigned, wrongType } from '../input/check.js';
import { declareOptions, type OptionTable } from '../input/options.js';
import { checkObject3D, type PointInput } from '../input/points.js';
import { AimFade } from '../modifiers/AimFade.js';
import { Inertia } from '../modifiers/Inertia.js';
import { checkLook, type Look, lookStage } from '../modifiers/Look.js';
import { shakeStage } from '../modifiers/shakeStage.js';
import { spaceStage } from '../modifiers/spaceStage.js';
import { Trailers } from '../modifiers/Trailers.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { asPath, type PathInput, type WaypointPath } from '../path/WaypointPath.js';
import { refuseEmpty } from '../path/waypoint.js';
import type { Crossfade } from '../play/Crossfade.js';
import { waypointEvent } from '../play/Crossings.js';
import type { Driver } from '../play/Driver.js';
import { type Place, readPlace, timeOfPlace } from '../play/places.js';
import type { Shot } from '../play/Shot.js';
import { AIM, HAND_OVER, LOOK, SHAKE, SPACE, type Stage, TRAILERS } from '../play/Stage.js';
import { attachBeam } from '../scene/facing.js';
import { axesOf } from '../scene/ModelAxes.js';
import { WorkingPose } from '../scene/Pose.js';
import { readWorldMatrix } from '../scene/sceneGraph.js';
import { allowForPivot } from '../scene/spaces.js';
import { CruiseAxis } from '../timing/CruiseAxis.js';
import { plannedSpeed } from '../timing/speeds.js';
import { TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';
import { BASE_GETTERS, BaseFollower } from './BaseFollower.js';
import { type PlannedShot, planShot } from './planShot.js';
import { openFollower, type PathFollowerJSON, saveFollower } from './saved.js';
import {
  FOLLOW_OPTIONS,
  type FollowSettings,
  type PathFollowerOptions,
  type PathFollowerProperties,
} from './settings.js';

/** How long an eased move takes, in seconds. */
interface MoveOptions {
  /** Seconds; 0 jumps. Each method gives its own default. */
  duration?: number;
}

/** After more seeks than this with no update, it is the program that moves the clock. */
const MOST_SEEKS = 3;
/** About how many times its mean speed a trip of a given duration reaches. */
const PEAK_OF_TRIP = 2;

const ahead = /* @__PURE__ */ new TimeSample();
const spaceToWorld = /* @__PURE__ */ new Matrix4();
const unusedValues = {};

export interface PathFollower extends PathFollowerProperties {
  /**
   * The path. A list of waypoints becomes one, and any other three curve is traced once, as it is when given. A new path
   * is joined by the waypoints that it shares with the old one, or else at the same share of its length.
   */
  get path(): WaypointPath;
  set path(path: PathInput);
}

/**
 * Moves an object along a path. It puts the object at the start, and plays as `update` is called. The object's parents
 * may be turned, scaled or mirrored. A spot or directional light gets a new `target` as its child, so that its beam
 * turns. A follower at rest leaves its object free to be moved.
 *
 * Each event fires once and in order, and its listener finds the object right on the waypoint, where it may pause,
 * seek, release or edit. A step of several laps fires the last lap's events alone. If a `finished` listener plays on,
 * the rest of that step's time is used.
 */
export class PathFollower extends BaseFollower<PathFollowerOptions> {
  static readonly #options = /* @__PURE__ */ ((): OptionTable<FollowSettings> =>
    declareOptions<FollowSettings, PathFollower>(PathFollower, FOLLOW_OPTIONS, {
      ...BASE_GETTERS,
      orientation: ({ settings, shot }) => (shot as PlannedShot)?.orientation ?? settings.orientation ?? 'path',
      forward: ({ settings, object }) => Object.freeze(modelOf(object, object.up, settings).nose),
    }))();

  /** @internal */
  declare readonly settings: FollowSettings;
  /** @internal */
  declare readonly output: LentOutput;
  /** Each of these is made when it is first used. */
  #madeInertia: Inertia | undefined;
  #look: Look | undefined;
  #shake: Stage | undefined;
  #trailers: Trailers | undefined;
  #madeHandOver: HandOver | undefined;
  /** The last driver of each kind, which may still be in charge. */
  #trip: GoToDriver | undefined;
  #driving: SpeedDriver | undefined;
  #tracking: TrackDriver | undefined;
  #aimFade: AimFade | undefined;
  /** The `lookAt` as it last was. Any other ends that fade. */
  #aimTarget: FollowSettings['lookAt'];
  /** How the object faced before it was aimed. */
  readonly #unaimed = new WorkingPose();
  #waits = false;
  #seeks = 0;

  /** Throws a `RangeError` if the path's holds and timed legs outlast `duration`. */
  constructor(object: Object3D, path: PathInput, options: PathFollowerOptions = {}) {
    super(new LentOutput(object), PathFollower.#options, options);
    this.#unaimed.quaternion.copy(object.quaternion);
    this.start(path);
  }

  /** A follower from what `toJSON` saved. `options` supplies what could not be saved, and overrides the rest. */
  static fromJSON(object: Object3D, json: unknown, options: PathFollowerOptions = {}): PathFollower {
    const [path, saved, shakeOffset] = openFollower(json, options);
    // The path comes second, as its holds may have outgrown the duration by the time that it was saved.
    const follower = new PathFollower(object, [], saved);
    follower.path = path;
    follower.playhead.timeOffset = shakeOffset;
    return follower.seek(0);
  }

  /** Whether `release` has handed the object over. */
  get released(): boolean {
    return !!this.output.borrower;
  }

  /** Units a second along the path: the real speed under `goTo` and `drive`, else the planned one before `timeScale`. */
  get currentSpeed(): number {
    const timing = this.shot?.timing;
    if (!timing) return 0;
    const runner = this.runner;
    const now = this.now();
    // A fade, or a wait for a feed, holds the planned speed back.
    const rate = this.fade || (this.#waits && runner?.plays) ? runner?.rate?.(timing) : undefined;
    if (!runner?.velocity)
      return plannedSpeed(timing, now) * (rate === undefined ? 1 : Math.abs(rate / (this.timeScale || 1)));
    const axis = CruiseAxis.of(timing);
    return Math.abs(runner.velocity(now, timing) * axis.slopeAt(axis.at(now.time)));
  }

  /** A turn on top of the pose, which shows at the next update. Write to its angles, or assign both. */
  get look(): Look {
    if (!this.#look) {
      this.#look = { yaw: 0, pitch: 0 };
      this.setStage(LOOK, lookStage(this.#look));
    }
    return this.#look;
  }

  set look(look: Look) {
    this.look.yaw = checkLook(look).yaw;
    this.look.pitch = look.pitch;
  }

  /**
   * Like `scrubTo`, toward the point nearest an object, wherever that goes, at no more than any `speed` in units a
   * second. `null` stops it. It keeps to its branch at a crossing.
   */
  track(object: Object3D | null, options: { speed?: number | null } = {}): this {
    checkKeys(options, 'options', ['speed']);
    const speed = checkRate(options.speed ?? Infinity, 'speed');
    const last = this.#tracking === this.driver ? this.#tracking : undefined;
    if (object === null) return last ? this.pause() : this;
    this.#tracking = last?.target === object ? last : new TrackDriver(this, checkObject3D(object, 'object'));
    this.#tracking.speed = speed;
    if (this.#tracking !== last) this.fadeTo(this.#tracking);
    return this;
  }

  /**
   * Travels to a place, or to a waypoint by its index, and comes to rest there. It takes `duration` seconds, by default
   * as long as the cruise speed needs, and 0 jumps. Resolves to `true` on arrival, and `false` if something takes over.
   * Throws a `RangeError` if there is no such waypoint.
   *
   * - On a loop it goes the shorter way round, unless the place is a time. Events fire on the way, but a jump fires
   *   only the goal's. If it is too fast to stop, it passes the goal and comes back. Removing the goal gives `false`.
   * - Like `drive`, it passes over holds, times and the waypoints' speeds. It still slows for `turnSpeed` and
   *   `lateralAcceleration` and stops for a turn on the spot, unless it has a `duration`.
   * - For both, `timeScale` sets the pace but not the direction, an edit is eased in, and after `release` they wait for
   *   `resume`.
   */
  goTo(place: Place | number, options: MoveOptions = {}): Promise<boolean> {
    const duration = readDuration(options);
    const known = readPlace(place, 'waypoint', this.shot);
    const shot = this.catchUp() ?? refuseEmpty();
    return this.#travel(shot, goalAt(known, shot.timing, this.now()), duration);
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
   * empty path throws. Events fire, and it banks by the real speed. On a path that plays once, it brakes to rest at
   * either end and fires `finished`.
   */
  drive(speed: number): this {
    checkSigned(speed, 'speed');
    if (!this.catchUp()) refuseEmpty();
    if (!this.#driving || this.#driving !== this.driver) {
      this.#driving = new SpeedDriver(this, this.#inertia);
      this.handTo(this.#driving);
    }
    this.#driving.aim(speed);
    return this;
  }

  /**
   * Eases to a new live `lookAt` over `duration` seconds (1), or with `null` back to the path's own aim. Resolves to
   * `true` when it is there, and `false` if another aim takes over. After `release` it takes effect at once.
   */
  aimAt(target: PointInput | Object3D | null, options: MoveOptions = {}): Promise<boolean> {
    const duration = readDuration(options) ?? 1;
    const lookAt = target == null ? undefined : FOLLOW_OPTIONS.lookAt.read(target, 'lookAt');
    this.prepare(0);
    // While it is handed over, nobody would see a fade.
    if (duration === 0 || this.released) {
      this.#endAimFade(false);
      this.lookAt = lookAt;
    } else if (lookAt !== this.lookAt) {
      const from = this.#aimFade ?? this.liveAim;
      if (!from) this.output.ownRotation.read(this.#unaimed);
      this.#aimFade = this.liveAim = undefined;
      this.lookAt = lookAt;
      this.#aimFade = new AimFade(from, this.liveAim, duration, this.#unaimed.quaternion, () => this.#endAimFade(true));
      this.setStage(AIM, this.#aimFade);
    }
    return this.#aimFade?.arrival.promise ?? Promise.resolve(true);
  }

  /**
   * The object's world position `seconds` from now, if it goes on playing, driving or on its trip. It is `null` when
   * that is up to others: while it is paused, finished, scrubbing, tracking, handed over or on a live feed.
   */
  getPositionAhead(seconds: number, target: Vector3 = new Vector3()): Vector3 | null {
    checkNonNegative(seconds, 'seconds');
    const { playhead, output, settings } = this;
    const driver = this.runner;
    // A driver that steers stays on its shot until the next update.
    const shot = driver?.pace ? playhead.shot : this.shot;
    if (!shot || output.borrower || output.isReturning || (this.#seeks > MOST_SEEKS && !this.hasMoved)) return null;
    const time = driver?.foresee?.(seconds, playhead.peek(shot).time, shot.timing) ?? Number.NaN;
    if (Number.isNaN(time)) return null;
    ahead.time = shot.timing.clock.limit(time);
    ahead.pace = playhead.cursor.pace;
    // Only an offset or a shake makes the position depend on the rotation.
    if (!(settings.offset || settings.shake))
      return target
        .copy(shot.aim.place(shot.locate(ahead)))
        .applyMatrix4(readWorldMatrix(this.pathSpace, spaceToWorld));
    const { position } = allowForPivot(this.poseAt(time, unusedValues, ahead.pace), this.object, -1);
    return target.copy(position).applyMatrix4(readWorldMatrix(this.object.parent, spaceToWorld));
  }

  /** The time in seconds at which the first pass reaches a distance. That wraps on a closed path, and stops at an open one's ends. */
  getTimeAtDistance(distance: number): number {
    const { timing } = this.shot ?? refuseEmpty();
    return timeOfPlace({ kind: 'distance', value: checkFinite(distance, 'distance') }, timing, 0);
  }

  /**
   * Has another object run along the path, a distance behind. Before an open path's start, it lines up along the
   * tangent. A trailer always faces along the path.
   */
  addTrailer(object: Object3D, distanceBehind: number): this {
    if (checkObject3D(object, 'object') === this.object)
      wrongType('the trailer', object, "other than the follower's own");
    checkSigned(distanceBehind, 'distanceBehind');
    this.#trailers ??= new Trailers(this, this.#inertia);
    this.#trailers.add(object, distanceBehind, this.settings);
    this.setStage(TRAILERS, this.#trailers);
    return this;
  }

  /** Leaves a trailer where it is. */
  removeTrailer(object: Object3D): this {
    this.#trailers?.remove(object);
    return this;
  }

  /**
   * Stops the clock and hands the object over. It glides to rest at a pose that `controls` keep, and then they are
   * enabled. They orbit the `lookAt` point if there is one. With no controls, the glide ends as soon as anything else
   * moves the object. To stop on the spot, call `pause` first.
   */
  release(controls?: HandOverControls): this {
    this.#handOver.release(controls, this.#view(), this.smoothing);
    this.output.borrower = this.#handOver;
    this.keepsTop = !!controls;
    this.#endAimFade(true);
    this.takeovers++;
    const successor = this.driver?.suspend?.(this.playhead.cursor);
    if (successor) super.handTo(successor);
    return this;
  }

  /**
   * Disables the controls, eases back in from wherever the object is over `duration` seconds (1), and plays on. It arcs
   * round the point that it was looking at.
   */
  resume(options: MoveOptions = {}): this {
    const duration = readDuration(options) ?? 1;
    this.setStage(HAND_OVER, returnStage(this, this.#handOver.resume(this.#view(), duration, this.released)));
    this.output.borrower = undefined;
    return this.driver || this.finished ? this : this.play();
  }

  /**
   * The path and the options, as plain data. What cannot be saved is listed in its `unsaved`. The state of play is left
   * out, and is not listed: the clock, trailers, a trip, the `look`, modifiers, listeners and jolts.
   */
  toJSON(): PathFollowerJSON {
    return saveFollower(this.path, this.settings, this.playhead.timeOffsetOn(this.shot));
  }

  /** @internal Any change to or from steering may make a step in the pose, which inertia hides. */
  override handTo(driver: Driver | undefined, fade?: Driver & Crossfade): void {
    const isSteered = this.playhead.cursor.pace || (fade ?? driver)?.pace;
    this.#seeks = 0;
    if (driver && (isSteered || this.#waits)) this.#inertia.bridge(() => super.handTo(driver, fade));
    else super.handTo(driver, fade);
  }

  /** @internal A pose that is a function of time shows an edit at once, but for bends eased anew. Any other eases into it. */
  protected override moveTo(shot: Shot | undefined): void {
    const before = this.playhead.shot as PlannedShot | undefined;
    const driver = this.runner;
    const eases = !!driver?.pace || (this.#waits && !!this.driver?.plays);
    if (
      shot &&
      before &&
      (eases || (this.hasMoved && before.easesBendsAnew(shot as PlannedShot, this.playhead.cursor.place.leg)))
    )
      this.#inertia.bridge(() => super.moveTo(shot), eases);
    else super.moveTo(shot);
  }

  /** @internal */
  protected override jump(time: number): void {
    this.#seeks = this.hasMoved ? 1 : this.#seeks + 1;
    super.jump(time);
  }

  /** @internal */
  protected override crossfade(next: Driver, usual: number, timing: Timing): Crossfade | undefined {
    const cursor = this.playhead.cursor;
    const velocity = this.runner?.velocity?.(cursor, timing);
    return velocity
      ? new SteeredCrossfade(next, velocity, usual, cursor, timing, this.#inertia)
      : super.crossfade(next, usual, timing);
  }

  /** @internal */
  protected readPath(path: unknown): WaypointPath {
    return asPath(path as PathInput);
  }

  /** @internal */
  protected planShot(geometry: PathGeometry, settings: FollowSettings, earlier: Shot | undefined): Shot {
    return planShot(geometry, { ...settings, ...modelOf(this.object, this.top, settings) }, earlier as PlannedShot);
  }

  /** @internal */
  protected override playDriver(): Driver {
    return this.settings.loop === 'wait' ? new WaitDriver(this.settings) : super.playDriver();
  }

  /** @internal */
  protected override fit(): void {
    super.fit();
    const { object, settings } = this;
    const { space, shake, loop, lookAt } = settings;
    if (this.#waits !== (loop === 'wait') && this.driver?.plays) this.driver = this.playDriver();
    this.#waits = loop === 'wait';
    if (this.#aimFade && this.#aimTarget === lookAt) this.setStage(AIM, this.#aimFade);
    else this.#endAimFade(false);
    this.#aimTarget = lookAt;
    if (shake) this.#shake ??= shakeStage(this, settings);
    this.setStage(SHAKE, this.#shake);
    this.setStage(SPACE, space && spaceStage(space));
    this.output.writer.lens = settings.camera;
    if (settings.orientation !== 'none' || lookAt) attachBeam(object, this.forward);
    this.#trailers?.fit(settings);
  }

  get #inertia(): Inertia {
    this.#madeInertia ??= new Inertia(this);
    return this.#madeInertia;
  }

  get #handOver(): HandOver {
    this.#madeHandOver ??= new HandOver(this.output.writer, this.output.history);
    return this.#madeHandOver;
  }

  get #tripUnderWay(): GoToDriver | undefined {
    return this.#trip === this.driver ? this.#trip : undefined;
  }

  #endAimFade(arrived: boolean): void {
    this.#aimFade?.arrival.settle(arrived);
    this.#aimFade = undefined;
    this.setStage(AIM, this.liveAim);
  }

  #goToNeighbour(direction: number, duration: number | undefined): Promise<boolean> {
    const shot = this.catchUp();
    const goal =
      shot && neighbourOf(shot.timing, this.#tripUnderWay?.goal ?? stopAt(shot.timing, this.time), direction);
    return goal ? this.#travel(shot, goal, duration) : Promise.resolve(false);
  }

  /** Starts a trip on the present shot. A duration of 0 jumps, and fires the goal's event alone. */
  #travel(shot: Shot, goal: Goal, duration: number | undefined): Promise<boolean> {
    const timing = shot.timing;
    const cursor = this.playhead.cursor;
    const last = this.#tripUnderWay;
    const isSame = last?.goal.stop === goal.stop && last.goal.pass === goal.pass && last.goal.time === goal.time;
    if (isSame && duration === undefined) return last.arrival.promise;
    const from = cursor.time;
    if (duration === 0) this.jump(timeOfGoal(goal, timing));
    this.#trip = new GoToDriver(this, this.#inertia, goal, duration || undefined);
    const { arrival, way } = this.#trip;
    this.handTo(this.#trip);
    if (duration) this.#trip.allowFor((PEAK_OF_TRIP * Math.abs(way)) / duration);
    if (duration !== 0) return arrival.promise;
    this.#inertia.reset();
    this.show(shot, true, this.secondsLeft);
    arrival.settle(true);
    const direction = Math.sign(cursor.time - from) * (timing.clock.isReversed(goal.pass) ? -1 : 1);
    if (direction && goal.time === undefined) this.dispatchEvent(waypointEvent(timing.geometry, goal.stop, direction));
    return arrival.promise;
  }

  /** How the object sees things now, in the coordinates of its parent. */
  #view(): View {
    const object = this.object;
    const up = (this.catchUp()?.aim.up ?? object.up).clone();
    this.prepare(0);
    // Controls need one point to orbit, so between two it is the nearer.
    const subject = this.output.aimedAt ?? this.readSubject(new Vector3(), Math.round);
    return viewInParent(
      object,
      up.transformDirection(readWorldMatrix(this.pathSpace, spaceToWorld)),
      axesOf(object, this.forward),
      subject,
    );
  }
}

function readDuration(options: MoveOptions): number | undefined {
  checkKeys(options, 'options', ['duration']);
  return options.duration == null ? undefined : checkNonNegative(options.duration, 'duration');
}
