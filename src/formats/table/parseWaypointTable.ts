import type { Waypoint } from '../../path/waypoint.js';
import { recognisePoses } from '../camera/cameraFormats.js';
import { checkCount, checkText, releaseText } from '../file/limits.js';
import { type FileSettings, readFileOptions, type WaypointTableOptions } from '../file/options.js';
import type { RouteContent } from '../file/Route.js';
import { syntaxOf } from '../file/syntax.js';
import { learnRoles } from './Cells.js';
import { forEachDataRow } from './forEachDataRow.js';
import { findLayout } from './layout.js';
import { readRows } from './readRows.js';
import { findDelimiter, prepareText } from './rows.js';

/**
 * Reads waypoints from the text of a table: CSV, a spreadsheet's export or a recorded trajectory. Times come out in
 * seconds, and latitudes and longitudes in metres about `origin`. Throws a `TypeError` or `RangeError` that gives the
 * line and column of a bad cell, both counted from 1.
 */
export function parseWaypointTable(text: string, options: WaypointTableOptions = {}): Waypoint[] {
  const settings = readFileOptions(options);
  const table = checkText(text, 'the table');
  const syntax = syntaxOf(table);
  // The vertices of an OBJ file are a table too, for someone who says which columns to read.
  if (syntax !== 'table' && !(syntax === 'OBJ' && options.columns))
    throw new TypeError(`the text is ${syntax}, and not a table: read it with parsePath`);
  const { waypoints } = recogniseTable(table, settings).read();
  releaseText();
  return waypoints;
}

/** Tells a plain table from those of camera poses in another convention, unless the user has chosen its columns. */
export function recogniseTable(
  text: string,
  settings: FileSettings,
): { format: 'table' | 'colmap' | 'kitti'; read(): RouteContent } {
  const poses = settings.choice.settled.length ? undefined : recognisePoses(text, settings);
  return poses ?? { format: 'table', read: () => readTable(text, settings) };
}

function readTable(given: string, settings: FileSettings): RouteContent {
  const { text, sample, rowsAfterSample } = prepareText(given);
  const delimiter = findDelimiter(sample);
  const layout = findLayout(sample, delimiter, settings.choice);
  checkCount(layout.firstRows.length + rowsAfterSample, 'rows');
  const { name: _, ...numeric } = layout.columns;
  const numbers = layout.firstRows.flatMap(({ cells }) => Object.values(numeric).map((column) => cells[column] ?? ''));
  const roles = learnRoles(numbers, delimiter === ';', settings.decimal);
  return readRows({ layout, roles, forEach: (read) => forEachDataRow(text, delimiter, layout, read) }, settings);
}
