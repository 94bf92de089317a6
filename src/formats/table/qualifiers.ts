import { isNumber, type Qualifier, type Row } from './Cells.js';
import { type FieldColumns, type Heading, parseHeading, type TableField } from './headings.js';
import { bareUnit, isUnit, LENGTH_UNIT, SPEED_UNIT } from './units.js';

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
  northSouth: { heading: /^n ?s\b|^north ?south$|lat(?:itude)? ?(?:ref|dir|hem|n ?s)/, cell: /^(?:n|s|north|south)$/i },
  eastWest: { heading: /^e ?w\b|^east ?west$|lo?ng?(?:itude)? ?(?:ref|dir|hem|e ?w)/, cell: /^(?:e|w|east|west)$/i },
} as const;
const COMPASS = /heading|course|bearing|direction|wind/;
const HEIGHT_REF = /(?:alt|altitude) ?ref$/;
const HEIGHT_MODE = /^(?:alt|altitude|height) ?mode$/;
const DATE = /^(?:\d+[-/.]\d+[-/.]\d+|\d{4}:\d\d:\d\d|\d+[- ]\p{L}{3}[- ]\d+)(?:$|[T\s])/u;
const DATE_HEADING = /(?:^|\b|gps|utc)date\b/;
const TIME_OF_DAY = /^\d\d?:\d\d(?::\d\d|\s*[ap]m|$)/i;
/** A logger's yymmdd or yyyymmdd, and its hhmmss. */
const PACKED_DATE = /^\d{6}(?:\d\d)?$/;
const PACKED_TIME = /^(?:[01]?\d|2[0-3])[0-5]\d[0-5]\d(?:\.\d+)?$/;
const FRAME = /header frame id$|^(?:crs|srs|epsg|utm ?zone|(?:coordinate|reference) ?(?:system|frame))$/;
const ZONE = /^(?:tz|time ?zone|utc ?(?:offset|ofst))$/;
const CALENDAR = /^(?:day|doy|month|year)$/;

/** A hemisphere is known by its heading, or else by its letters, which a compass has too. */
function findSide(spares: Spare[], side: keyof typeof SIDES, coordinate: number): Spare | undefined {
  const { heading, cell } = SIDES[side];
  const isSide = ({ words, cells, column }: Spare): boolean =>
    cells.every((text) => cell.test(text)) &&
    (/^hem/.test(words) || (Math.abs(column - coordinate) <= 2 && !COMPASS.test(words)));
  const spelt = ({ words, unit }: Spare): string => `${words} ${unit}`.trim();
  const isNamed = (spare: Spare): boolean => heading.test(spelt(spare)) && !spare.cells.every(isNumber);
  return spares.find(isNamed) ?? spares.find(isSide);
}

/** The dates that go with times of day. Of a UTC and a local date, it is the one that is named like the time. */
function findDate(spares: Spare[], { words, unit, cells }: Spare): Spare | undefined {
  if (/elapsed|sim|boot/.test(words)) return undefined;
  const isPacked = !isUnit(unit) && cells.every((cell) => PACKED_TIME.test(cell));
  const dates = spares.filter((spare) => {
    const isNamed = DATE_HEADING.test(spare.words);
    if (isPacked) return isNamed && PACKED_DATE.test(spare.cells[0]);
    return TIME_OF_DAY.test(cells[0]) && (isNamed || DATE.test(spare.cells[0]));
  });
  return dates.find((date) => date.words.replace('date', 'time') === words) ?? dates[0];
}

/** The milliseconds that go with whole seconds. */
function findFraction(spares: Spare[], time: Spare): Spare | undefined {
  if (isUnit(time.unit) && !time.unit.startsWith('s')) return undefined;
  if (time.cells.some((cell) => /[.,]\d+$/.test(cell))) return undefined;
  return spares.find(
    ({ words, cells }) =>
      /^(?:ms|msecs?|millis|milliseconds?)$/.test(words) && cells.every((cell) => /^\d{1,3}$/.test(cell)),
  );
}

/** The column that a column of units is about: the one that it names, or with no name the height. */
function ownerOfUnits({ words, cells }: Spare, read: Spare[], height: number | undefined): number | undefined {
  const name = words.replace(/ ?units?$/, '');
  if (!name) return LENGTH_UNIT.test(bareUnit(cells[0])) ? height : undefined;
  return read.find(({ words }) => words.startsWith(name))?.column;
}

/** Finds the qualifiers among the columns that hold no field, by the header and the first data rows. */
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
  const [latitude, longitude, height, time] = [of('latitude'), of('longitude'), of('height'), of('time')];
  const date = time?.cells.length ? findDate(spares, time) : undefined;
  const columns = {
    northSouth: latitude && findSide(spares, 'northSouth', latitude.column)?.column,
    eastWest: longitude && findSide(spares, 'eastWest', longitude.column)?.column,
    heightRef: height && named(HEIGHT_REF)[0]?.column,
    heightMode: height && named(HEIGHT_MODE)[0]?.column,
    date: date?.column,
    fraction: time && findFraction(spares, time)?.column,
  };

  const unitColumns = named(/units?$/).filter(
    ({ cells }) => isUnit(bareUnit(cells[0])) || SPEED_UNIT.test(bareUnit(cells[0])),
  );
  const units = new Map<number, string>();
  const steady = named(FRAME);
  for (const spare of unitColumns) {
    const owner = ownerOfUnits(spare, read, height?.column ?? fields.x);
    if (owner === undefined) continue;
    units.set(owner, bareUnit(spare.cells[0]));
    steady.push(spare);
  }
  const isLocal =
    time?.cells[0]?.includes(':') && !/utc/.test(time.words) && !/(?:z|[-+]\d\d:?\d\d)$/i.test(time.cells[0]);
  if (isLocal) steady.push(...named(ZONE));
  if (!date && TIME_OF_DAY.test(time?.cells[0] ?? '')) steady.push(...named(CALENDAR));
  return { columns, units, steady: steady.map(({ column }) => column) };
}
