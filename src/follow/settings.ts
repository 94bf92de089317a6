import type { Object3D, Vector3 } from 'three';
import { type Easing, type EasingName, easings } from '../core/easings.js';
import {
  checkChoice,
  checkFinite,
  checkKeys,
  checkNonNegative,
  checkPositive,
  checkSigned,
  type Reader,
  wrongType,
} from '../input/check.js';
import { checkObject3D, isObject3D, type PointInput, readDirection, readPoint } from '../input/points.js';
import type { Shake } from '../shake/Shake.js';

/** What happens at the end of a pass. */
export type LoopMode = 'once' | 'repeat' | 'pingpong';
/** Where the object faces: as the waypoints say, along the path, along its heading only, or as it already does. */
export type OrientationMode = 'waypoints' | 'path' | 'yaw' | 'none';
/** How the object turns between the waypoints' orientations. */
export type RotationMode = 'smooth' | 'slerp' | 'blend';

/** Options of a `PathFollower`. Each is also a live property of it, and `null` or `undefined` gives the default. */
export interface PathFollowerOptions {
  /** Cruise speed in units a second. Give this or `duration`. With neither, untimed legs share 10 s. */
  speed?: number | null;
  /** Seconds for one whole pass, holds included. */
  duration?: number | null;
  /** Default `'repeat'` on a closed path, else `'once'`. */
  loop?: LoopMode | null;
  /** Warps the time of one pass: a name from `easings`, or a function. Default `'linear'`. */
  easing?: EasingName | Easing | null;
  /** Units a second squared. Default: cruise speed per half second, mid-path only. `Infinity` gives no ramps. */
  acceleration?: number | null;
  /** The most sideways acceleration, in units a second squared: it slows for corners. Default none. */
  lateralAcceleration?: number | null;
  /** Radians a second. An untimed leg takes longer if its keyed turn would average more. Default π. */
  turnSpeed?: number | null;
  /** Default `'waypoints'` if any has an orientation, else `'path'`. */
  orientation?: OrientationMode | null;
  /** Default `'smooth'`. */
  rotation?: RotationMode | null;
  /** A world point or an object to face, read at every update. Overrides `orientation`. Default none. */
  lookAt?: PointInput | Object3D | null;
  /** Faces the point this far ahead along the path. Default 0. */
  lookAhead?: number | null;
  /** The share of the physical lean into corners, 1 being atan(v²κ / 9.81). Default 0. */
  bank?: number | null;
  /** The model's nose. Default −Z for cameras and lights, else +Z. */
  forward?: PointInput | null;
  /** A shift in the path's frame: x left, y up, z forward. Default none. */
  offset?: PointInput | null;
  /** The object in whose coordinates the path lies; the scene for world space. Default: the object's parent. */
  space?: Object3D | null;
  /** Added on top of the pose. Default none. */
  shake?: Shake | null;
  /** Seconds over which `scrubTo`, `track` and `release` ease. Default 0.25. */
  smoothing?: number | null;
  /** Multiplies each delta; below 0 plays backwards. Default 1. */
  timeScale?: number | null;
}

/** The options, checked. One whose default depends on the path or the object stays undefined. */
export interface FollowSettings {
  speed: number | undefined;
  duration: number | undefined;
  loop: LoopMode | undefined;
  easing: EasingName | Easing;
  acceleration: number | undefined;
  lateralAcceleration: number | undefined;
  turnSpeed: number;
  orientation: OrientationMode | undefined;
  rotation: RotationMode;
  lookAt: PointInput | Object3D | undefined;
  lookAhead: number;
  bank: number;
  forward: Vector3 | undefined;
  offset: Vector3 | undefined;
  space: Object3D | undefined;
  shake: Shake | undefined;
  smoothing: number;
  timeScale: number;
}

/** The name of an option. */
export type OptionName = keyof FollowSettings;

const limit: Reader = (value, label) => (value === Infinity ? value : checkPositive(value, label));

/** How to read each option, and its default. */
const OPTIONS: Record<OptionName, [read: Reader, byDefault?: unknown]> = {
  speed: [checkPositive],
  duration: [checkPositive],
  loop: [(value, label) => checkChoice(value, label, ['once', 'repeat', 'pingpong'])],
  easing: [readEasing, 'linear'],
  acceleration: [limit],
  lateralAcceleration: [limit],
  turnSpeed: [limit, Math.PI],
  orientation: [(value, label) => checkChoice(value, label, ['waypoints', 'path', 'yaw', 'none'])],
  rotation: [(value, label) => checkChoice(value, label, ['smooth', 'slerp', 'blend']), 'smooth'],
  lookAt: [(value, label) => (isObject3D(value) || readPoint(value, label)) && value],
  lookAhead: [checkNonNegative, 0],
  bank: [checkSigned, 0],
  forward: [(value, label) => Object.freeze(readDirection(value, label))],
  offset: [(value, label) => Object.freeze(readPoint(value, label))],
  space: [checkObject3D],
  shake: [(value, label) => ((value as Shake).isShake ? value : wrongType(label, value, 'a Shake'))],
  smoothing: [checkNonNegative, 0.25],
  timeScale: [checkSigned, 1],
};

function readEasing(value: unknown, label: string): unknown {
  if (typeof value !== 'function') return checkChoice(value, label, Object.keys(easings));
  for (let t = 0; t <= 1; t += 1 / 32) checkFinite(value(t), `easing(${t})`);
  return value;
}

/** Checks one option. */
export function readOption<Name extends OptionName>(name: Name, value: unknown): FollowSettings[Name] {
  const [read, byDefault] = OPTIONS[name];
  return (value == null ? byDefault : read(value, name)) as FollowSettings[Name];
}

/** Checks options, and fills in the defaults. */
export function readFollowSettings(options: PathFollowerOptions): FollowSettings {
  const names = Object.keys(OPTIONS) as OptionName[];
  checkKeys(options, 'options', names);
  if (options.speed != null && options.duration != null)
    throw new TypeError('speed and duration are both set; give one');
  return Object.fromEntries(names.map((name) => [name, readOption(name, options[name])])) as unknown as FollowSettings;
}
