import { Matrix4, Quaternion, Vector3 } from 'three';
import { outOfRange } from '../../input/check.js';
import type { Cells } from './Cells.js';
import { type Draft, GROUPS } from './fields.js';
import type { Layout } from './layout.js';

/** −90° about X, which takes +Z to +Y. */
const Z_UP_TO_Y_UP = /* @__PURE__ */ new Quaternion(-Math.SQRT1_2, 0, 0, Math.SQRT1_2);

const basis = /* @__PURE__ */ new Matrix4();

/** The same turn without rounding. Subtracting from 0 avoids a −0. */
const turnYUp = (point: Vector3): Vector3 => point.set(point.x, point.z, 0 - point.y);

function readVector(cells: Cells, [x, y, z]: (typeof GROUPS)['front' | 'up' | 'lookAt']): Vector3 {
  return new Vector3(cells.number(x), cells.number(y), cells.number(z));
}

function readQuaternion(cells: Cells, assumed: boolean): Quaternion {
  const quaternion = new Quaternion(cells.number('qx'), cells.number('qy'), cells.number('qz'), cells.number('qw'));
  const length = quaternion.length();
  if (assumed ? Math.abs(length - 1) > 0.05 : length < 1e-100) {
    const expected = assumed
      ? '1 where eight bare columns are read as TUM; name others with the columns option'
      : 'above 0';
    outOfRange(`the length of the quaternion at ${cells.place('qx')}`, length, expected);
  }
  return quaternion.normalize();
}

/** The rotation whose +Z is the front vector, and whose +Y is as near the up vector as that allows. */
function readFrame(cells: Cells): Quaternion {
  const front = readVector(cells, GROUPS.front).normalize();
  const left = readVector(cells, GROUPS.up).normalize().cross(front);
  if (left.length() < 1e-6) {
    throw new RangeError(`${cells.place('frontX')}: the front and up vectors are zero or parallel`);
  }
  left.normalize();
  return new Quaternion().setFromRotationMatrix(basis.makeBasis(left, front.clone().cross(left), front));
}

/** A row's position, and its orientation if it has one, turned Y-up if the table is Z-up or an x, y ground plan. */
export function readPose(cells: Cells, { columns, assumesQuaternion }: Layout, zUp: boolean): Draft {
  const position = new Vector3(
    cells.number('x'),
    columns.y === undefined ? 0 : cells.number('y'),
    columns.z === undefined ? 0 : cells.number('z'),
  );
  const pose: Draft = { position };
  if (cells.hasAny(GROUPS.quaternion)) pose.quaternion = readQuaternion(cells, assumesQuaternion);
  else if (cells.hasAny(GROUPS.front) || cells.hasAny(GROUPS.up)) pose.quaternion = readFrame(cells);
  else if (cells.hasAny(GROUPS.lookAt)) pose.lookAt = readVector(cells, GROUPS.lookAt);

  if (zUp || columns.z === undefined) {
    turnYUp(position);
    pose.quaternion?.premultiply(Z_UP_TO_Y_UP);
    if (pose.lookAt) turnYUp(pose.lookAt);
  }
  return pose;
}
