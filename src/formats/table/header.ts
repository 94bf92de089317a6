import { type ColumnChoice, hasChosenHeading } from './columnsOption.js';
import { isComment } from './comments.js';
import { namesCoordinates, namesTime } from './matchHeadings.js';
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

/** The last row above the numbers whose headings are known. A comment counts only while there is no other. */
function findKnownHeader(rows: Row[], delimiter: Delimiter, choice: ColumnChoice): Row | undefined {
  const width = usualWidth(rows);
  const fits = (cells: string[]): boolean => widthOf(cells) === width;
  const isKnown = (cells: string[]): boolean =>
    namesCoordinates(cells) || hasChosenHeading(cells, choice) || (fits(cells) && namesTime(cells));
  let plain: Row | undefined;
  let commented: Row | undefined;
  for (const { cells, line } of rows) {
    const comment = isComment(cells);
    if (!comment && hasNumbers(cells)) {
      // A title may have numbers among its words, as in `Version,2,3`.
      if (plain || commented || !cells.some(hasWord) || (choice.listed && fits(cells))) break;
      continue;
    }
    const readings = readingsOf(cells, delimiter, width).filter(isKnown);
    if (!readings.length) continue;
    const header = { cells: readings.find(fits) ?? readings[0], line };
    if (comment) commented = header;
    else plain = header;
  }
  return plain ?? commented;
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
