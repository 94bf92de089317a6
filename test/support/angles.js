import { Euler, Quaternion, Vector3 } from 'three';

export const DEGREE = Math.PI / 180;

/** A rotation from yaw, pitch and roll in degrees. */
export const ypr = (yaw, pitch = 0, roll = 0) =>
  new Quaternion().setFromEuler(new Euler(pitch * DEGREE, yaw * DEGREE, roll * DEGREE, 'YXZ'));

/** Yaw, pitch and roll in degrees. */
export function anglesOf(quaternion) {
  const { x, y, z } = new Euler().setFromQuaternion(quaternion, 'YXZ');
  return { yaw: y / DEGREE, pitch: x / DEGREE, roll: z / DEGREE };
}

/** Radians between two rotations. Unlike `angleTo`, it resolves tiny angles. */
export function turnBetween(a, b) {
  const { x, y, z, w } = a.clone().invert().multiply(b);
  return 2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w));
}

/** Radians between two directions. */
export const angleBetween = (a, b) => Math.atan2(a.clone().cross(b).length(), a.dot(b));

/** Where a rotation takes an axis. */
export const axisOf = (quaternion, x, y, z) => new Vector3(x, y, z).applyQuaternion(quaternion);
