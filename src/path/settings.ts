import { Object3D, type Vector3 } from 'three';
import { checkBetween, checkBoolean, checkKeys } from '../input/check.js';
import { type PointInput, readDirection } from '../input/points.js';
import { checkShape } from './waypoint.js';

/** Options of a `WaypointPath`. Each is also a live property of it. */
export interface WaypointPathOptions {
  /** Joins the last waypoint to the first. A repeated first point is not a new leg. Default false. */
  closed?: boolean;
  /** 0 is Catmull-Rom, 1 gives straight legs, and below 0 bulges. Equals 1 − 2 × three's tension. Default 0. */
  tension?: number;
  /** Above 0 the curve keeps to the earlier leg through a waypoint, below 0 to the later one. Default 0. */
  bias?: number;
  /** Away from 0, waypoints become corners. Default 0. */
  continuity?: number;
  /** Knot spacing: 0 uniform, 0.5 centripetal, 1 chordal. Default 0.5. */
  alpha?: number;
  /** Keeps each leg between the heights of its two ends. Default false. */
  clampHeight?: boolean;
  /** Default `Object3D.DEFAULT_UP`. */
  up?: PointInput;
  /** The worst relative speed error. Default 1e-4. */
  tolerance?: number;
}

/** The options, checked and complete. */
export type PathSettings = Readonly<Required<Omit<WaypointPathOptions, 'up'>> & { up: Vector3 }>;

/** Checks options, and fills in the defaults. */
export function readSettings(options: WaypointPathOptions): PathSettings {
  checkKeys(options, 'options', ['closed', 'tension', 'bias', 'continuity', 'alpha', 'clampHeight', 'up', 'tolerance']);
  const { closed = false, tension = 0, bias = 0, continuity = 0, alpha = 0.5 } = options;
  const { clampHeight = false, up = Object3D.DEFAULT_UP, tolerance = 1e-4 } = options;
  return {
    closed: checkBoolean(closed, 'closed'),
    tension: checkShape(tension, 'tension'),
    bias: checkShape(bias, 'bias'),
    continuity: checkShape(continuity, 'continuity'),
    alpha: checkBetween(alpha, 'alpha', 0, 1),
    clampHeight: checkBoolean(clampHeight, 'clampHeight'),
    up: readDirection(up, 'up'),
    tolerance: checkBetween(tolerance, 'tolerance', 1e-10, 1),
  };
}
