import { type Camera, type Object3D, Vector3 } from 'three';
import { type Easing, type EasingName, easings } from '../core/easings.js';
import {
  checkChoice,
  checkFinite,
  checkNonNegative,
  checkPositive,
  checkRate,
  checkSigned,
  wrongType,
} from '../input/check.js';
import { DIRECTION_OPTION, type OptionTable, POINT_OPTION, readChanges, readOptions } from '../input/options.js';
import { checkObject3D, isObject3D, isPoint, type PointInput, readPoint } from '../input/points.js';
import { defaultForward } from '../scene/facing.js';
import { Shake, type ShakeOptions } from '../shake/Shake.js';
import {
  type LoopMode,
  type OrientationMode,
  type RotationMode,
  SHOT_DEFAULTS,
  type ShotOptions,
} from '../shot/settings.js';

/** Options of a `PathFollower`. Each is also a live property of it, and `null` or `undefined` gives the default. */
export interface PathFollowerOptions {
  /**
   * Cruise speed in units a second. Give this or `duration`. By default, untimed legs take their neighbours' pace, or
   * share 10 s.
   */
  speed?: number | null;
  /**
   * Seconds for one whole pass, holds included. Default: as `speed` and the waypoints make it. Throws a `RangeError` if
   * the holds and timed legs outlast it.
   */
  duration?: number | null;
  /**
   * What happens at the end of a pass: `'once'`, `'repeat'`, `'pingpong'`, or `'wait'` for more waypoints. Default
   * `'repeat'` on a closed path, else `'once'`.
   */
  loop?: LoopMode | null;
  /** Warps the time of one pass, but for its holds: a name from `easings`, or a function. Default `'linear'`. */
  easing?: EasingName | Easing | null;
  /**
   * How fast it speeds up and brakes, in units a second squared. Default: cruise speed per half second, with no ramps
   * at the path's ends. `Infinity` gives no ramps at all.
   */
  acceleration?: number | null;
  /** The most sideways acceleration, in units a second squared: it slows for corners. Default none. */
  lateralAcceleration?: number | null;
  /** Radians a second. A sharper bend is eased, and an untimed leg takes longer if its keyed turn would average more. Default π. */
  turnSpeed?: number | null;
  /**
   * Where the object faces: as the `'waypoints'` say, along the `'path'`, by `'yaw'` alone, or `'none'`. Default
   * `'waypoints'` if any has an orientation, else `'path'`.
   */
  orientation?: OrientationMode | null;
  /** How the view turns between the waypoints' orientations: `'smooth'`, `'slerp'` or `'blend'`. Default `'smooth'`. */
  rotation?: RotationMode | null;
  /** A world point or an object to face, read at every update. Overrides `orientation`. Default none. */
  lookAt?: PointInput | Object3D | null;
  /** Faces the point this far ahead along the path, in scene units. Default 0. */
  lookAhead?: number | null;
  /** The object and its trailers rest on two points of the path, this far apart in a straight line. Default 0. */
  wheelbase?: number | null;
  /** The share of the physical lean into corners, 1 being atan(v²κ / 9.81). Default 0. */
  bank?: number | null;
  /** The model's nose. Default −Z for cameras and lights, else +Z. */
  forward?: PointInput | null;
  /** A shift in the frame that faces along the path: x left, y up, z forward. Default none. */
  offset?: PointInput | null;
  /** The object in whose coordinates the path lies; the scene for world space. Default: the object's parent. */
  space?: Object3D | null;
  /** Added on top of the pose. Default none. */
  shake?: Shake | null;
  /** The camera inside a rig that is followed. It gets the fov and the zoom, and the rig's nose is −Z. Default none. */
  camera?: Camera | null;
  /** The aspect ratio that the shot was made for. On a narrower screen the view widens to keep its width. Default none. */
  framedFor?: number | null;
  /** Seconds over which `scrubTo`, `track` and `release` ease. Default 0.25. */
  smoothing?: number | null;
  /** Multiplies each delta; below 0 plays backwards. Default 1. */
  timeScale?: number | null;
}

/** What each option reads back as. A default that depends on the path or the object is worked out. */
export interface PathFollowerProperties {
  get speed(): number;
  set speed(value: PathFollowerOptions['speed']);
  get duration(): number;
  set duration(value: PathFollowerOptions['duration']);
  get loop(): LoopMode;
  set loop(value: PathFollowerOptions['loop']);
  get easing(): EasingName | Easing;
  set easing(value: PathFollowerOptions['easing']);
  get acceleration(): number | undefined;
  set acceleration(value: PathFollowerOptions['acceleration']);
  get lateralAcceleration(): number | undefined;
  set lateralAcceleration(value: PathFollowerOptions['lateralAcceleration']);
  get turnSpeed(): number;
  set turnSpeed(value: PathFollowerOptions['turnSpeed']);
  get orientation(): OrientationMode;
  set orientation(value: PathFollowerOptions['orientation']);
  get rotation(): RotationMode;
  set rotation(value: PathFollowerOptions['rotation']);
  get lookAt(): PointInput | Object3D | undefined;
  set lookAt(value: PathFollowerOptions['lookAt']);
  get lookAhead(): number;
  set lookAhead(value: PathFollowerOptions['lookAhead']);
  get wheelbase(): number;
  set wheelbase(value: PathFollowerOptions['wheelbase']);
  get bank(): number;
  set bank(value: PathFollowerOptions['bank']);
  get forward(): Vector3;
  set forward(value: PathFollowerOptions['forward']);
  get offset(): Vector3 | undefined;
  set offset(value: PathFollowerOptions['offset']);
  get space(): Object3D | undefined;
  set space(value: PathFollowerOptions['space']);
  get shake(): Shake | undefined;
  set shake(value: PathFollowerOptions['shake']);
  get camera(): Camera | undefined;
  set camera(value: PathFollowerOptions['camera']);
  get framedFor(): number | undefined;
  set framedFor(value: PathFollowerOptions['framedFor']);
  get smoothing(): number;
  set smoothing(value: PathFollowerOptions['smoothing']);
  get timeScale(): number;
  set timeScale(value: PathFollowerOptions['timeScale']);
}

