import { isNumber, type Row } from './Cells.js';
import { type ColumnChoice, findColumns, findHeading } from './columns.js';
import {
  allFields,
  bareUnit,
  type FieldColumns,
  isUnit,
  LENGTH_UNIT,
  matchHeadings,
  namesCoordinates,
  namesTime,
  parseHeading,
  type TableField,
} from './headings.js';
import {
  COMMENT_MARK,
  DELIMITERS,
  type Delimiter,
  findDelimiter,
  hasNumbers,
  isComment,
  isData,
  splitRows,
  usualWidth,
  widthOf,
} from './rows.js';

/** What the start of a table says about the rest. */
export interface Layout {
  delimiter: Delimiter;
  columns: FieldColumns;
  /** Empty if the table has no header. */
  header: string[];
  /** What the table gives as the unit of each field, in lower case. */
  units: Partial<Record<TableField, string>>;
  /** The number of columns. */
  width: number;
  /** The data rows of the sample: at least one. */
  firstRows: Row[];
  /** Whether the quaternion was inferred from the number of columns alone, so that its length has to confirm it. */
  assumesQuaternion: boolean;
}

/** Words that stand for a number that is missing. They make no title and no header. */
const PLACEHOLDER = /^[-+#]?(?:nan|null|none|nil|n\/?a|inf|infinity|undefined)$/i;
const STEM = /^(?:pos|position|location|rotation|quaternion)$/i;
const SMALL_WORD = /^(?:an|and|are|as|for|from|in|is|of|the|with)$/i;
const LABEL = /^[\w ]+:\s*/;
/** A cell of a rule, as in Markdown, or of a units row where the column has no unit. */
const DASHES = /^:?[-–—=]+:?$/;
/** Long dashes need no header above them to be told from missing coordinates. */
const LONG_RULE = /^(?::?[-=]{3,}:?)?$/;

const hasWord = (cell: string): boolean => /\p{L}/u.test(cell) && !isNumber(cell) && !PLACEHOLDER.test(cell);

/** Words as headings, with `X (m)` and `Position X` put back together. None if they are a sentence about x and y. */
function readWords(words: string[], width: number): string[] {
  const cells: string[] = [];
  for (const word of words) {
    const continues = /^[([]/.test(word) || (/^[xyzw]$/i.test(word) && STEM.test(cells.at(-1) ?? ''));
    cells.push(continues && cells.length ? `${cells.pop()} ${word}` : word);
  }
  if (cells.some((cell) => SMALL_WORD.test(cell) || isNumber(cell))) return [];
  return widthOf(cells) === width || namesCoordinates(cells.slice(0, 3)) ? cells : [];
}

/** The ways to read a row as the headings of a table with `width` columns. */
function readingsOf(cells: string[], delimiter: Delimiter, width: number): string[][] {
  const read = (split: string[], at: Delimiter): string[] => (at === ' ' ? readWords(split, width) : split);
  if (!isComment(cells)) return [read(cells, delimiter)];
  // A comment is often typed with other separators than the rows below it.
  const text = cells.join(delimiter).replace(COMMENT_MARK, '').replace(LABEL, '');
  const readings = DELIMITERS.map((other) => read(splitRows(text, other)[0]?.cells ?? [], other));
  // A lone # may also head a column of row numbers.
  return cells[0] === '#' && delimiter !== ' ' ? [cells, ...readings] : readings;
}

/** Of the rows above the numbers whose headings are known, the surest, and of equals the last. */
function findKnownHeader(rows: Row[], delimiter: Delimiter, { sources, listed }: ColumnChoice): Row | undefined {
  const width = usualWidth(rows);
  const fits = (cells: string[]): boolean => widthOf(cells) === width;
  const isKnown = (cells: string[]): boolean =>
    namesCoordinates(cells) ||
    (fits(cells) && namesTime(cells)) ||
    sources.some(([, source]) => typeof source === 'string' && findHeading(cells, source) >= 0);
  let best: (Row & { score: number }) | undefined;
  for (const { cells, line } of rows) {
    const comment = isComment(cells);
    if (!comment && hasNumbers(cells)) {
      // A title may have numbers among its words, as in `Version,2,3`.
      if (best || !cells.some(hasWord) || (listed && fits(cells))) break;
      continue;
    }
    const readings = readingsOf(cells, delimiter, width).filter(isKnown);
    const reading = readings.find(fits) ?? readings[0];
    if (!reading) continue;
    // A comment may be prose that mentions x and y, and so may words between spaces that open with no heading.
    // Those go by whether they fit, and then by how much they name.
    const matches = matchHeadings(reading);
    const isSure = !comment && (delimiter !== ' ' || matches.some(({ column }) => column === 0));
    const named = (matches.length + (comment ? 0 : 0.5)) / (allFields().length + 1);
    const score = isSure ? Infinity : Number(fits(reading)) + named;
    if (!best || score >= best.score) best = { cells: reading, line, score };
  }
  return best;
}

/** Finds the header, if there is one, and the rows that follow it or the title. */
function findHeader(rows: Row[], delimiter: Delimiter, choice: ColumnChoice): { header?: Row; below: Row[] } {
  const header = findKnownHeader(rows, delimiter, choice);
  if (header) return { header, below: rows.filter(({ line }) => line > header.line) };

  const width = usualWidth(rows);
  // In doubt a row is data and no title, so that damage gets reported.
  const isTitle = (cells: string[]): boolean => {
    const isWorded = /\p{L}{3}/u.test(cells.join()) && cells.some(hasWord) && !isNumber(cells.find(Boolean) ?? '');
    return isWorded && widthOf(cells) !== width && cells.filter(isNumber).length < width / 2;
  };
  const start = rows.findIndex(({ cells }) => !isComment(cells) && !isTitle(cells));
  if (start < 0) return { below: [] };
  const filled = rows[start].cells.filter(Boolean);
  const isUnknownHeader = filled.length > 1 && filled.every(hasWord);
  return isUnknownHeader ? { header: rows[start], below: rows.slice(start + 1) } : { below: rows.slice(start) };
}

/** A rate such as `m/s²` is known by its first part, and brackets may hold any unit. */
const isUnitCell = (cell: string): boolean =>
  !cell || DASHES.test(cell) || /^\[.*\]$/.test(cell) || isUnit(bareUnit(cell).split('/')[0]);

/**
 * The unit that a row above the waypoints gives each column, `''` for none, or undefined if it is no units row.
 * Dashes beside a name or a number, or with no header above them, are missing coordinates, and are left to be reported.
 */
function unitsIn(row: Row, header: Row | undefined, delimiter: Delimiter): string[] | undefined {
  const comment = isComment(row.cells);
  const cells = comment ? [row.cells[0].replace(COMMENT_MARK, ''), ...row.cells.slice(1)] : row.cells;
  // Between spaces, the mark may have been a cell of its own.
  if (comment && delimiter === ' ' && !cells[0]) cells.shift();
  // A comment may be prose, such as `x and y in m`, so it has to line up with the header and be mostly units.
  const known = cells.filter(isUnitCell).length;
  if (comment && (widthOf(cells) !== widthOf(header?.cells ?? []) || known <= cells.length / 2)) return undefined;
  const units = cells.map((cell) => (DASHES.test(cell) ? '' : bareUnit(cell)));
  // Two lengths vouch for units that are not known.
  const isUnitsRow = units.filter((unit) => LENGTH_UNIT.test(unit)).length >= 2 || (header && known === cells.length);
  return isUnitsRow && !units.some(isNumber) ? units : undefined;
}

/** Learns the layout from the start of a table. */
export function findLayout(sample: string, choice: ColumnChoice): Layout {
  const delimiter = findDelimiter(sample);
  const { header, below } = findHeader(splitRows(sample, delimiter), delimiter, choice);
  const unitsRows = below.map((row) => unitsIn(row, header, delimiter));
  // Until the columns are known, the first may be one of names.
  const start = below.findIndex(
    ({ cells }, i) => isData(cells, 0) && !unitsRows[i] && !cells.every((cell) => LONG_RULE.test(cell)),
  );
  const rows = start < 0 ? [] : below.slice(start);
  const columns = rows.length ? findColumns(header, rows, choice) : {};
  const firstRows = rows.filter(({ cells }) => isData(cells, columns.name));
  if (!firstRows.length) throw new RangeError('the table has no rows of numbers');

  const unitOf = (column: number): string =>
    parseHeading(header?.cells[column] ?? '', column).unit ||
    (unitsRows.slice(0, start).find((units) => units?.[column])?.[column] ?? '');
  const tableWidth = header ? widthOf(header.cells) : usualWidth(firstRows);
  return {
    delimiter,
    columns,
    header: header?.cells ?? [],
    units: Object.fromEntries(Object.entries(columns).map(([field, column]) => [field, unitOf(column)])),
    width: Math.max(tableWidth, choice.listed, ...Object.values(columns).map((column) => column + 1)),
    firstRows,
    assumesQuaternion: !header && !choice.settled.includes('qx'),
  };
}
