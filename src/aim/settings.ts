import type { Object3D, Vector3 } from 'three';
import type { PathGeometry } from '../path/PathGeometry.js';
import { defaultForward } from '../scene/facing.js';

/** Where the object faces: as the waypoints say, along the path, along its heading only, or as it already does. */
export type OrientationMode = 'waypoints' | 'path' | 'yaw' | 'none';

/** How the object turns between the waypoints' orientations. */
export type RotationMode = 'smooth' | 'slerp' | 'blend';

/** What an aim has to know of the thing that moves. */
export interface Model {
  /** Its nose and its top, in its own coordinates. */
  readonly nose: Vector3;
  readonly top: Vector3;
  /** A camera's turn rate has no step, and where the path sets no `up` it is level about its `top`. */
  readonly isCamera: boolean;
}

/** The options that an aim is planned from. */
export interface AimSettings {
  orientation?: OrientationMode;
  rotation: RotationMode;
  turnSpeed: number;
  lookAhead: number;
  wheelbase: number;
  bank: number;
  offset?: Vector3;
}

/** The model of an object whose `up` is `top`. In a rig, the `camera` inside it gives the usual nose. */
export function modelOf(
  object: Object3D,
  top: Vector3,
  { forward, camera = object }: { forward?: Vector3; camera?: Object3D },
): Model {
  return { nose: forward ?? defaultForward(camera), top, isCamera: 'isCamera' in camera };
}

/** The direction that a model stays level about. */
export function upFor({ settings, up }: PathGeometry, { top, isCamera }: Model): Vector3 {
  return settings.up ?? (isCamera && top.lengthSq() > 0 ? top.clone().normalize() : up);
}

/** Whether any waypoint faces along the path. */
export function looksAhead(geometry: PathGeometry): boolean {
  return geometry.stopsWith('lookAt').some((stop) => geometry.stop(stop).lookAt === 'ahead');
}

/** Whether any leg has a `spin`. */
export function hasSpins(geometry: PathGeometry): boolean {
  return geometry.hasAny('spin') || !!geometry.endOfLeg(geometry.legCount - 1).spin;
}

/** Whether there is anything to face along. A path that goes nowhere has no heading to give. */
export function hasHeading(geometry: PathGeometry): boolean {
  return geometry.spline.length > 0 || hasSpins(geometry) || geometry.hasAny('roll', 'up');
}
