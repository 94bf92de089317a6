import { checkChoice, checkKeys, checkPositive, checkSigned } from '../../input/check.js';
import { checkLatitude, checkLongitude, type GeoOrigin } from '../geo/Projection.js';
import type { DecimalMark } from '../table/Cells.js';
import { type ColumnChoice, readColumnsOption, type TableColumns } from '../table/columns.js';
import { TIME_UNITS, type TimeUnit } from '../table/units.js';

/** The options of `parseWaypointTable`. */
export interface WaypointTableOptions {
  /** The axis that points up, where the format does not say. `'z'` turns the poses Y-up. Default `'y'`: no turn. */
  up?: 'y' | 'z';
  /** Which column holds what. By default the header tells, or failing that the number of columns. */
  columns?: TableColumns;
  /** The unit of the time column. By default the header tells, or the size of a Unix time, or it is seconds. */
  timeUnit?: TimeUnit;
  /** The decimal mark in numbers such as `1,234` and `1.234`. By default the table's other numbers tell. */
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
