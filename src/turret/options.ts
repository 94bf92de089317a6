import { type Object3D, Vector3 } from 'three';
import { badNumber, checkChoice, checkLimit, checkNonNegative, LARGEST } from '../input/check.js';
import { type OptionTable, POINT_OPTION } from '../input/options.js';
import { isObject3D, type PointInput, readPoint } from '../input/points.js';

/** A target that knows its future, as a `PathFollower` does. */
export interface PlannedTarget {
  /** The object that moves. */
  readonly object: Object3D;
  /** What it moves in, if not its parent. The turret estimates how that moves, and adds it. */
  readonly space?: Object3D | null;
  /** Sets `target` to the object's world position some seconds from now, or returns `null` if that is not known. */
  getPositionAhead(seconds: number, target: Vector3): Vector3 | null;
}

/**
 * What a turret aims at: an object, a `PathFollower`, a point in the world, or `null` to return to rest.
 *
 * A follower is led exactly, and may be updated before the turret or after it, as long as shells leave before it next
 * moves. While it is scrubbed or released, it counts as any other target. The lead on those is estimated, from the
 * second update on. That allows for steady turning and acceleration, and ignores jitter and teleports. A target need
 * move only four times a second.
 *
 * Where a follower's modifiers have moved it off its plan, it is expected to stay as far off, in the same direction.
 */
export type TurretTarget = Object3D | PlannedTarget | PointInput | null;

/** Which of the two throws that hit under gravity to take. `'auto'` is the low one, unless the limits allow only the high. */
export type TurretArc = 'auto' | 'low' | 'high';

/** What `solve` says of a target. */
export interface TurretSolution {
  /** Whether some pose within the limits would hit it. */
  reachable: boolean;
  /** Seconds to turn from the present pose to that one. `Infinity` if there is none, or a motor that must turn is jammed. */
  turnTime: number;
  /** Seconds that a shell would fly. 0 without a `projectileSpeed`, and `Infinity` if shells cannot get there. */
  timeToImpact: number;
}

/**
 * One motor of a turret. Its settings may be changed at any time. It takes the least time, and does not overshoot a
 * still target. Limits may be uneven or span more than a turn. If they leave out the rest pose, the part is moved at
 * construction, and if they are moved past it later, it comes back at its own speed.
 */
export interface TurretMotor {
  /** The part that it turns. */
  readonly object: Object3D;
  /** Top speed in radians a second. 0 jams the motor and `Infinity` snaps. Default π. */
  speed: number;
  /** Radians a second squared, for speeding up and for braking. Default `Infinity`. */
  acceleration: number;
  /** The lowest angle, in radians from the pose at construction. Default `-Infinity`. */
  min: number;
  /** The highest angle, in radians from the pose at construction. Default `Infinity`. */
  max: number;
  /** Changes several settings at once, or throws and changes none. */
  set(options: Partial<MotorSettings>): this;
}

/** The settings of a motor that may change. */
export type MotorSettings = Omit<TurretMotor, 'object' | 'set'>;

/** Settings of one motor. Only `object` is required. */
export interface TurretMotorOptions extends Partial<MotorSettings> {
  /** The part that turns. */
  object: Object3D;
}

/** The options of both kinds of turret. */
interface SharedOptions {
  /** Where shells leave: an object under the barrel, or a point in the barrel's coordinates. Default: its origin. */
  muzzle?: Object3D | PointInput;
  /**
   * The way the bore points, in the coordinates of the muzzle object, or else of the barrel.
   * Default −Z if either is a camera or a light, else +Z.
   */
  forward?: PointInput;
  /** The yaw axis, in the coordinates of the turret's parent. Default `Object3D.DEFAULT_UP`. */
  up?: PointInput;
  /** An object, a `PathFollower` or a world point to aim at. Default `null`: stay at rest. */
  target?: TurretTarget;
  /**
   * The target's world velocity in units a second. Default `null`: estimated from its movement. If shells inherit the
   * vehicle's motion, give the target's velocity minus the vehicle's.
   */
  targetVelocity?: PointInput | null;
  /**
   * World units a second at which shells leave the muzzle. Default `Infinity`: no lead. When no shell can meet the
   * target, it aims at where that is now, or else for the longest throw.
   */
  projectileSpeed?: number;
  /** The world acceleration of shells, in units a second squared. Default: none. */
  gravity?: PointInput | null;
  /** Which throw to take under gravity. Default `'auto'`. */
  arc?: TurretArc;
  /** The largest `aimError`, in radians, that counts as on target. Default 0.01, or 0.0001 when leading a `PathFollower`. */
  aimTolerance?: number;
}

