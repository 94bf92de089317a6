import { isNumber, type Qualifier, type Row } from './Cells.js';
import { isDate } from './Clock.js';
import { type FieldColumns, type Heading, parseHeading, type TableField } from './headings.js';
import { isHeightMode, isHeightRef } from './readPlace.js';
import { bareUnit, isUnit, LENGTH_UNIT, SPEED_UNIT, timeUnitOf } from './units.js';

/** The columns that change the meaning of those that are read. */
export interface Qualifiers {
  columns: Partial<Record<Qualifier, number>>;
  /** The unit of each column whose unit is in a column of its own. */
  units: Map<number, string>;
  /** Columns that are harmless only while they stay the same, such as a unit or a time zone. */
  steady: number[];
}

/** A column that is not read, with its filled cells among the first rows. */
type Spare = Heading & { cells: string[] };

const SIDES = {
  northSouth: {
    heading: /^(?:n ?s\b|north ?south$|hem)|(?:\blat|gpslat|latitude)(?:\b|ref|dir|hem|ns)/,
    cell: /^(?:n|s|north|south)$/i,
  },
  eastWest: {
    heading: /^(?:e ?w\b|east ?west$|hem)|(?:\blo?ng?|gpslo?ng?|longitude)(?:\b|ref|dir|hem|ew)/,
    cell: /^(?:e|w|east|west)$/i,
  },
} as const;
const HEIGHT_REF = /(?:alt|altitude) ?ref$/;
/** Only in EXIF does a 1 mean below the sea. */
const EXIF_HEIGHT_REF = /gps ?altitude ?ref$/;
const HEIGHT_MODE = /^(?:alt|altitude|height) ?mode$/;
/** A date may name its clock or its spelling. With any other word, as in `date modified`, it is of something else. */
const DATE_HEADING = /^(?:gps|utc|local|lcl|system)? ?(?:date|day|datum|fecha|data)(?: ?(?:stamp|utc|local)|[ ymd]*)$/;
const TIME_OF_DAY = /^\d\d?:\d\d(?::\d\d|\s*[ap]m|$)/i;
const FRAME = /header frame id$|^(?:crs|srs|epsg|(?:coordinate|reference) ?(?:system|frame))$/;
const UTM_ZONE = /^utm ?zone$/;
const ZONE = /^(?:tz|time ?zone|utc ?(?:offset|ofst))$/;
const CALENDAR = /^(?:day|doy|month|year)$/;

/**
 * The columns of N or S, and of E or W. Other columns hold these letters too, so each needs a fitting heading, or to
 * come right after its coordinate, either with no heading or as one of a pair.
 */
function findSides(spares: Spare[], { latitude, longitude }: FieldColumns): Qualifiers['columns'] {
  if (latitude === undefined || longitude === undefined) return {};
  const after = (coordinate: number, cell: RegExp): Spare | undefined =>
    spares.find(({ column, cells }) => column === coordinate + 1 && cells.every((text) => cell.test(text)));
  const [north, east] = [after(latitude, SIDES.northSouth.cell), after(longitude, SIDES.eastWest.cell)];
  const find = ({ heading, cell }: Record<'heading' | 'cell', RegExp>, next: Spare | undefined): number | undefined => {
    const isNamed = ({ words, unit, cells }: Spare): boolean =>
      heading.test(`${words} ${unit}`.trim()) && cells.some((text) => cell.test(text));
    return (spares.find(isNamed) ?? (!next?.words || (north && east) ? next : undefined))?.column;
  };
  return { northSouth: find(SIDES.northSouth, north), eastWest: find(SIDES.eastWest, east) };
}

const holdsHeightRefs = ({ words, cells }: Spare): boolean =>
  cells.some((cell) => isHeightRef(cell) && (!isNumber(cell) || EXIF_HEIGHT_REF.test(words)));

