import { Object3D, type Vector3 } from 'three';
import { checkBetween, checkBoolean } from '../input/check.js';
import { DIRECTION_OPTION, type OptionTable } from '../input/options.js';
import type { PointInput } from '../input/points.js';
import { checkShape } from './waypoint.js';

/** The options of a `WaypointPath`, as its live properties. */
export interface WaypointPathProperties {
  /** Joins the last waypoint to the first. A repeated first point is not a new leg. Default false. */
  closed: boolean;
  /** 0 is Catmull-Rom, 1 gives straight legs, and below 0 bulges. Equals 1 − 2 × three's tension. Default 0. */
  tension: number;
  /** Above 0 the curve keeps to the earlier leg through a waypoint, below 0 to the later one. Default 0. */
  bias: number;
  /** Away from 0, waypoints become corners. Default 0. */
  continuity: number;
  /** Knot spacing: 0 uniform, 0.5 centripetal, 1 chordal. Default 0.5. */
  alpha: number;
  /** Keeps each leg between the heights of its two ends. Default false. */
  clampHeight: boolean;
  /** The worst relative speed error. Default 1e-4. */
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
  clampHeight: { read: checkBoolean, default: false },
  up: DIRECTION_OPTION,
  tolerance: { read: (given, label) => checkBetween(given, label, 1e-10, 1), default: 1e-4 },
};

/** The path's `up`, or else three's default. */
export function upOf({ up }: PathSettings): Vector3 {
  return up ?? DIRECTION_OPTION.read(Object3D.DEFAULT_UP, 'Object3D.DEFAULT_UP');
}
