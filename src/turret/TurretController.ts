import { EventDispatcher, Ray, Vector3 } from 'three';
import { badNumber, checkFinite, checkLimit, checkNonNegative, wrongType } from '../input/check.js';
import { isObject3D, type PointInput, readLivePoint, readPoint } from '../input/points.js';
import { Aim } from './Aim.js';
import { assemble } from './assemble.js';
import type { BallDrive } from './BallDrive.js';
import type { MotorDrive } from './MotorDrive.js';
import {
  type BallTurretOptions,
  checkZeroOrMore,
  DEFAULT_SPEED,
  type TurretMotor,
  type TurretOptions,
  type TurretTarget,
} from './options.js';
import type { Rig } from './Rig.js';
import { mount, Solver } from './Solver.js';
import { TargetTracker } from './TargetTracker.js';

/** The events of a `TurretController`. They fire at the end of `update`, and always take turns. */
export interface TurretEventMap {
  /** The turret has come on target. One that leads also waits until it knows the target's velocity. */
  locked: object;
  /** It is no longer on the target that it locked. */
  lost: object;
}

const bore = /* @__PURE__ */ new Ray();
const pose = /* @__PURE__ */ new Aim();
const scratch = /* @__PURE__ */ new Vector3();

/** Aims a ball mount, or a yaw and a pitch motor, at a target, within limits on angle, speed and acceleration. */
export class TurretController extends EventDispatcher<TurretEventMap> {
  /** The yaw motor's live settings, if there is one. */
  readonly yaw: TurretMotor | undefined;
  /** The pitch motor's live settings, if there is one. */
  readonly pitch: TurretMotor | undefined;

  readonly #rig: Rig;
  readonly #drive: BallDrive | MotorDrive;
  readonly #ball: BallDrive | undefined;
  readonly #tracker = new TargetTracker();
  readonly #solver: Solver;
  #aimTolerance = 0;
  #reachable = false;
  #onTarget = false;
  /** What listeners were last told. */
  #locked = false;

  constructor(options: TurretOptions) {
    super();
    const { rig, drive } = assemble(options);
    this.#rig = rig;
    this.#drive = drive;
    this.#solver = new Solver(rig.linkage, this.#tracker);
    if ('cone' in drive) {
      const { speed = DEFAULT_SPEED, coneAngle = Math.PI } = options as BallTurretOptions;
      this.#ball = drive;
      this.speed = speed;
      this.coneAngle = coneAngle;
    } else {
      this.yaw = drive.hasYaw ? drive.yaw : undefined;
      this.pitch = drive.hasPitch ? drive.pitch : undefined;
    }
    const {
      target = null,
      targetVelocity = null,
      projectileSpeed = Infinity,
      gravity = null,
      aimTolerance = 0.01,
    } = options;
    this.target = target;
    this.targetVelocity = targetVelocity;
    this.projectileSpeed = projectileSpeed;
    this.gravity = gravity;
    this.aimTolerance = aimTolerance;
    // The scene is touched only now that every option has passed.
    rig.prepare();
    drive.standDown();
    drive.advance(0);
  }

  /** An object or a world point, read afresh on each update, or `null` to return to rest. */
  get target(): TurretTarget {
    return this.#tracker.target;
  }

  set target(value: TurretTarget | undefined) {
    if (value !== null && value !== undefined && !isObject3D(value)) readPoint(value, 'target', scratch);
    this.#tracker.target = value ?? null;
  }

  /**
   * The target's world velocity in units a second. Assign a vector, which is read afresh on each update, to replace
   * the estimate, and `null` to go back to it. Editing the estimate in place has no effect.
   */
  get targetVelocity(): Vector3 {
    return this.#tracker.velocity;
  }

  set targetVelocity(value: PointInput | null) {
    this.#tracker.giveVelocity(value ?? null);
  }

  /** World units a second at which shells leave the muzzle. Default `Infinity`: no lead. */
  get projectileSpeed(): number {
    return this.#solver.shot.speed;
  }

  set projectileSpeed(value: number) {
    this.#solver.shot.speed = checkLimit(value, 'projectileSpeed');
  }

