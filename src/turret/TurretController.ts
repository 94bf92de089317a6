import { EventDispatcher, type EventListener, Matrix4, Ray, Vector3 } from 'three';
import { checkFinite, checkKeys, checkRecord, wrongType } from '../input/check.js';
import { declareOptions, readChanges, readOptions } from '../input/options.js';
import { type PointInput, readLivePoint } from '../input/points.js';
import { Aim } from './Aim.js';
import { BallDrive } from './BallDrive.js';
import { MotorDrive } from './MotorDrive.js';
import {
  type AnyTurretOptions,
  isPlanned,
  type LiveTurretOptions,
  TURRET_OPTIONS,
  type TurretMotor,
  type TurretOptions,
  type TurretSettings,
  type TurretSolution,
  type TurretTarget,
} from './options.js';
import { Sight } from './Sight.js';
import { type Engagement, Solution } from './solveAim.js';
import { TargetWatch } from './TargetWatch.js';
import { Trajectory } from './Trajectory.js';
import type { TurretDrive } from './TurretDrive.js';
import { TurretModel } from './TurretModel.js';

/** The events of a `TurretController`. They fire at the end of `update`, and always take turns. */
export interface TurretEventMap {
  /** The turret has come on target. One that leads also waits until it knows the target's velocity. */
  locked: object;
  /** It is no longer on the target that it locked. A change to another object fires it too. */
  lost: object;
}

/** Radians. The default `aimTolerance`, and that for a lead which is exact, where a turret can promise more. */
const TOLERANCE = 0.01;
const PLANNED_TOLERANCE = 1e-4;

const bore = /* @__PURE__ */ new Ray();
const pose = /* @__PURE__ */ new Aim();
const solution = /* @__PURE__ */ new Solution();
const sight = /* @__PURE__ */ new Sight();
const mount = /* @__PURE__ */ new Matrix4();
const trajectory = /* @__PURE__ */ new Trajectory();
const scratch = /* @__PURE__ */ new Vector3();

export interface TurretController
  extends Required<Pick<LiveTurretOptions, 'projectileSpeed' | 'arc' | 'aimTolerance'>> {
  /** An object, a `PathFollower` or a world point, read afresh on each update, or `null` to return to rest. */
  get target(): TurretTarget;
  set target(value: TurretTarget | undefined);
  /**
   * The target's world velocity in units a second. Assign a vector, which is read afresh on each update, to replace
   * the estimate, and `null` to go back to it. Editing the estimate in place has no effect.
   */
  get targetVelocity(): Vector3;
  set targetVelocity(value: PointInput | null);
  /** The world acceleration of shells, in units a second squared. It may be edited in place. Default zero. */
  get gravity(): Vector3;
  set gravity(value: PointInput | null);
  /** A ball mount's speed in radians a second. Default π. Motors each have their own. */
  get speed(): number | undefined;
  set speed(value: number);
  /** How far a ball mount's bore may swing from rest, in radians. Default π: anywhere. */
  get coneAngle(): number | undefined;
  set coneAngle(value: number);
}

/**
 * Aims a ball mount, or a yaw and a pitch motor, at a target, within limits on angle, speed and acceleration.
 *
 * Pivots, offsets and scales are read on every update. The mount, which is the base's parent, may move, tilt and be
 * unevenly scaled or mirrored. The bore may lie beside or above the pivots, and still passes through the target. A spot
 * or directional light gets a new `target` as its child, and its beam runs along its −Z.
 *
 * The turret overwrites the rotations of its parts, except that on a bone the aim goes on top of an animation.
 * Animations count from the rest pose, so make the turret in the pose that the clips return to. Start a fading or
 * additive action before the turret first turns, because three blends it with the pose that it finds then.
 */
