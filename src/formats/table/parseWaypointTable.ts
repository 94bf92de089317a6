import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { checkChoice, checkKeys, outOfRange, show } from '../../input/check.js';
import { checkTimes } from '../../path/checkTimes.js';
import { FIELD_READERS, type Waypoint } from '../../path/waypoint.js';
import { Cells, type DecimalMark, isNumber, learnRoles, placeOf, type Row } from './Cells.js';
import { Clock, type Draft } from './Clock.js';
import { readColumnsOption, type TableColumns } from './columns.js';
import { GROUPS, SETTINGS, type TableField, TIME_UNITS, type TimeUnit } from './headings.js';
import { findLayout, type Layout } from './layout.js';
import { checkRowCount, forEachRow, hasNumbers, isData, prepareText, splitRows, widthOf } from './rows.js';

/** The options of `parseWaypointTable`. */
export interface WaypointTableOptions {
  /** The axis that points up in the file. `'z'` turns positions and orientations Y-up. Default `'y'`: no turn. */
  up?: 'y' | 'z';
  /** Which column holds what. By default the header tells, or failing that the number of columns. */
  columns?: TableColumns;
  /** The unit of the time column. By default the header tells, or the size of a Unix time, or it is seconds. */
  timeUnit?: TimeUnit;
  /** The decimal mark in numbers such as `1,234` and `1.234`. By default the table's other numbers tell. */
  decimal?: DecimalMark;
}

const TOTAL = /^(?:(?:grand )?totals?|sum|average):?$/i;
/** −90° about X, which takes +Z to +Y. */
const Z_UP_TO_Y_UP = /* @__PURE__ */ new Quaternion(-Math.SQRT1_2, 0, 0, Math.SQRT1_2);

const basis = /* @__PURE__ */ new Matrix4();

/**
 * Reads waypoints from the text of a table: CSV, a spreadsheet's export or a recorded trajectory. Times come out in
 * seconds, and of rows with the same time the first is kept. Throws a `TypeError` or `RangeError` that gives the line
 * and column of a bad cell, both counted from 1.
 */
export function parseWaypointTable(text: string, options: WaypointTableOptions = {}): Waypoint[] {
  checkKeys(options, 'options', ['up', 'columns', 'timeUnit', 'decimal']);
  const { up = 'y', timeUnit, decimal } = options;
  checkChoice(up, 'up', ['y', 'z']);
  if (timeUnit !== undefined) checkChoice(timeUnit, 'timeUnit', Object.keys(TIME_UNITS));
  if (decimal !== undefined) checkChoice(decimal, 'decimal', ['.', ',']);
  const choice = readColumnsOption(options.columns);
  const table = prepareText(text);
  const layout = findLayout(table.sample, choice);
  checkRowCount(layout.firstRows.length + table.rowsAfterSample);

  const { name: _, ...numeric } = layout.columns;
  const numbers = layout.firstRows.flatMap(({ cells }) => Object.values(numeric).map((column) => cells[column] ?? ''));
  const roles = learnRoles(numbers, layout.delimiter === ';', decimal);
  const clock = new Clock(layout.units.time, timeUnit);
  const waypoints: Draft[] = [];
  forEachDataRow(table.text, layout, (row) => {
    const cells = new Cells(row, layout.columns, roles);
    const waypoint = readWaypoint(cells, layout);
    // A table of x and y alone is a ground plan.
    if (up === 'z' || layout.columns.z === undefined) turnYUp(waypoint);
    if (clock.stamp(cells, waypoint)) waypoints.push(waypoint);
  });
  clock.restoreEpoch(waypoints);
  checkTimes(waypoints, 0, waypoints.length - 1);
  return waypoints;
}

