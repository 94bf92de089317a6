import { isNumber, type Row } from './Cells.js';
import { BARE_LAYOUTS, type ColumnChoice, findHeading } from './columns.js';
import { allFields, matchHeadings, namesCoordinates, namesTime } from './headings.js';
import {
  COMMENT_MARK,
  DELIMITERS,
  type Delimiter,
  hasNumbers,
  isComment,
  splitRows,
  usualWidth,
  widthOf,
} from './rows.js';

/** Words that stand for a number that is missing. They make no title and no header. */
const PLACEHOLDER = /^[-+#]?(?:nan|null|none|nil|n\/?a|inf|infinity|undefined)$/i;
const STEM = /^(?:pos|position|location|rotation|quaternion)$/i;
const SMALL_WORD = /^(?:an|and|are|as|for|from|in|is|of|the|with)$/i;
const LABEL = /^[\w ]+:\s*/;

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

/** The likeliest header among the rows above the numbers that have known headings. Of equals, the last wins. */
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

/** Adds an empty heading for the row names of the R language, which are quoted or count from 1, and have none. */
function headRowNames(header: Row, below: Row[], sample: string): Row {
  const width = widthOf(header.cells);
  if (!below.every(({ cells }) => widthOf(cells) === width + 1)) return header;
  const lines = sample.split(/\r\n?|\n/);
  // It quotes the header and the names, and never a number.
  const isQuoted = ({ line }: Row): boolean => lines[line - 1].startsWith('"');
  const hasBareNumber = ({ line }: Row): boolean => /\d/.test(lines[line - 1].replace(/"[^"]*"/g, ''));
  const opensWithNames = matchHeadings(header.cells).some(({ field, column }) => field === 'name' && column === 0);
  const quoted = isQuoted(header) && !opensWithNames && below.every((row) => isQuoted(row) && hasBareNumber(row));
  const counts = below.length > 1 && below.every(({ cells }, index) => cells[0] === String(index + 1));
  return quoted || counts ? { ...header, cells: ['', ...header.cells] } : header;
}

/** pandas heads unnamed columns 0, 1, 2. That is a waypoint too, but not above decimals or beside a column of row numbers. */
function withoutColumnNumbers(rows: Row[]): { header?: Row; below: Row[] } {
  const [{ cells, line }, ...below] = rows;
  const indexed = !cells[0] && below.some((row) => row.cells[0] && !isComment(row.cells));
  const numbers = indexed ? cells.slice(1) : cells;
  if (numbers.length < 2 || !numbers.every((cell, column) => cell === String(column))) return { below: rows };
  const bare = BARE_LAYOUTS[numbers.length];
  if (indexed) return { header: { cells: ['', ...(bare ?? numbers)], line }, below };
  const hasDecimals = below.some((row) => row.cells.some((cell) => isNumber(cell) && /[.,]/.test(cell)));
  return { below: hasDecimals ? below : rows };
}

/** Finds the header in the start of a table, if there is one, the row above it, and those that follow it or the title. */
export function findHeader(
  sample: string,
  delimiter: Delimiter,
  choice: ColumnChoice,
): { header?: Row; above?: Row; below: Row[] } {
  const rows = splitRows(sample, delimiter);
  const header = findKnownHeader(rows, delimiter, choice);
  if (header) {
    const below = rows.filter(({ line }) => line > header.line);
    const above = rows.find(({ line }) => line === header.line - 1);
    return { header: headRowNames(header, below, sample), above, below };
  }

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
  return isUnknownHeader
    ? { header: rows[start], below: rows.slice(start + 1) }
    : withoutColumnNumbers(rows.slice(start));
}
