import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Waypoint } from 'three-path-follower';

const Z_UP_TO_Y_UP = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), -Math.PI / 2);

/** The turn from a three.js camera's axes to those of a body with this nose and top. */
function lensTurn(nose: number[], top: number[]): Quaternion {
  return new Quaternion().setFromRotationMatrix(
    new Matrix4().lookAt(new Vector3(), new Vector3(...nose), new Vector3(...top)),
  );
}

/** The ways in which recordings say where a body faces. */
export const NOSES = {
  '−Z (camera)': new Quaternion(),
  '+Z (model)': lensTurn([0, 0, 1], [0, 1, 0]),
  '+X (robot, Z top)': lensTurn([1, 0, 0], [0, 0, 1]),
  '+Z (optical, Y down)': lensTurn([0, 0, 1], [0, -1, 0]),
};

/** How to read a file's coordinates. */
export interface Axes {
  zUp: boolean;
  nose: keyof typeof NOSES;
}

/** Turns waypoints from a Z-up world to a Y-up one. */
export function turnYUp(waypoints: readonly Waypoint[]): Waypoint[] {
  const turn = (point: Vector3): Vector3 => new Vector3(point.x, point.z, -point.y);
  return waypoints.map(({ position, lookAt, handleIn, handleOut, quaternion, ...rest }) => ({
    ...rest,
    position: turn(position),
    lookAt: lookAt === 'ahead' ? lookAt : lookAt && turn(lookAt),
    handleIn: handleIn && turn(handleIn),
    handleOut: handleOut && turn(handleOut),
    quaternion: quaternion?.clone().premultiply(Z_UP_TO_Y_UP),
  }));
}

/** Turns recorded orientations so that a camera looks along the recorded body's nose. */
export function aimAlongNose(waypoints: readonly Waypoint[], nose: Axes['nose']): Waypoint[] {
  return waypoints.map((waypoint) => ({ ...waypoint, quaternion: waypoint.quaternion?.clone().multiply(NOSES[nose]) }));
}