/**
 * Settings of a ball mount: one object that turns about any axis. It takes the shortest turn inside its cone, and may
 * roll on the way, but is level on arrival and while it tracks. A target outside the cone draws the bore round the rim,
 * except from nearly dead astern.
 */
export interface BallTurretOptions extends SharedOptions {
  /** The part that turns. */
  object: Object3D;
  /** Radians a second. 0 jams the mount and `Infinity` snaps. Default π. */
  speed?: number;
  /** How far the bore may swing from its direction at construction, in radians. Default π: anywhere. */
  coneAngle?: number;
}

/** Settings of a turret with a yaw motor, a pitch motor or both. They may turn the same object. */
export interface MotorTurretOptions extends SharedOptions {
  /**
   * Turns the base, right-handed about `up`. Default none: the yaw stays at 0. It goes the long way round if its limits
   * forbid the short way, and waits at a limit while the target is beyond it.
   */
  yaw?: TurretMotorOptions;
  /**
   * Turns the barrel. Positive angles raise it. Default none: the pitch stays at 0. The barrel reaches back over the
   * top only if a limit lies past the vertical, and facing the target cannot hit it.
   */
  pitch?: TurretMotorOptions;
}

/** Settings of a `TurretController`. */
export type TurretOptions = BallTurretOptions | MotorTurretOptions;

/** The settings of both kinds of turret. */
export type AnyTurretOptions = Partial<BallTurretOptions> & MotorTurretOptions;

/** The settings of a `TurretController` that may change. */
export type LiveTurretOptions = Omit<BallTurretOptions, 'object' | 'muzzle' | 'forward' | 'up'>;

/** Those settings once checked. `speed` and `coneAngle` are unset on a turret with motors. */
export type TurretSettings = Required<Omit<LiveTurretOptions, 'aimTolerance'>> & {
  gravity: Vector3;
  aimTolerance: number | undefined;
};

const scratch = /* @__PURE__ */ new Vector3();

/** Whether a target can be asked for its future. */
export function isPlanned(target: unknown): target is PlannedTarget {
  return (target as PlannedTarget | null)?.getPositionAhead !== undefined;
}

/** Returns a number that is 0 or more, or throws. `Infinity` passes. */
function checkZeroOrMore(value: unknown, label: string): number {
  return typeof value === 'number' && value >= 0 ? value : badNumber(label, value, '0 or more');
}

/** Checks a point, but keeps the user's own, so that it can be edited in place. */
function keepPoint(value: unknown, label: string): PointInput {
  readPoint(value, label, scratch);
  return value as PointInput;
}

/** The live options of a `TurretController`. */
export const TURRET_OPTIONS: OptionTable<TurretSettings> = {
  target: {
    default: null,
    read: (given, label) => (isObject3D(given) || isPlanned(given) ? given : keepPoint(given, label)),
    direct: true,
  },
  targetVelocity: { default: null, read: keepPoint, direct: true },
  projectileSpeed: { default: Infinity, read: checkLimit, direct: true },
  gravity: {
    default: /* @__PURE__ */ new Vector3(),
    read: readPoint,
    equals: (kept, given, label) => !!POINT_OPTION.equals?.(kept, given, label),
  },
  arc: { default: 'auto', read: (given, label) => checkChoice(given, label, ['auto', 'low', 'high']), direct: true },
  aimTolerance: { read: checkNonNegative, direct: true },
  speed: { read: checkZeroOrMore },
  coneAngle: { read: checkZeroOrMore },
};

/** The live options of a motor. */
export const MOTOR_OPTIONS: OptionTable<MotorSettings> = {
  speed: { default: Math.PI, read: checkZeroOrMore },
  acceleration: { default: Infinity, read: (given, label) => Math.max(checkLimit(given, label), 1 / LARGEST) },
  min: {
    default: -Infinity,
    read: (given, label) =>
      typeof given === 'number' && given < 1e9 ? given : badNumber(label, given, 'an angle or -Infinity'),
  },
  max: {
    default: Infinity,
    read: (given, label) =>
      typeof given === 'number' && given > -1e9 ? given : badNumber(label, given, 'an angle or Infinity'),
  },
};