  /** The world acceleration of shells, in units a second squared. It may be edited in place. Default zero. */
  get gravity(): Vector3 {
    return this.#solver.shot.gravity;
  }

  set gravity(value: PointInput | null) {
    readPoint(value ?? [0, 0, 0], 'gravity', this.gravity);
  }

  /** The largest `aimError`, in radians, that counts as on target. Default 0.01. */
  get aimTolerance(): number {
    return this.#aimTolerance;
  }

  set aimTolerance(value: number) {
    this.#aimTolerance = checkNonNegative(value, 'aimTolerance');
  }

  /** A ball mount's speed in radians a second. Default π. Motors each have their own. */
  get speed(): number | undefined {
    return this.#ball?.speed;
  }

  set speed(value: number) {
    this.#ballFor('speed', value).speed = checkZeroOrMore(value, 'speed');
  }

  /** How far a ball mount's bore may swing from rest, in radians. Default π: anywhere. */
  get coneAngle(): number | undefined {
    return this.#ball?.coneAngle;
  }

  set coneAngle(value: number) {
    this.#ballFor('coneAngle', value).coneAngle = checkZeroOrMore(value, 'coneAngle');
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
    return this.#solver.error;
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
    return this.#solver.shot.time;
  }

  /** Turns toward the target for `delta` seconds; a negative one counts as 0. Returns whether anything moved. */
  update(delta: number): boolean {
    if (!Number.isFinite(delta)) badNumber('delta', delta);
    const tracker = this.#tracker;
    const drive = this.#drive;
    const solver = this.#solver;
    const { shot } = solver;

    // Whatever can throw comes first, so that a refused frame changes nothing.
    if (shot.speed < Infinity) readLivePoint(shot.gravity, 'gravity', scratch);
    this.#rig.read(mount);
    tracker.read(delta);

    const engaged = tracker.target !== null;
    this.#reachable = engaged && drive.engage(solver);
    if (!engaged) {
      drive.standDown();
      shot.time = Infinity;
    }
    const moved = drive.advance(delta);

    if (!engaged || (this.#reachable && drive.arrived)) solver.error = 0;
    else solver.measureError(drive.getBore(bore));
    this.#onTarget = shot.time < Infinity && solver.error <= this.#aimTolerance;
    if (this.#locked && (tracker.switched || !this.#onTarget)) this.#announce(false);
    // Until the velocity is known the aim has no lead, and a shell fired on that cue would miss.
    const settled = tracker.knowsVelocity || shot.speed === Infinity;
    if (this.#onTarget && settled && !this.#locked) this.#announce(true);
    return moved;
  }

  /** The muzzle's world position and the bore's unit world direction: where a shell starts, and which way it goes. */
  getBore(target: Ray = new Ray()): Ray {
    this.#rig.read(mount);
    return this.#drive.getBore(target).applyMatrix4(mount);
  }

  /** What `getBore` would give at a yaw and a pitch in radians, whatever the limits. Nothing moves. */
  getBoreAt(yaw: number, pitch: number, target: Ray = new Ray()): Ray {
    pose.cosYaw = Math.cos(checkFinite(yaw, 'yaw'));
    pose.sinYaw = Math.sin(yaw);
    pose.cosPitch = Math.cos(checkFinite(pitch, 'pitch'));
    pose.sinPitch = Math.sin(pitch);
    this.#rig.read(mount);
    return pose.getBore(this.#rig.linkage, target).applyMatrix4(mount);
  }

  /** The world point where a well-aimed shell would meet the target, or `null` if `timeToImpact` is `Infinity`. */
  getImpactPoint(target: Vector3 = new Vector3()): Vector3 | null {
    if (this.timeToImpact === Infinity) return null;
    return this.#tracker.getPosition(target).addScaledVector(this.#tracker.getVelocity(scratch), this.timeToImpact);
  }

  #announce(locked: boolean): void {
    this.#locked = locked;
    this.dispatchEvent({ type: locked ? 'locked' : 'lost' });
  }

  #ballFor(option: string, value: number): BallDrive {
    return this.#ball ?? wrongType(option, value, 'left unset on a turret with motors');
  }
}
