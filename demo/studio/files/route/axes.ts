import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Waypoint } from 'three-path-follower';

/** The directions of a file's axes, by the names that the preview gives them. */
export const AXES = {
  '+X': new Vector3(1, 0, 0),
  '−X': new Vector3(-1, 0, 0),
  '+Y': new Vector3(0, 1, 0),
  '−Y': new Vector3(0, -1, 0),
  '+Z': new Vector3(0, 0, 1),
  '−Z': new Vector3(0, 0, -1),
};

export type Axis = keyof typeof AXES;

export const AXIS_NAMES = Object.keys(AXES) as Axis[];

/** The nose that usually goes with each top: those of three's cameras, computer vision, robots, aircraft and IMUs. */
export const USUAL_NOSE: Record<Axis, Axis> = {
  '+Y': '−Z',
  '−Y': '+Z',
  '+Z': '+X',
  '−Z': '+X',
  '+X': '+Z',
  '−X': '+Z',
};

export const areSquare = (a: Axis, b: Axis): boolean => AXES[a].dot(AXES[b]) === 0;

/** Turns waypoints so that `up` becomes +Y. Y and Z turn about X, so that X stays as it is. */
export function turnUpright(waypoints: readonly Waypoint[], up: Axis): readonly Waypoint[] {
  if (up === '+Y') return waypoints;
  const across = areSquare(up, '+X') ? AXES['+X'] : AXES['+Z'];
  // A matrix of ones and zeros rounds no coordinate, as a quaternion would.
  const matrix = new Matrix4().makeBasis(across, AXES[up], across.clone().cross(AXES[up])).transpose();
  const rotation = new Quaternion().setFromRotationMatrix(matrix);
  const turn = (value: unknown): unknown => {
    if (value instanceof Quaternion) return value.clone().premultiply(rotation);
    return value instanceof Vector3 ? value.clone().applyMatrix4(matrix) : value;
  };
  return waypoints.map(
    (waypoint) =>
      Object.fromEntries(Object.entries(waypoint).map(([field, value]) => [field, turn(value)])) as Waypoint,
  );
}

/** Turns recorded orientations so that a camera looks along the body's nose, with its own top the body's. */
export function aimAlongNose(waypoints: readonly Waypoint[], nose: Axis, top: Axis): readonly Waypoint[] {
  if (nose === '−Z' && top === '+Y') return waypoints;
  const turn = new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(new Vector3(), AXES[nose], AXES[top]));
  return waypoints.map((waypoint) => ({ ...waypoint, quaternion: waypoint.quaternion?.clone().multiply(turn) }));
}
