import { checkChoice, checkKeys } from '../../input/check.js';
import { checkTimes } from '../../path/checkTimes.js';
import type { Waypoint } from '../../path/waypoint.js';
import { Cells } from './Cells.js';
import { Clock } from './Clock.js';
import { readColumnsOption, type TableColumns } from './columnsOption.js';
import { forEachDataRow } from './dataRows.js';
import { findDelimiter } from './delimiter.js';
import type { Draft } from './fields.js';
import { findLayout, type Layout } from './layout.js';
import { type DecimalMark, learnRoles, type MarkRoles, rolesWithDecimal } from './numbers.js';
import { readPose } from './pose.js';
import { splitRows } from './rows.js';
import { readSettings } from './settings.js';
import { checkRowCount, prepareText } from './text.js';
import { PER_SECOND, type TimeUnit } from './units.js';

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

function checkOptions(options: WaypointTableOptions): void {
  checkKeys(options, 'options', ['up', 'columns', 'timeUnit', 'decimal']);
  const { up = 'y', timeUnit = 's', decimal = '.' } = options;
  checkChoice(up, 'up', ['y', 'z']);
  checkChoice(timeUnit, 'timeUnit', Object.keys(PER_SECOND));
  checkChoice(decimal, 'decimal', ['.', ',']);
}

function findMarkRoles({ columns, delimiter, firstRows }: Layout): MarkRoles {
  const { name: _, ...numeric } = columns;
  const numbers = firstRows.flatMap(({ cells }) => Object.values(numeric).map((column) => cells[column] ?? ''));
  return learnRoles(numbers, delimiter === ';');
}

/**
 * Reads waypoints from the text of a table: CSV, a spreadsheet's export or a recorded trajectory. Times come out in
 * seconds, and of rows with the same time the first is kept. Throws a `TypeError` or `RangeError` that gives the line
 * and column of a bad cell, both counted from 1.
 */
export function parseWaypointTable(text: string, options: WaypointTableOptions = {}): Waypoint[] {
  checkOptions(options);
  const choice = readColumnsOption(options.columns);
  const table = prepareText(text);
  const delimiter = findDelimiter(table.sample);
  const layout = findLayout(splitRows(table.sample, delimiter), delimiter, choice);
  checkRowCount(layout.firstRows.length + table.rowsAfterSample);

  const roles = options.decimal ? rolesWithDecimal(options.decimal) : findMarkRoles(layout);
  const clock = new Clock(layout.units.time, options.timeUnit);
  const waypoints: Draft[] = [];
  forEachDataRow(table.text, layout, (row) => {
    const cells = new Cells(row, layout.columns, roles);
    const waypoint = readPose(cells, layout, options.up === 'z');
    readSettings(cells, layout, waypoint);
    if (clock.stamp(cells, waypoint)) waypoints.push(waypoint);
  });
  clock.restoreEpoch(waypoints);
  checkTimes(waypoints, 0, waypoints.length - 1);
  return waypoints;
}
