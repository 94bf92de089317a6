import { Matrix4, Quaternion, Vector3 } from 'three';
import { fovOf, heightOf } from '../../math/lens.js';
import { checkList, checkNumbers } from './numbers.js';
import type { Draft } from './Route.js';

/** −90° about X, which takes +Z to +Y. */
export const Z_UP_TO_Y_UP = /* @__PURE__ */ new Quaternion(-Math.SQRT1_2, 0, 0, Math.SQRT1_2);
/** Turns three's camera axes into those of computer vision, which has +Y down and +Z forward, and back. */
export const HALF_TURN_ABOUT_X = /* @__PURE__ */ new Quaternion(1, 0, 0, 0);

/** How far from square the axes of a rotation may be, after a file has rounded them. */
const SKEW = 0.02;

const basis = /* @__PURE__ */ new Matrix4();

/** Turns a Z-up waypoint Y-up, in place. Swapping coordinates rounds nothing, and subtracting from 0 avoids a −0. */
export function turnYUp(waypoint: Draft): void {
  for (const value of Object.values(waypoint)) if (value instanceof Vector3) value.set(value.x, value.z, 0 - value.y);
  waypoint.quaternion?.premultiply(Z_UP_TO_Y_UP);
}

/** The pose in the first three rows of a row-major matrix, whatever its scale, or undefined if they hold none. */
export function findPose(rows: readonly number[]): (Draft & { quaternion: Quaternion }) | undefined {
  const [x, y, z, position] = [0, 1, 2, 3].map((at) => new Vector3(rows[at], rows[at + 4], rows[at + 8]));
  basis.makeBasis(x.normalize(), y.normalize(), z.normalize());
  const isRotation = x.cross(y).distanceTo(z) < SKEW && z.lengthSq() > 0;
  return isRotation ? { position, quaternion: new Quaternion().setFromRotationMatrix(basis).normalize() } : undefined;
}

/** Refuses a matrix in which `findPose` finds nothing. */
export function refuseMatrix(label: string): never {
  throw new RangeError(`${label} is no pose: its first three columns are not a rotation`);
}

/** The pose in a 4×4 or 3×4 matrix of a JSON file, by rows, whether they are nested or not. */
export function readMatrix(value: unknown, label: string): Draft {
  const numbers = checkList(value, label).flat();
  return findPose(checkNumbers(numbers, label, numbers.length === 12 ? 12 : 16)) ?? refuseMatrix(label);
}

/** The fov, in degrees, whose view is `ratio` times narrower. An aspect makes a horizontal fov vertical; a zoom zooms. */
export const narrowFov = (fov: number, ratio: number): number => fovOf(heightOf(fov) / ratio);
