import { outOfRange, wrongType } from '../../input/check.js';
import type { Fix } from '../geo/geoRoute.js';
import { checkLatitude, checkLongitude } from '../geo/Projection.js';
import type { Cells } from './Cells.js';

/** An empty cell, or what R, NumPy and databases write for one. */
const NO_HEIGHT = /^(?:|n\/?a|nan|null)$/i;

const HEMISPHERES = {
  latitude: {
    column: 'northSouth',
    plus: /^n(?:orth)?$/i,
    minus: /^s(?:outh)?$/i,
    expected: 'N or S',
    check: checkLatitude,
    most: 90,
  },
  longitude: {
    column: 'eastWest',
    plus: /^e(?:ast)?$/i,
    minus: /^w(?:est)?$/i,
    expected: 'E or W',
    check: checkLongitude,
    most: 360,
  },
} as const;
/** EXIF writes 0 and 1, and tools that print it write words. */
const ABOVE_SEA = /^(?:|0|above.*|a?msl)$/i;
const BELOW_SEA = /^(?:1|below.*)$/i;
/** The drone app Litchi writes 0 for above the take-off, and 1 for above the ground. The words are KML's. */
const FROM_GROUND = /^(?:0|1|agl|relative.*)$/i;
const FROM_SEA = /^(?:|absolute|a?msl)$/i;
const ON_GROUND = /^clamp/i;

export const isHeightRef = (cell: string): boolean => ABOVE_SEA.test(cell) || BELOW_SEA.test(cell);
export const isHeightMode = (cell: string): boolean => [FROM_GROUND, FROM_SEA, ON_GROUND].some((it) => it.test(cell));

/** Degrees north or east. */
function readDegrees(cells: Cells, field: keyof typeof HEMISPHERES): number {
  const { column, plus, minus, expected, check, most } = HEMISPHERES[field];
  const degrees = cells.number(field);
  // The error's label is slow to build, so `check` is called only when it will throw.
  if (Math.abs(degrees) > most) check(degrees, cells.place(field));
  if (!cells.has(column)) return degrees;
  const side = cells.text(column);
  if (minus.test(side)) return -Math.abs(degrees);
  if (!plus.test(side)) wrongType(cells.place(column), side, expected);
  return degrees < 0 ? outOfRange(cells.place(field), degrees, `positive beside "${side}"`) : degrees;
}

/** Metres above the sea, or undefined. The ground is not known, so it is taken to be at `groundLevel`. */
function readHeight(cells: Cells, groundLevel: number, isFromGround: boolean): number | undefined {
  const [reference, mode] = [cells.text('heightRef'), cells.text('heightMode')];
  if (ON_GROUND.test(mode)) return groundLevel;
  if (NO_HEIGHT.test(cells.text('height'))) return undefined;
  const height = cells.number('height');
  if (BELOW_SEA.test(reference)) return -Math.abs(height);
  if (!ABOVE_SEA.test(reference))
    wrongType(cells.place('heightRef'), reference, '0 for above sea level, or 1 for below');
  if (mode ? FROM_GROUND.test(mode) : isFromGround) return groundLevel + height;
  return FROM_SEA.test(mode) ? height : wrongType(cells.place('heightMode'), mode, 'absolute, relative or clamped');
}

/** A row's place on Earth. `isFromGround` is whether the heading says that heights are above the ground. */
export const readPlace = (cells: Cells, groundLevel: number, isFromGround: boolean): Fix => ({
  latitude: readDegrees(cells, 'latitude'),
  longitude: readDegrees(cells, 'longitude'),
  height: readHeight(cells, groundLevel, isFromGround),
});
