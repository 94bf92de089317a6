import { MAX_WAYPOINTS, type Waypoint } from '../../path/waypoint.js';
import { recognisePoses } from '../camera/cameraFormats.js';
import { checkText, releaseText } from '../file/limits.js';
import { type FileSettings, readFileOptions, type WaypointTableOptions } from '../file/options.js';
import type { RecognisedFile } from '../file/PathFormat.js';
import { onlyRoute, type RouteContent } from '../file/Route.js';
import { syntaxOf } from '../file/syntax.js';
import { learnRoles, withoutUnit } from './Cells.js';
import { forEachDataRow } from './forEachDataRow.js';
import { findLayout, type Layout } from './layout.js';
import { readRows } from './readRows.js';
import { findDelimiter, prepareText } from './rows.js';

/**
 * Reads waypoints from the text of a table: CSV, a spreadsheet's export or a recorded trajectory. Times come out in
 * seconds, and latitudes and longitudes in metres about `origin`. Throws a `TypeError` or `RangeError` that gives the
 * line and column of a bad cell, both counted from 1.
 *
 * {@link TableField} lists the headings. With none, two or three columns are a point, and eight are a TUM trajectory.
 * Cells are parted by commas, semicolons, tabs, bars or spaces, may be quoted, and may have a unit, as in `320 ft`.
 * Titles, row numbers, rows of units or dashes, and comments after `#`, `%` or `//` are passed over. In a first column
 * of names, `#1` is a name and `#gate` a comment. An empty cell leaves its field unset, or for a `height` is filled in
 * from its neighbours. A vector must be whole or empty.
 *
 * It refuses whatever could give a wrong route:
 *
 * - a coordinate that is missing, no number or past ±1e30, a row with too many or too few cells, or an open quote;
 * - two columns for one field, an `id` column with several bodies, or a last row named `Total`, `Sum` or `Average`;
 * - an unknown column that may be the height or the time, unless `columns` has `z: null` or `time: null`;
 * - times beside a date such as 20240131 that fit both hhmmss and seconds of the day, with different gaps;
 * - eight bare columns in which w could come first or last;
 * - XML, JSON and OBJ, which are for `parsePath`;
 * - more than 1,000,000 rows, 200 MB of text, or 1 MB in a line.
 */
export function parseWaypointTable(text: string, options: WaypointTableOptions = {}): Waypoint[] {
  const settings = readFileOptions(options);
  const table = checkText(text, 'the table');
  const syntax = syntaxOf(table);
  // The vertices of an OBJ file are a table too, for someone who says which columns to read.
  if (syntax !== 'table' && !(syntax === 'OBJ' && options.columns))
    throw new TypeError(`the text is ${syntax}, and not a table: read it with parsePath`);
  const { waypoints } = recogniseTable(table, settings).readRoutes()[0].read();
  releaseText();
  return waypoints;
}

/** Tells a plain table from a COLMAP or KITTI file. With a `columns` option, it is always a plain table. */
export function recogniseTable(text: string, settings: FileSettings): RecognisedFile {
  const poses = settings.choice.settled.length ? undefined : recognisePoses(text, settings);
  return poses ?? { format: 'table', readRoutes: () => onlyRoute(() => readTable(text, settings)) };
}

/** The first rows' numbers, to learn the decimal mark from. Latitudes get a leading 0, so 48,123 cannot be thousands. */
function numbersIn({ columns: { name, ...numeric }, firstRows }: Layout): string[] {
  return Object.entries(numeric).flatMap(([field, column]) =>
    firstRows.map(({ cells }) => withoutUnit(cells[column] ?? '').replace(/\d/, field === 'latitude' ? '0$&' : '$&')),
  );
}

function readTable(given: string, settings: FileSettings): RouteContent {
  const { text, sample } = prepareText(given);
  const delimiter = findDelimiter(sample);
  const layout = findLayout(sample, delimiter, settings.choice);
  // Making waypoints takes most of the time, so a table that looks too long is first visited without that.
  const likelyRows = (layout.firstRows.length * text.length) / sample.length;
  if (likelyRows > MAX_WAYPOINTS / 2) forEachDataRow(text, delimiter, layout, () => {});
  const roles = learnRoles(numbersIn(layout), delimiter === ';', settings.decimal);
  return readRows({ layout, roles, forEach: (read) => forEachDataRow(text, delimiter, layout, read) }, settings);
}
