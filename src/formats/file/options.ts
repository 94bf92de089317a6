import { checkChoice, checkKeys, checkPositive, checkSigned } from '../../input/check.js';
import { checkLatitude, checkLongitude, type GeoOrigin } from '../geo/Projection.js';
import type { DecimalMark } from '../table/Cells.js';
import { type ColumnChoice, readColumnsOption, type TableColumns } from '../table/columns.js';
import { TIME_UNITS, type TimeUnit } from '../table/units.js';

/** The options of `parseWaypointTable`. */
export interface WaypointTableOptions {
  /**
   * The axis that points up, where the format does not say. `'z'` turns the poses Y-up. Default `'y'`: no turn. That
   * takes (x, y, z) to (x, z, −y), and leaves the object's own axes as recorded. It acts on tables, records, OBJ,
   * COLMAP and `cameras.json`. A table of x and y alone is always a ground plan, (x, 0, −y).
   */
  up?: 'y' | 'z';
  /** Which column holds what. By default the header tells, or failing that the number of columns. */
  columns?: TableColumns;
  /**
   * The unit of the time column. By default the header tells, or the size of a Unix time, or it is seconds.
   *
   * - Times of day and dates are read too, such as `01:30.5`, `1:00:00 PM` and `01.05.2024 12:00:00`. A date with no
   *   zone is in UTC, and a time of day may pass midnight. `01/02/2024` is refused if it matters which is the month.
   * - Beside a date, numbers are hhmmss if they skip from 59 to 00 or are padded with zeros, and beside one such as
   *   20240131 also if they exceed 86400. Otherwise they are seconds, and the date is ignored. This option, or `(s)` or
   *   `(hhmmss)` in the heading, settles a doubt.
   * - With no unit, a spreadsheet's serial dates and rows that would be weeks apart are refused. A ROS bag's `%time` is
   *   in nanoseconds.
   * - Unix nanoseconds become Unix seconds, or count from the first row if any two rows are under 0.5 ms apart.
   * - Rows that share a whole second are spread over it. Of others with one time the first is kept, unless the later is
   *   a `cut`.
   * - A row whose time steps back is kept without it. That is an error in a table with holds or durations, and in one
   *   of x, y and z that has names or many such rows.
   */
  timeUnit?: TimeUnit;
  /**
   * The decimal mark in numbers such as `1,234` and `1.234`. By default the table's other numbers tell. Where they give
   * no hint, a comma is decimal between semicolons and a point between other separators. Any other case is an error
   * that asks for this.
   */
  decimal?: DecimalMark;
  /** The place on Earth that becomes (0, 0, 0), in degrees and metres. Default: the first point, at height 0. */
  origin?: Omit<GeoOrigin, 'height'> & { height?: number };
  /** The screen's width over its height, for a fov that is not vertical. Default 16 / 9. */
  aspect?: number;
}

/** The options that bear on a geographic file, checked. */
export interface GeoSettings {
  origin: GeoOrigin | undefined;
}

/** The options that bear on a file of cameras, checked. */
export interface CameraSettings {
  up: 'y' | 'z';
  aspect: number;
}

/** All the options, checked. */
export interface FileSettings extends GeoSettings, CameraSettings, Pick<WaypointTableOptions, 'timeUnit' | 'decimal'> {
  choice: ColumnChoice;
}

export function readGeoOptions({ origin }: WaypointTableOptions): GeoSettings {
  if (origin === undefined) return { origin };
  checkKeys(origin, 'origin', ['latitude', 'longitude', 'height']);
  const latitude = checkLatitude(origin.latitude, 'origin.latitude');
  const longitude = checkLongitude(origin.longitude, 'origin.longitude');
  return { origin: { latitude, longitude, height: checkSigned(origin.height ?? 0, 'origin.height') } };
}

export const readCameraOptions = ({ up = 'y', aspect = 16 / 9 }: WaypointTableOptions): CameraSettings => ({
  up: checkChoice(up, 'up', ['y', 'z']),
  aspect: checkPositive(aspect, 'aspect'),
});

/** Checks the options that all readers share. `others` are keys that the caller reads itself. */
export function readFileOptions(options: WaypointTableOptions, ...others: string[]): FileSettings {
  checkKeys(options, 'options', ['up', 'columns', 'timeUnit', 'decimal', 'origin', 'aspect', ...others]);
  const { columns, timeUnit, decimal } = options;
  if (timeUnit !== undefined) checkChoice(timeUnit, 'timeUnit', Object.keys(TIME_UNITS));
  if (decimal !== undefined) checkChoice(decimal, 'decimal', ['.', ',']);
  const choice = readColumnsOption(columns);
  return { ...readGeoOptions(options), ...readCameraOptions(options), choice, timeUnit, decimal };
}