export class TurretController extends EventDispatcher<TurretEventMap> {
  static readonly #options = /* @__PURE__ */ (() =>
    declareOptions(TurretController, TURRET_OPTIONS, {
      targetVelocity: (turret) => turret.#showVelocity(),
      aimTolerance: (turret) => turret.#tolerance(),
    }))();
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  /** @internal */
  readonly settings: TurretSettings;
  /** The yaw motor's live settings, if there is one. */
  readonly yaw: TurretMotor | undefined;
  /** The pitch motor's live settings, if there is one. */
  readonly pitch: TurretMotor | undefined;

  readonly #model: TurretModel;
  readonly #drive: TurretDrive;
  readonly #watch = new TargetWatch();
  readonly #engagement: Engagement;
  #shownVelocity: Vector3 | undefined;
  /** Where the last update expected a shell to meet the target. With no lead it is null, and the target's position serves. */
  #impact: Vector3 | null = null;
  /** The bore in the axes of the base's parent, if the last update found a part animated. */
  #animatedBore: Ray | null = null;
  /** With no listeners and no lead, an update only notes what it aimed at. Its error is measured if someone asks. */
  readonly #lastSight = new Sight();
  /** Whether `#aimError`, `#onTarget` and `#locked` are still to be worked out from the last sight and tolerance. */
  #isUnjudged = false;
  #lastTolerance = TOLERANCE;
  #aimError = 0;
  #timeToImpact = Infinity;
  #reachable = false;
  #onTarget = false;
  /** What listeners were last told. */
  #locked = false;
  #hasListeners = false;

  /**
   * Takes the present pose as the rest pose, from which angles count. Throws a `TypeError` or `RangeError` that names
   * the option if one is bad, or if the parts are not under one another.
   */
  constructor(options: TurretOptions) {
    super();
    const { object, yaw, pitch, muzzle, forward, up, ...live } = checkRecord(options, 'options') as AnyTurretOptions;
    const keys = `${yaw || pitch ? 'yaw pitch' : 'object speed coneAngle'} muzzle forward up`;
    checkKeys(options, 'options', `${keys} target targetVelocity projectileSpeed gravity arc aimTolerance`.split(' '));
    this.#model = new TurretModel(options);
    this.settings = readOptions(TurretController.#options, live);
    this.settings.gravity = this.settings.gravity.clone();
    this.#engagement = { linkage: this.#model.linkage, mount, ballistics: this.settings, trajectory };
    const drive = yaw || pitch ? new MotorDrive(this.#model, { yaw, pitch }) : undefined;
    this.yaw = yaw && drive?.motors.yaw;
    this.pitch = pitch && drive?.motors.pitch;
    this.#drive = drive ?? new BallDrive(this.#model);
    this.#limitBall();
    // The scene is touched only now that every option has passed.
    this.#model.prepare();
    this.#drive.standDown();
    this.#drive.advance(0);
  }

  /** Radians from rest, right-handed about up. A yaw motor counts whole turns; a ball mount reads from −π to π. */
  get yawAngle(): number {
    return this.#drive.yawAngle;
  }

  /** Radians from rest. Positive is raised. */
  get pitchAngle(): number {
    return this.#drive.pitchAngle;
  }

  /** Radians between the bore and the way that it should point, seen from the muzzle. 0 with no target. */
  get aimError(): number {
    this.#judge();
    return this.#aimError;
  }

  /** Whether a shell can get to the target and `aimError` is within `aimTolerance`. */
  get onTarget(): boolean {
    this.#judge();
    return this.#onTarget;
  }

  /**
   * Whether some pose within the limits would hit the target. It is false too for one that is too fast, too far, or
   * nearer than the muzzle.
   */
  get reachable(): boolean {
    return this.#reachable;
  }

  /** Seconds that a well-aimed shell would fly. `Infinity` with no target, or with one that shells cannot get to. */
  get timeToImpact(): number {
    return this.#timeToImpact;
  }

  /** Listens for `locked` or `lost`. */
  override addEventListener<Type extends keyof TurretEventMap>(
    type: Type,
    listener: EventListener<TurretEventMap[Type], Type, this>,
  ): void {
    this.#hasListeners = true;
    super.addEventListener(type, listener);
  }

  /** Changes several live options at once, or throws and changes none. */
  set(options: { [Name in keyof LiveTurretOptions]: LiveTurretOptions[Name] | null }): this {
    const changes = readChanges(TURRET_OPTIONS, this.settings, options);
    if (!changes) return this;
    for (const name of this.yaw || this.pitch ? (['speed', 'coneAngle'] as const) : [])
      if (name in changes) wrongType(name, changes[name], 'left unset on a turret with motors');
    // Users may be holding the vector, to edit it in place.
    changes.gravity &&= this.settings.gravity.copy(changes.gravity);
    Object.assign(this.settings, changes);
    this.#limitBall();
    return this;
  }

  /** Turns toward the target for `delta` seconds; a negative one counts as 0. Returns whether anything moved. */
  update(delta: number): boolean {
    const { target, projectileSpeed } = this.settings;
    const drive = this.#drive;
    // Events depend on the update before, and so does the lock of a turret that leads.
    const keepsLock = this.#hasListeners || projectileSpeed < Infinity;
    if (keepsLock) this.#judge();
    // Whatever can throw comes first, so that a refused frame changes nothing.
    checkFinite(delta, 'delta');
    this.#readScene();
    const switched = this.#watch.update(this.settings, delta, trajectory);

    this.#reachable = target !== null && this.#plan();
    if (target === null) drive.standDown();
    else drive.engage(solution);
    const time = target === null ? Infinity : solution.time;
    this.#timeToImpact = time;
    if (projectileSpeed === Infinity) this.#impact = null;
    else if (time < Infinity) this.#impact = trajectory.at(time, this.#impact ?? new Vector3());
    const moved = drive.advance(delta);

    this.#animatedBore = this.#model.readAnimatedBore(mount);
    const isExact = target === null || (this.#reachable && drive.arrived && !this.#animatedBore);
    this.#isUnjudged = false;
    if (isExact) {
      this.#aimError = 0;
      this.#onTarget = time < Infinity;
    } else if (keepsLock) {
      this.#measureError(sight.take(solution, mount), this.#tolerance());
    } else {
      this.#lastSight.take(solution, mount);
      this.#lastTolerance = this.#tolerance();
      this.#isUnjudged = true;
    }
    if (keepsLock) this.#updateLock(switched);
    else this.#locked = this.#onTarget;
    return moved;
  }

  /**
   * Says whether and how soon a target could be hit, and changes nothing. A follower is led, and so is the present
   * target; any other counts as still, unless `targetVelocity` is given. Throws for a target that is not finite.
   */
  solve(
    target: NonNullable<TurretTarget>,
    result: TurretSolution = { reachable: false, turnTime: Infinity, timeToImpact: Infinity },
  ): TurretSolution {
    this.#readScene();
    this.#watch.peek(target, this.settings, trajectory);
    result.reachable = this.#plan();
    result.turnTime = result.reachable ? this.#drive.timeToTurn() : Infinity;
    result.timeToImpact = solution.time;
    return result;
  }

  /** The muzzle's world position and the bore's unit world direction: where a shell starts, and which way it goes. */
  getBore(target: Ray = new Ray()): Ray {
    this.#readMount();
    return (this.#animatedBore ? target.copy(this.#animatedBore) : this.#drive.getBore(target)).applyMatrix4(mount);
  }

  /** What `getBore` would give at a yaw and a pitch in radians, whatever the limits. Nothing moves. */
  getBoreAt(yaw: number, pitch: number, target: Ray = new Ray()): Ray {
    this.#readMount();
    pose.setAngles(checkFinite(yaw, 'yaw'), checkFinite(pitch, 'pitch'));
    return pose.getBore(this.#model.linkage, target).applyMatrix4(mount);
  }

  /** The world point where a well-aimed shell would meet the target, or `null` if `timeToImpact` is `Infinity`. */
  getImpactPoint(target: Vector3 = new Vector3()): Vector3 | null {
    if (this.#timeToImpact === Infinity) return null;
    return this.#impact ? target.copy(this.#impact) : this.#watch.getPosition(target);
  }

  /** Reads the mount, and checks what may have been edited in place. */
  #readScene(): void {
    if (this.settings.projectileSpeed < Infinity) readLivePoint(this.settings.gravity, 'gravity', scratch);
    this.#readMount();
  }

  #readMount(): void {
    if (this.#model.hasChanged()) {
      // The last update is judged by the shape that it had.
      this.#judge();
      this.#model.measure();
    }
    this.#model.readMount(mount);
  }

  /** Finishes the readings of an update that nobody was waiting for. */
  #judge(): void {
    if (!this.#isUnjudged) return;
    this.#isUnjudged = false;
    this.#measureError(this.#lastSight, this.#lastTolerance);
    this.#locked = this.#onTarget;
  }

  #measureError(seen: Sight, tolerance: number): void {
    this.#aimError = seen.errorOf(this.#animatedBore ?? this.#drive.getBore(bore));
    this.#onTarget = this.#timeToImpact < Infinity && this.#aimError <= tolerance;
  }

  #updateLock(switched: boolean): void {
    // Until the velocity is known the aim has no lead, and a shell fired on that cue would miss.
    const isBlind = this.settings.projectileSpeed < Infinity && !this.#watch.isKnown;
    if (this.#locked && (switched || !this.#onTarget)) this.#announce(false);
    if (this.#onTarget && !this.#locked && !isBlind) this.#announce(true);
  }

  /** Has the drive plan for `trajectory` on the right arc, and returns whether that hits. */
  #plan(): boolean {
    const { arc, projectileSpeed, gravity } = this.settings;
    const drive = this.#drive;
    const engagement = this.#engagement;
    if (drive.plan(engagement, arc === 'high', solution)) return true;
    const isForbidden = solution.exact && solution.time < Infinity;
    if (arc !== 'auto' || !isForbidden || projectileSpeed === Infinity || gravity.lengthSq() === 0) return false;
    // If the limits forbid both, it waits as near the low arc as it can.
    return drive.plan(engagement, true, solution) || drive.plan(engagement, false, solution);
  }

  #tolerance(): number {
    const { aimTolerance, target, projectileSpeed } = this.settings;
    return aimTolerance ?? (projectileSpeed < Infinity && isPlanned(target) ? PLANNED_TOLERANCE : TOLERANCE);
  }

  /** The user's own `Vector3` if they gave one, so that they can edit it, and otherwise a copy. */
  #showVelocity(): Vector3 {
    const given = this.settings.targetVelocity as Vector3 | null;
    if (given?.isVector3) return given;
    this.#shownVelocity ??= new Vector3();
    return this.#watch.getVelocity(given, this.#shownVelocity);
  }

  #limitBall(): void {
    if (!(this.#drive instanceof BallDrive)) return;
    this.settings.speed ??= Math.PI;
    this.settings.coneAngle ??= Math.PI;
    this.#drive.setLimits(this.settings.speed, this.settings.coneAngle);
  }

  #announce(locked: boolean): void {
    this.#locked = locked;
    this.dispatchEvent({ type: locked ? 'locked' : 'lost' });
  }
}