/** The options, checked. One whose default depends on the path or the object stays undefined. */
export interface FollowSettings extends ShotOptions {
  forward: Vector3 | undefined;
  lookAt: PointInput | Object3D | undefined;
  space: Object3D | undefined;
  shake: Shake | undefined;
  camera: Camera | undefined;
  framedFor: number | undefined;
  smoothing: number;
  timeScale: number;
}

function readEasing(given: unknown, label: string): EasingName | Easing {
  if (typeof given !== 'function') return checkChoice(given, label, Object.keys(easings) as EasingName[]);
  for (let t = 0; t <= 1; t += 1 / 32) checkFinite(given(t), `easing(${t})`);
  return given as Easing;
}

/** No file can hold an object of the scene. */
const saveNothing = (): undefined => undefined;
const refuseSaved = (saved: unknown, label: string): never => wrongType(label, saved, 'left out of a file');

// Bundlers keep a table that reads properties, and all that it names, unless it comes from a pure call.
export const FOLLOW_OPTIONS = /* @__PURE__ */ ((): OptionTable<FollowSettings> => ({
  speed: { read: checkPositive },
  duration: { read: checkPositive },
  loop: { read: (given, label) => checkChoice(given, label, ['once', 'repeat', 'pingpong', 'wait'] as const) },
  easing: {
    read: readEasing,
    default: SHOT_DEFAULTS.easing,
    save: (kept) => Object.entries(easings).find((entry) => entry.includes(kept))?.[0],
  },
  acceleration: { read: checkRate },
  lateralAcceleration: { read: checkRate },
  turnSpeed: { read: checkRate, default: SHOT_DEFAULTS.turnSpeed },
  orientation: { read: (given, label) => checkChoice(given, label, ['waypoints', 'path', 'yaw', 'none'] as const) },
  rotation: {
    read: (given, label) => checkChoice(given, label, ['smooth', 'slerp', 'blend'] as const),
    default: SHOT_DEFAULTS.rotation,
  },
  lookAt: {
    read: (given, label) => (isObject3D(given) || readPoint(given, label)) && (given as PointInput | Object3D),
    save: (kept) =>
      isObject3D(kept) || !isPoint(kept, new Vector3()) ? undefined : readPoint(kept, 'lookAt').toArray(),
    open: (saved, label) => readPoint(saved, label),
    direct: true,
  },
  lookAhead: { read: checkNonNegative, default: SHOT_DEFAULTS.lookAhead },
  wheelbase: { read: checkNonNegative, default: SHOT_DEFAULTS.wheelbase },
  bank: { read: checkSigned, default: SHOT_DEFAULTS.bank },
  forward: DIRECTION_OPTION,
  offset: POINT_OPTION,
  space: { read: checkObject3D, save: saveNothing, open: refuseSaved, direct: true },
  shake: {
    read: (given, label) => ((given as Shake).isShake ? (given as Shake) : wrongType(label, given, 'a Shake')),
    save: (kept) => kept.toJSON(),
    open: (saved) => new Shake(saved as ShakeOptions),
    direct: true,
  },
  camera: {
    read: (given, label) => ((given as Camera).isCamera ? (given as Camera) : wrongType(label, given, 'a camera')),
    save: saveNothing,
    open: refuseSaved,
  },
  framedFor: { read: checkPositive },
  smoothing: { read: checkNonNegative, default: 0.25, direct: true },
  timeScale: { read: checkSigned, default: 1, direct: true },
}))();

/** Checks options, and fills in the defaults. */
export function readFollowSettings(options: PathFollowerOptions): FollowSettings {
  const settings = readOptions(FOLLOW_OPTIONS, options);
  checkOnePace(options);
  // So many fields, added one by one, make a hash table, which is slow to read on each frame. A copy is a plain record.
  return { ...settings };
}

/** The settings with some options changed, or undefined if none differs. A speed and a duration replace each other. */
export function changeFollowSettings(
  settings: FollowSettings,
  options: PathFollowerOptions,
): FollowSettings | undefined {
  const changes = readChanges(FOLLOW_OPTIONS, settings, options);
  checkOnePace(options);
  const replaced = changes && (changes.speed ?? changes.duration) ? { speed: undefined, duration: undefined } : {};
  return changes && { ...settings, ...replaced, ...changes };
}

/** The nose of a follower's own object. */
export function forwardOf(object: Object3D, { forward, camera }: FollowSettings): Vector3 {
  return forward ?? defaultForward(camera ?? object);
}

function checkOnePace({ speed, duration }: PathFollowerOptions): void {
  if (speed != null && duration != null) throw new TypeError('speed and duration are both set; give one');
}
