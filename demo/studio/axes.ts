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

/** The turn that makes `up` +Y. Y and Z turn about X. It is all ones and zeros, so it rounds no coordinate. */
function uprightTurn(up: Axis): Matrix4 {
  const across = areSquare(up, '+X') ? AXES['+X'] : AXES['+Z'];
  return new Matrix4().makeBasis(across, AXES[up], across.clone().cross(AXES[up])).transpose();
}

/** An axis to point up. SuperSplat also has −Y up, but gets there by half a turn about Z. */
export type Up = Axis | '−Y, as SuperSplat';

export const UPS: Up[] = [...AXIS_NAMES, '−Y, as SuperSplat'];

/** The turn that stands a file upright. */
export const turnOf = (up: Up): Matrix4 =>
  up === '−Y, as SuperSplat' ? new Matrix4().makeScale(-1, -1, 1) : uprightTurn(up);

/** The axis that is nearest to a direction. */
export const nearestAxis = (direction: Vector3): Axis =>
  AXIS_NAMES.reduce((best, axis) => (AXES[axis].dot(direction) > AXES[best].dot(direction) ? axis : best), '+Y');

/** Waypoints turned, shifted and evenly scaled by a matrix. */
export function moveWaypoints(waypoints: readonly Waypoint[], matrix: Matrix4): Waypoint[] {
  const rotation = new Quaternion().setFromRotationMatrix(new Matrix4().extractRotation(matrix));
  const linear = matrix.clone().setPosition(0, 0, 0);
  const scale = matrix.getMaxScaleOnAxis();
  const move = (field: string, value: unknown): unknown => {
    if (value instanceof Quaternion) return value.clone().premultiply(rotation);
    const isPoint = field === 'position' || field === 'lookAt';
    if (value instanceof Vector3) return value.clone().applyMatrix4(isPoint ? matrix : linear);
    return field === 'speed' ? scale * (value as number) : value;
  };
  return waypoints.map(
    (waypoint) =>
      Object.fromEntries(Object.entries(waypoint).map(([field, value]) => [field, move(field, value)])) as Waypoint,
  );
}

/** Turns recorded orientations so that a camera looks along the body's nose, with its own top the body's. */
export function aimAlongNose(waypoints: readonly Waypoint[], nose: Axis, top: Axis): readonly Waypoint[] {
  if (nose === '−Z' && top === '+Y') return waypoints;
  const turn = new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(new Vector3(), AXES[nose], AXES[top]));
  return waypoints.map((waypoint) => ({ ...waypoint, quaternion: waypoint.quaternion?.clone().multiply(turn) }));
}
