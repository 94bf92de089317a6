import type { Camera, Object3D, Vector3 } from 'three';
import type { AimSettings, OrientationMode, RotationMode } from '../aim/settings.js';
import { easings } from '../core/easings.js';
import { checkChoice, checkNonNegative, checkRate, checkSigned, wrongType } from '../input/check.js';
import { DIRECTION_OPTION, type OptionTable, POINT_OPTION } from '../input/options.js';
import { checkObject3D, type PointInput, readPoint } from '../input/points.js';
import { MODIFIERS_OPTION } from '../scene/Modifier.js';
import { Shake, type ShakeOptions } from '../shake/Shake.js';
import { BASE_OPTIONS, type BaseFollowerOptions, type BaseSettings } from './baseSettings.js';

/** Options of a `PathFollower`. Each is also a live property of it, and `null` or `undefined` gives the default. */
export interface PathFollowerOptions extends BaseFollowerOptions {
  /** The most sideways acceleration, in units a second squared: it slows for corners. Default none. */
  lateralAcceleration?: number | null;
  /**
   * Where the object faces: as the `'waypoints'` say, along the `'path'`, by `'yaw'` alone, or `'none'`. Default
   * `'waypoints'` if any has an orientation, else `'path'`.
   */
  orientation?: OrientationMode | null;
  /**
   * How the view turns between the waypoints' orientations: `'smooth'`, `'slerp'` or `'blend'`. Default `'smooth'`.
   * That one turns the short way, keeps the horizon level and the turn rate unbroken, and is still between equal keys
   * and during holds. `'blend'` uses `blendRotation`.
   */
  rotation?: RotationMode | null;
  /**
   * Faces the point this far ahead along the path, in scene units. Default 0. With an `offset`, that makes a chase
   * camera.
   */
  lookAhead?: number | null;
  /** The object and its trailers rest on two points of the path, this far apart in a straight line. Default 0. */
  wheelbase?: number | null;
  /**
   * The share of the physical lean into corners, 1 being atan(v²κ / 9.81). Default 0. It leans less where a loop or a
   * dip presses the rider down. It does not lean the path's frames, and ignores `timeScale`.
   */
  bank?: number | null;
  /**
   * The model's nose. Default −Z for cameras and lights, else +Z. Its top is +Y, or `object.up` if the nose is not
   * along Z.
   */
  forward?: PointInput | null;
  /** A shift in the frame that faces along the path: x left, y up, z forward. Default none. */
  offset?: PointInput | null;
  /** The object in whose coordinates the path lies; the scene for world space. Default: the object's parent. */
  space?: Object3D | null;
  /** Added on top of the pose. Default none. */
  shake?: Shake | null;
  /** The camera inside a rig that is followed. It gets the fov and the zoom, and the rig's nose is −Z. Default none. */
  camera?: Camera | null;
}

/** What each option reads back as. A default that depends on the path or the object is worked out. */
export interface PathFollowerProperties {
  get lateralAcceleration(): number | undefined;
  set lateralAcceleration(value: PathFollowerOptions['lateralAcceleration']);
  get orientation(): OrientationMode;
  set orientation(value: PathFollowerOptions['orientation']);
  get rotation(): RotationMode;
  set rotation(value: PathFollowerOptions['rotation']);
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
}

/** The options, checked. */
export interface FollowSettings extends BaseSettings, AimSettings {
  lateralAcceleration?: number;
  forward?: Vector3;
  shake?: Shake;
  camera?: Camera;
}

/** An object is no point, and a live point may have gone `NaN` since it was given. */
function savePoint(live: unknown): number[] | undefined {
  try {
    return readPoint(live, '').toArray();
  } catch {
    return undefined;
  }
}

/** No file can hold an object of the scene. */
const saveNothing = (): undefined => undefined;
const refuseSaved = (saved: unknown, label: string): never => wrongType(label, saved, 'left out of a file');

export const FOLLOW_OPTIONS = /* @__PURE__ */ ((): OptionTable<FollowSettings> => ({
  ...BASE_OPTIONS,
  easing: {
    ...BASE_OPTIONS.easing,
    save: (kept) => Object.entries(easings).find((entry) => entry.includes(kept))?.[0],
  },
  lookAt: {
    ...BASE_OPTIONS.lookAt,
    save: savePoint,
    open: (saved, label) => readPoint(saved, label),
  },
  modifiers: { ...MODIFIERS_OPTION, open: refuseSaved },
  lateralAcceleration: { read: checkRate },
  orientation: { read: (given, label) => checkChoice(given, label, ['waypoints', 'path', 'yaw', 'none'] as const) },
  rotation: {
    read: (given, label) => checkChoice(given, label, ['smooth', 'slerp', 'blend'] as const),
    default: 'smooth',
  },
  lookAhead: { read: checkNonNegative, default: 0 },
  wheelbase: { read: checkNonNegative, default: 0 },
  bank: { read: checkSigned, default: 0 },
  forward: DIRECTION_OPTION,
  offset: POINT_OPTION,
  space: { read: checkObject3D, save: saveNothing, open: refuseSaved },
  shake: {
    read: (given, label) => ((given as Shake).isShake ? (given as Shake) : wrongType(label, given, 'a Shake')),
    save: (kept) => kept.toJSON(),
    open: (saved) => new Shake(saved as ShakeOptions),
  },
  camera: {
    read: (given, label) => ((given as Camera).isCamera ? (given as Camera) : wrongType(label, given, 'a camera')),
    save: saveNothing,
    open: refuseSaved,
  },
}))();
