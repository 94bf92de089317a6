import { Object3D, Vector3 } from 'three';
import { checkBetween, checkBoolean } from '../input/check.js';
import { DIRECTION_OPTION, type OptionTable, readOptions } from '../input/options.js';
import type { PointInput } from '../input/points.js';
import { checkShape } from './waypoint.js';

/** The options of a `WaypointPath`, as its live properties. */
export interface WaypointPathProperties {
  /**
   * Joins the last waypoint to the first. A repeated first point is not a new leg. Default false.
   *
   * The closing leg takes its `duration`, `spin` and `cut` from the first waypoint. If that is repeated at the end, the
   * repeat gives those and a `time`, and nothing else. `roll` comes back to its first value the short way.
   */
  closed: boolean;
  /** 0 is Catmull-Rom, 1 gives straight legs, and below 0 bulges. Equals 1 − 2 × three's tension. Default 0. */
  tension: number;
  /** Above 0 the curve keeps to the earlier leg through a waypoint, below 0 to the later one. Default 0. */
  bias: number;
  /** Away from 0, waypoints become corners. Default 0. */
  continuity: number;
  /** Knot spacing: 0 uniform, 0.5 centripetal, 1 chordal. Default 0.5. */
  alpha: number;
  /** Solves the slopes so that curvature is continuous. A waypoint with handles or a shape of its own keeps it. Default false. */
  natural: boolean;
  /** Keeps each leg between the heights of its two ends, handles or not. Default false. */
  clampHeight: boolean;
  /** The worst relative speed error, from 1e-10 to 1. Default 1e-4. */
  tolerance: number;
  /** It reads back frozen, so assign to change it. Default `Object3D.DEFAULT_UP`, or for a camera on the path its own `up`. */
  get up(): Vector3;
  set up(up: PointInput | undefined);
}

/** Options of a `WaypointPath`. Each is also a live property of it. */
export interface WaypointPathOptions extends Partial<Omit<WaypointPathProperties, 'up'>> {
  /** Default `Object3D.DEFAULT_UP`, or for a camera on the path its own `up`. */
  up?: PointInput;
}

/** The options, checked. */
export type PathSettings = Omit<WaypointPathProperties, 'up'> & { up: Vector3 | undefined };

export const PATH_OPTIONS: OptionTable<PathSettings> = {
  closed: { read: checkBoolean, default: false },
  tension: { read: checkShape, default: 0 },
  bias: { read: checkShape, default: 0 },
  continuity: { read: checkShape, default: 0 },
  alpha: { read: (given, label) => checkBetween(given, label, 0, 1), default: 0.5 },
  natural: { read: checkBoolean, default: false },
  clampHeight: { read: checkBoolean, default: false },
  up: DIRECTION_OPTION,
  tolerance: { read: (given, label) => checkBetween(given, label, 1e-10, 1), default: 1e-4 },
};

const Y_UP = /* @__PURE__ */ Object.freeze(/* @__PURE__ */ new Vector3(0, 1, 0)) as Vector3;

/** The path's `up`, or else +Y. */
export function upOf({ up }: PathSettings): Vector3 {
  return up ?? Y_UP;
}

/** What the options read back as, where that is not what was given. */
export const PATH_GETTERS = { up: ({ settings }: { settings: PathSettings }): Vector3 => upOf(settings) };

/** Checks options, and fills in the defaults. A default up that the program has changed counts as given, and so is saved. */
export function readPathSettings(table: OptionTable<PathSettings>, options: object): PathSettings {
  const settings = readOptions(table, options);
  if (!Object3D.DEFAULT_UP.equals(Y_UP))
    settings.up ??= DIRECTION_OPTION.read(Object3D.DEFAULT_UP, 'Object3D.DEFAULT_UP');
  return settings;
}
