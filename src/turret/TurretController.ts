import { EventDispatcher, Matrix4, Ray, Vector3 } from 'three';
import { checkFinite, checkKeys, checkRecord, wrongType } from '../input/check.js';
import { declareOptions, readChanges, readOptions } from '../input/options.js';
import { isObject3D, isPoint, type PointInput, readLivePoint } from '../input/points.js';
import { readWorldMatrix } from '../scene/sceneGraph.js';
import { Aim } from './Aim.js';
import { BallDrive } from './BallDrive.js';
import { MotorDrive } from './MotorDrive.js';
import {
  type AnyTurretOptions,
  type LiveTurretOptions,
  TURRET_OPTIONS,
  type TurretMotor,
  type TurretOptions,
  type TurretSettings,
  type TurretTarget,
} from './options.js';
import { type Engagement, measureError, Solution } from './solveAim.js';
import type { TurretDrive } from './TurretDrive.js';
import { TurretModel } from './TurretModel.js';
import { VelocityEstimator } from './VelocityEstimator.js';

/** The events of a `TurretController`. They fire at the end of `update`, and always take turns. */
export interface TurretEventMap {
  /** The turret has come on target. One that leads also waits until it knows the target's velocity. */
  locked: object;
  /** It is no longer on the target that it locked. */
  lost: object;
}

const bore = /* @__PURE__ */ new Ray();
const pose = /* @__PURE__ */ new Aim();
const solution = /* @__PURE__ */ new Solution();
const mount = /* @__PURE__ */ new Matrix4();
const world = /* @__PURE__ */ new Matrix4();
const velocity = /* @__PURE__ */ new Vector3();
const position = /* @__PURE__ */ new Vector3();
const scratch = /* @__PURE__ */ new Vector3();