/** Visits the rows that hold waypoints, and refuses any that were cut off or whose cells may have slid sideways. */
function forEachDataRow(text: string, layout: Layout, visit: (row: Row) => void): void {
  const { columns, delimiter, firstRows, header, width } = layout;
  const refuse = (row: Row, column: number, problem: string, field?: string): never => {
    throw new TypeError(`${placeOf(row, column, field)} ${problem}`);
  };
  const refuseOpenQuote = (row: Row, column: number): never =>
    refuse(row, column, 'opens a quote that is not closed in its row');
  const refuseShort = (row: Row): never => {
    const field = Object.entries(columns).find(([, column]) => column === row.cells.length)?.[0];
    return refuse(row, row.cells.length, `is missing: the row ends short of the table's ${width} columns`, field);
  };
  // People leave off trailing fields that they do not use, but a program leaves off no measurement. Between spaces
  // nothing marks an empty cell, so there only text can be left off.
  const read = Object.values(columns);
  const isRequired = (cell: string, column: number): boolean =>
    column < width && column !== columns.name && isNumber(cell) && (delimiter === ' ' || !read.includes(column));
  const required = firstRows[0].cells.map(isRequired).lastIndexOf(true) + 1;
  const recorded = Math.max(columns.time ?? -1, columns.qx ?? -1, columns.frontX ?? -1) + 1;
  // A stray quote runs on to the next one, and the rows between would vanish into one cell.
  const quoted = text.includes('"');
  const hidesRows = (cell: string): boolean =>
    /[\r\n]/.test(cell) && splitRows(cell, delimiter).some(({ cells, line }) => line > 1 && hasNumbers(cells));
  let firstShort: Row | undefined;
  let last = firstRows[0];

  const unclosed = forEachRow(text, delimiter, (row) => {
    const { cells } = row;
    if (quoted && cells.some(hidesRows)) refuseOpenQuote(row, cells.findIndex(hidesRows));
    const repeatsHeader = header.length > 0 && header.every((cell, column) => cell === cells[column]);
    if (row.line < firstRows[0].line || !isData(cells, columns.name) || repeatsHeader) return;
    if (cells.length < required) refuseShort(row);
    if (cells.length < recorded) firstShort ??= row;
    if (widthOf(cells) > width) {
      const extra = cells.findIndex((cell, column) => cell && column >= width);
      const advice = 'a cell with the separator in it needs quotes';
      refuse(row, extra, `is ${show(cells[extra])}, but the table has ${width} columns; ${advice}`);
    }
    visit(row);
    last = row;
  });

  if (unclosed) refuseOpenQuote(unclosed, unclosed.cells.length - 1);
  const total = last.cells.findIndex((cell) => TOTAL.test(cell));
  if (total >= 0) refuse(last, total, 'marks a row of totals, which is no waypoint');
  // A recording whose last row alone lacks its time or orientation was cut off, perhaps in the middle of a number.
  if (firstShort === last) refuseShort(last);
}

/** All of a row but its time. An empty cell leaves its field unset. */
function readWaypoint(cells: Cells, { columns, units, assumesQuaternion }: Layout): Draft {
  const coordinate = (field: TableField): number => (columns[field] === undefined ? 0 : cells.number(field));
  const isFilled = (field: TableField): boolean => cells.text(field) !== '';
  const waypoint: Draft = { position: new Vector3(coordinate('x'), coordinate('y'), coordinate('z')) };
  if (GROUPS.quaternion.some(isFilled)) waypoint.quaternion = readQuaternion(cells, assumesQuaternion);
  else if (GROUPS.front.some(isFilled) || GROUPS.up.some(isFilled)) waypoint.quaternion = readFrame(cells);
  else if (GROUPS.lookAt.some(isFilled)) waypoint.lookAt = readVector(cells, GROUPS.lookAt);
  if (isFilled('name')) waypoint.name = cells.text('name');
  for (const field of SETTINGS) {
    if (!isFilled(field)) continue;
    let value = cells.number(field);
    if (field === 'fov' && units.fov?.startsWith('rad')) value = MathUtils.radToDeg(value);
    if (field === 'roll' && /^(?:deg|°)/.test(units.roll ?? '')) value = MathUtils.degToRad(value);
    FIELD_READERS[field](value, cells.place(field));
    waypoint[field] = value;
  }
  return waypoint;
}

const readVector = (cells: Cells, [x, y, z]: readonly TableField[]): Vector3 =>
  new Vector3(cells.number(x), cells.number(y), cells.number(z));

function readQuaternion(cells: Cells, assumed: boolean): Quaternion {
  const quaternion = new Quaternion(cells.number('qx'), cells.number('qy'), cells.number('qz'), cells.number('qw'));
  const length = quaternion.length();
  if (assumed ? Math.abs(length - 1) <= 0.05 : length >= 1e-100) return quaternion.normalize();
  const unitLength = '1 where eight bare columns are read as TUM; name others with the columns option';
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

/** Points are turned by swapping their coordinates, which rounds nothing. Subtracting from 0 avoids a −0. */
function turnYUp({ position, quaternion, lookAt }: Draft): void {
  position.set(position.x, position.z, 0 - position.y);
  if (lookAt !== 'ahead') lookAt?.set(lookAt.x, lookAt.z, 0 - lookAt.y);
  quaternion?.premultiply(Z_UP_TO_Y_UP);
}
