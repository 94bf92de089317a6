import { Object3D, Quaternion, Vector3 } from 'three';
import { clamp, wrapAngle } from '../core/range.js';

const fromYUp = (): Quaternion =>
  new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), Object3D.DEFAULT_UP.clone().normalize());

/** Radians about three's default up, and above the level. */
export interface Bearing {
  heading: number;
  pitch: number;
}

export function bearingOf(vector: Vector3): Bearing {
  const { x, y, z } = vector.clone().applyQuaternion(fromYUp().invert());
  return { heading: Math.atan2(x, z), pitch: Math.atan2(y, Math.hypot(x, z)) };
}

/** The point that is `distance` from `start` on a bearing. */
export const pointToward = (start: Vector3, { heading, pitch }: Bearing, distance: number): Vector3 =>
  new Vector3()
    .setFromSphericalCoords(distance, Math.PI / 2 - pitch, heading)
    .applyQuaternion(fromYUp())
    .add(start);

/** The short turn from one heading to another, but no more than `limit` either way. */
export const turnToward = (from: number, to: number, limit: number): number =>
  clamp(wrapAngle(to - from), -limit, limit);