export interface TurretController extends Required<Pick<LiveTurretOptions, 'projectileSpeed' | 'aimTolerance'>> {
  /** An object or a world point, read afresh on each update, or `null` to return to rest. */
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

/** Aims a ball mount, or a yaw and a pitch motor, at a target, within limits on angle, speed and acceleration. */
export class TurretController extends EventDispatcher<TurretEventMap> {
  /** @internal */
  static readonly options = /* @__PURE__ */ (() =>
    declareOptions(TurretController, TURRET_OPTIONS, { targetVelocity: (turret) => turret.#showVelocity() }))();
  /** @internal */
  readonly __v_skip = true;
  /** @internal */
  readonly settings: TurretSettings;
  /** The yaw motor's live settings, if there is one. */
  readonly yaw: TurretMotor | undefined;
  /** The pitch motor's live settings, if there is one. */
  readonly pitch: TurretMotor | undefined;

  readonly #model: TurretModel;
  readonly #drive: TurretDrive;
  readonly #estimator = new VelocityEstimator();
  readonly #engagement: Engagement;
  #shownVelocity: Vector3 | undefined;
  #lastTarget: TurretTarget = null;
  #aimError = 0;
  #timeToImpact = Infinity;
  #reachable = false;
  #onTarget = false;
  /** What listeners were last told. */
  #locked = false;

  constructor(options: TurretOptions) {
    super();
    const { object, yaw, pitch, muzzle, forward, up, ...live } = checkRecord(options, 'options') as AnyTurretOptions;
    const keys = `${yaw || pitch ? 'yaw pitch' : 'object speed coneAngle'} muzzle forward up`;
    checkKeys(options, 'options', `${keys} target targetVelocity projectileSpeed gravity aimTolerance`.split(' '));
    this.#model = new TurretModel(options);
    this.settings = readOptions(TURRET_OPTIONS, live);
    this.settings.gravity = this.settings.gravity.clone();
    this.#engagement = { linkage: this.#model.linkage, mount, ballistics: this.settings, position, velocity };
    const motors = yaw || pitch ? new MotorDrive(this.#model, { yaw, pitch }) : undefined;
    this.yaw = yaw && motors?.yaw;
    this.pitch = pitch && motors?.pitch;
    this.#drive = motors ?? new BallDrive(this.#model);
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

  /** Radians between the bore and the way that it should point, position from the muzzle. 0 with no target. */
  get aimError(): number {
    return this.#aimError;
  }

  /** Whether a shell can get to the target and `aimError` is within `aimTolerance`. */
  get onTarget(): boolean {
    return this.#onTarget;
  }

  /** Whether some pose within the limits would hit the target. */
  get reachable(): boolean {
    return this.#reachable;
  }

  /** Seconds that a well-aimed shell would fly. `Infinity` with no target, or with one that shells cannot get to. */
  get timeToImpact(): number {
    return this.#timeToImpact;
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
    const { target, projectileSpeed, gravity, aimTolerance } = this.settings;
    const drive = this.#drive;
    // Whatever can throw comes first, so that a refused frame changes nothing.
    checkFinite(delta, 'delta');
    if (projectileSpeed < Infinity) readLivePoint(gravity, 'gravity', scratch);
    this.#model.read(mount);
    const switched = this.#readTarget(delta);

    if (projectileSpeed < Infinity) this.#estimator.getVelocity(velocity);
    if (target === null) drive.standDown();
    this.#reachable = target !== null && drive.engage(this.#engagement, solution);
    this.#timeToImpact = target === null ? Infinity : solution.time;
    const moved = drive.advance(delta);

    const isExact = target === null || (this.#reachable && drive.arrived);
    this.#aimError = isExact ? 0 : measureError(drive.getBore(bore), solution, mount);
    this.#onTarget = this.#timeToImpact < Infinity && this.#aimError <= aimTolerance;
    if (this.#locked && (switched || !this.#onTarget)) this.#announce(false);
    // Until the velocity is known the aim has no lead, and a shell fired on that cue would miss.
    if (this.#onTarget && !this.#locked && (this.#estimator.isKnown || projectileSpeed === Infinity))
      this.#announce(true);
    return moved;
  }

  /** The muzzle's world position and the bore's unit world direction: where a shell starts, and which way it goes. */
  getBore(target: Ray = new Ray()): Ray {
    this.#model.read(mount);
    return this.#drive.getBore(target).applyMatrix4(mount);
  }

  /** What `getBore` would give at a yaw and a pitch in radians, whatever the limits. Nothing moves. */
  getBoreAt(yaw: number, pitch: number, target: Ray = new Ray()): Ray {
    this.#model.read(mount);
    pose.setAngles(checkFinite(yaw, 'yaw'), checkFinite(pitch, 'pitch'));
    return pose.getBore(this.#model.linkage, target).applyMatrix4(mount);
  }

  /** The world point where a well-aimed shell would meet the target, or `null` if `timeToImpact` is `Infinity`. */
  getImpactPoint(target: Vector3 = new Vector3()): Vector3 | null {
    if (this.#timeToImpact === Infinity) return null;
    return this.#estimator
      .getPosition(target)
      .addScaledVector(this.#estimator.getVelocity(scratch), this.#timeToImpact);
  }

  /** Reads the target into `position`, and returns whether it is new. All points count as one target. */
  #readTarget(delta: number): boolean {
    const { target, targetVelocity } = this.settings;
    const last = this.#lastTarget;
    const switched = target !== last && (target === null || last === null || isObject3D(target) || isObject3D(last));
    if (target !== null) {
      readLivePoint(
        isObject3D(target) ? position.setFromMatrixPosition(readWorldMatrix(target, world)) : target,
        'target',
        position,
      );
      if (targetVelocity) readLivePoint(targetVelocity, 'targetVelocity', scratch);
    }
    if (switched || targetVelocity) this.#estimator.restart(target, position, target && targetVelocity && scratch);
    else if (target !== null) this.#estimator.update(target, position, delta);
    this.#lastTarget = target;
    return switched;
  }

  /** The user's own `Vector3` if they gave one, so that they can edit it, and otherwise a copy. */
  #showVelocity(): Vector3 {
    const given = this.settings.targetVelocity as Vector3 | null;
    if (given?.isVector3) return given;
    this.#shownVelocity ??= new Vector3();
    return this.#shownVelocity.copy(isPoint(given, scratch) ? scratch : this.#estimator.getVelocity(scratch));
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
