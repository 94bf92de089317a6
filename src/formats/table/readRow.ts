import { Matrix4, Quaternion, Vector3 } from 'three';
import { outOfRange, wrongType } from '../../input/check.js';
import { checkFov, FIELD_READERS } from '../../path/waypoint.js';
import { narrowFov } from '../file/axes.js';
import type { Draft } from '../file/Route.js';
import type { Cells } from './Cells.js';
import { GROUPS, SETTINGS, type TableField } from './headings.js';
import type { Layout } from './layout.js';

const YES = /^(?:1|true|yes|y|x|cut)$/i;
const NO = /^(?:0|false|no|n|-)$/i;

const basis = /* @__PURE__ */ new Matrix4();

/** A waypoint with all of a row's fields but its time. An empty cell leaves its field unset. */
export function readRow(position: Vector3, cells: Cells, layout: Layout, aspect: number): Draft {
  const isFilled = (field: TableField): boolean => cells.text(field) !== '';
  const waypoint: Draft = { position };
  if (GROUPS.quaternion.some(isFilled)) waypoint.quaternion = readQuaternion(cells, layout.assumesQuaternion);
  else if (GROUPS.front.some(isFilled)) waypoint.quaternion = readFrame(cells);
  else {
    if (GROUPS.lookAt.some(isFilled)) waypoint.lookAt = readVector(cells, GROUPS.lookAt);
    if (GROUPS.up.some(isFilled)) {
      waypoint.up = readVector(cells, GROUPS.up);
      FIELD_READERS.up(waypoint.up, cells.place('upX'));
    }
  }
  if (isFilled('name')) waypoint.name = cells.text('name');
  if (isFilled('cut') && readFlag(cells, 'cut')) waypoint.cut = true;
  if (isFilled('horizontalFov'))
    waypoint.fov = narrowFov(checkFov(cells.number('horizontalFov'), cells.place('horizontalFov')), aspect);
  for (const field of SETTINGS) {
    if (!isFilled(field)) continue;
    const value = cells.number(field);
    // No leg arrives at the first row. Planners write a speed of 0 for "as before", and loggers for a standstill.
    if (field === 'duration' && value === 0 && cells.row.line === layout.firstRows[0].line) continue;
    if (field === 'speed' && value <= 0 && (layout.columns.name ?? layout.columns.hold) === undefined) continue;
    FIELD_READERS[field](value, cells.place(field));
    waypoint[field] = value;
  }
  return waypoint;
}

function readFlag(cells: Cells, field: TableField): boolean {
  const text = cells.text(field);
  return !NO.test(text) && (YES.test(text) || wrongType(cells.place(field), text, 'yes, no or empty'));
}

const readVector = (cells: Cells, [x, y, z]: readonly TableField[]): Vector3 =>
  new Vector3(cells.number(x), cells.number(y), cells.number(z));

function readQuaternion(cells: Cells, assumed: boolean): Quaternion {
  const quaternion = new Quaternion(cells.number('qx'), cells.number('qy'), cells.number('qz'), cells.number('qw'));
  const length = quaternion.length();
  if (assumed ? Math.abs(length - 1) <= 0.05 : length >= 1e-100) return quaternion.normalize();
  const unitLength = '1 where eight bare columns are read as TUM; add a header, or use the columns option';
  return outOfRange(`the length of the quaternion at ${cells.place('qx')}`, length, assumed ? unitLength : 'above 0');
}

/** The rotation whose +Z is the front vector, and whose +Y is as near the up vector as that allows. */
function readFrame(cells: Cells): Quaternion {
  const front = readVector(cells, GROUPS.front).normalize();
  const left = readVector(cells, GROUPS.up).normalize().cross(front);
  if (left.length() < 1e-6)
    throw new RangeError(`${cells.place('frontX')}: the front and up vectors are zero or parallel`);
  return new Quaternion().setFromRotationMatrix(basis.makeBasis(left.normalize(), front.clone().cross(left), front));
}
