import { type ColumnChoice, hasChosenHeading } from './columnsOption.js';
import { isComment } from './comments.js';
import { allFields } from './fields.js';
import { parseHeading } from './heading.js';
import { matchHeadings, namesCoordinates, namesTime } from './matchHeadings.js';
import { isNumber } from './numbers.js';
import { readingsOf } from './readings.js';
import { type Delimiter, hasNumbers, type Row, usualWidth, widthOf } from './rows.js';

/** Words that stand for a number that is missing. They make no title and no header. */
const PLACEHOLDER = /^[-+#]?(?:nan|null|none|nil|n\/?a|inf|infinity|undefined)$/i;

const hasWord = (cell: string): boolean => /\p{L}/u.test(cell) && !isNumber(cell) && !PLACEHOLDER.test(cell);

/** Whether a row above a table of bare numbers is a title. In doubt it is data, so that damage gets reported. */
function isTitle({ cells }: Row, width: number): boolean {
  const isWorded = /\p{L}{3}/u.test(cells.join()) && cells.some(hasWord) && !isNumber(cells.find(Boolean) ?? '');
  return isWorded && widthOf(cells) !== width && cells.filter(isNumber).length < width / 2;
}

/**
 * How surely a reading is the header, and not prose that mentions x and y. A row that is no comment is sure, unless it
 * is words between spaces that open with no heading. The rest go by whether they fit, then by how much they name.
 */
function sureness(cells: string[], comment: boolean, delimiter: Delimiter, fits: boolean): number {
  const matches = matchHeadings(cells.map(parseHeading));
  if (!comment && (delimiter !== ' ' || matches.some(([, column]) => column === 0))) return Infinity;
  return Number(fits) + (matches.length + (comment ? 0 : 0.5)) / (allFields().length + 1);
}

/** Of the rows above the numbers whose headings are known, the surest, and of equals the last. */
function findKnownHeader(rows: Row[], delimiter: Delimiter, choice: ColumnChoice): Row | undefined {
  const width = usualWidth(rows);
  const fits = (cells: string[]): boolean => widthOf(cells) === width;
  const isKnown = (cells: string[]): boolean =>
    namesCoordinates(cells) || hasChosenHeading(cells, choice) || (fits(cells) && namesTime(cells));
  let header: Row | undefined;
  let best = 0;
  for (const { cells, line } of rows) {
    const comment = isComment(cells);
    if (!comment && hasNumbers(cells)) {
      // A title may have numbers among its words, as in `Version,2,3`.
      if (header || !cells.some(hasWord) || (choice.listed && fits(cells))) break;
      continue;
    }
    const readings = readingsOf(cells, delimiter, width).filter(isKnown);
    if (!readings.length) continue;
    const reading = readings.find(fits) ?? readings[0];
    const score = sureness(reading, comment, delimiter, fits(reading));
    if (score < best) continue;
    header = { cells: reading, line };
    best = score;
  }
  return header;
}

/** Finds the header, if there is one, and the rows that follow it or the title. */
export function findHeader(rows: Row[], delimiter: Delimiter, choice: ColumnChoice): { header?: Row; below: Row[] } {
  const header = findKnownHeader(rows, delimiter, choice);
  if (header) return { header, below: rows.filter(({ line }) => line > header.line) };

  const width = usualWidth(rows);
  const start = rows.findIndex((row) => !isComment(row.cells) && !isTitle(row, width));
  if (start < 0) return { below: [] };
  const filled = rows[start].cells.filter(Boolean);
  const isUnknownHeader = filled.length > 1 && filled.every(hasWord);
  return isUnknownHeader ? { header: rows[start], below: rows.slice(start + 1) } : { below: rows.slice(start) };
}