/** The dates that may go with the times. Of a UTC and a local date, it is the one that is named like the time. */
function findDate(spares: Spare[], { words, cells }: Spare): Spare | undefined {
  if (/elapsed|sim|boot/.test(words) || !(isNumber(cells[0]) || TIME_OF_DAY.test(cells[0]))) return undefined;
  const isTwin = (date: Spare): boolean => date.words.includes('date') && date.words.replace('date', 'time') === words;
  // Plain numbers under `data` are no Italian dates.
  const isNamed = (spare: Spare): boolean =>
    isTwin(spare) || (DATE_HEADING.test(spare.words) && !(spare.words === 'data' && isNumber(spare.cells[0])));
  const dates = spares.filter((spare) => isNamed(spare) && [...new Set(spare.cells)].every(isDate));
  return dates.find(isTwin) ?? dates[0];
}

/** The milliseconds that go with whole seconds. */
function findFraction(spares: Spare[], time: Spare): Spare | undefined {
  if (isUnit(time.unit) && !time.unit.startsWith('s')) return undefined;
  if (time.cells.some((cell) => /[.,]\d+$/.test(cell))) return undefined;
  return spares.find(({ words, cells }) => timeUnitOf(words) === 'ms' && cells.every((cell) => /^\d{1,3}$/.test(cell)));
}

/** The column that a column of units is about: the one that it names, or with no name the height, unless it follows one that is not read. */
function ownerOfUnits({ words, cells, column }: Spare, read: Spare[], height: number | undefined): number | undefined {
  const name = words.replace(/ ?units?$/, '');
  const followsRead = column === 0 || read.some((other) => other.column === column - 1);
  if (!name) return followsRead && LENGTH_UNIT.test(bareUnit(cells[0])) ? height : undefined;
  return read.find(({ words }) => words.startsWith(name))?.column;
}

/** Finds the qualifiers among the columns that hold no field. Each needs a fitting heading and readable first rows. */
export function findQualifiers(header: string[], rows: Row[], fields: FieldColumns): Qualifiers {
  const all = header.map(
    (cell, column): Spare => ({
      ...parseHeading(cell, column),
      cells: rows.flatMap(({ cells }) => cells[column] || []),
    }),
  );
  const read = Object.values(fields).flatMap((column) => all[column] ?? []);
  const spares = all.filter((spare) => spare.cells.length > 0 && !read.includes(spare));
  const named = (pattern: RegExp): Spare[] => spares.filter(({ words }) => pattern.test(words));
  const of = (field: TableField): Spare | undefined => all[fields[field] ?? -1];
  const [height, time] = [of('height'), of('time')];
  // A date holds until the next one, so the first time has to have one.
  const start = time && rows.find(({ cells }) => cells[time.column]);
  const filledAtStart = spares.filter(({ column }) => start?.cells[column]);
  const date = start && findDate(filledAtStart, time);
  const columns = {
    ...findSides(spares, fields),
    heightRef: height && named(HEIGHT_REF).find(holdsHeightRefs)?.column,
    heightMode: height && named(HEIGHT_MODE).find(({ cells }) => cells.some(isHeightMode))?.column,
    date: date?.column,
    fraction: time && findFraction(spares, time)?.column,
  };

  const unitColumns = named(/units?$/).filter(
    ({ cells }) => isUnit(bareUnit(cells[0])) || SPEED_UNIT.test(bareUnit(cells[0])),
  );
  const units = new Map<number, string>();
  const steady = [...named(FRAME), ...(of('latitude') ? [] : named(UTM_ZONE))];
  for (const spare of unitColumns) {
    const owner = ownerOfUnits(spare, read, height?.column ?? fields.x);
    if (owner === undefined) continue;
    units.set(owner, bareUnit(spare.cells[0]));
    steady.push(spare);
  }
  const isLocal =
    time?.cells[0]?.includes(':') && !/utc/.test(time.words) && !/(?:z|[-+]\d\d:?\d\d)$/i.test(time.cells[0]);
  // Beside a `tx`, a `tz` is a translation.
  if (isLocal && !all.some(({ words }) => words === 'tx')) steady.push(...named(ZONE));
  if (!date && TIME_OF_DAY.test(time?.cells[0] ?? '')) steady.push(...named(CALENDAR));
  return { columns, units, steady: steady.map(({ column }) => column) };
}
