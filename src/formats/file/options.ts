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

/** The options, checked. */
export interface FileSettings extends Pick<WaypointTableOptions, 'timeUnit' | 'decimal'> {
  up: 'y' | 'z';
  choice: ColumnChoice;
  origin: GeoOrigin | undefined;
  aspect: number;
}

function readOrigin(origin: NonNullable<WaypointTableOptions['origin']>): GeoOrigin {
  checkKeys(origin, 'origin', ['latitude', 'longitude', 'height']);
  return {
    latitude: checkLatitude(origin.latitude, 'origin.latitude'),
    longitude: checkLongitude(origin.longitude, 'origin.longitude'),
    height: checkSigned(origin.height ?? 0, 'origin.height'),
  };
}

/** Checks the options that all readers share. `others` are keys that the caller reads itself. */
export function readFileOptions(options: WaypointTableOptions, ...others: string[]): FileSettings {
  checkKeys(options, 'options', ['up', 'columns', 'timeUnit', 'decimal', 'origin', 'aspect', ...others]);
  const { up = 'y', columns, timeUnit, decimal, origin, aspect = 16 / 9 } = options;
  if (timeUnit !== undefined) checkChoice(timeUnit, 'timeUnit', Object.keys(TIME_UNITS));
  if (decimal !== undefined) checkChoice(decimal, 'decimal', ['.', ',']);
  return {
    up: checkChoice(up, 'up', ['y', 'z']),
    choice: readColumnsOption(columns),
    timeUnit,
    decimal,
    origin: origin === undefined ? undefined : readOrigin(origin),
    aspect: checkPositive(aspect, 'aspect'),
  };
}
