import { show } from '../../input/check.js';
import { isData } from './comments.js';
import type { Layout } from './layout.js';
import { isNumber } from './numbers.js';
import { forEachRow, hasNumbers, LINE_BREAK, placeOf, type Row, splitRows, widthOf } from './rows.js';

const TOTAL = /^(?:(?:grand )?totals?|sum|average):?$/i;

/**
 * How many cells every row needs. People leave off trailing fields that they do not use, but a program leaves off no
 * measurement. Between spaces nothing marks an empty cell, so there only text can be left off.
 */
function requiredWidth({ columns, delimiter, firstRows, width }: Layout): number {
  const read = Object.values(columns);
  const isRequired = (cell: string, column: number): boolean =>
    column < width && column !== columns.name && isNumber(cell) && (delimiter === ' ' || !read.includes(column));
  return firstRows[0].cells.map(isRequired).lastIndexOf(true) + 1;
}

function refuseShort(row: Row, { columns, width }: Layout): never {
  const column = row.cells.length;
  const field = Object.entries(columns).find(([, index]) => index === column)?.[0];
  throw new TypeError(`${placeOf(row, column, field)} is missing: the row ends short of the table's ${width} columns`);
}

function refuseLong(row: Row, { width }: Layout): never {
  const column = row.cells.findIndex((cell, index) => cell && index >= width);
  throw new TypeError(
    `${placeOf(row, column)} is ${show(row.cells[column])}, but the table has ${width} columns; a cell with the separator in it needs quotes`,
  );
}

function refuseOpenQuote(row: Row, column: number): never {
  throw new TypeError(`${placeOf(row, column)} opens a quote that is not closed in its row`);
}

/** A stray quote runs on to the next one, and the rows between would vanish into one cell. */
function checkForHiddenRows(row: Row, { delimiter }: Layout): void {
  const hidesRows = (cell: string): boolean =>
    LINE_BREAK.test(cell) && splitRows(cell, delimiter).some(({ cells, line }) => line > 1 && hasNumbers(cells));
  const column = row.cells.findIndex(hidesRows);
  if (column >= 0) refuseOpenQuote(row, column);
}

/** Visits the rows that hold waypoints, and refuses any that were cut off or whose cells may have slid sideways. */
export function forEachDataRow(text: string, layout: Layout, visit: (row: Row) => void): void {
  const { columns, delimiter, firstRows, header, width } = layout;
  const quoted = text.includes('"');
  const required = requiredWidth(layout);
  const recorded = Math.max(columns.time ?? -1, columns.qx ?? -1, columns.frontX ?? -1) + 1;
  const repeatsHeader = (cells: string[]): boolean => header.length > 0 && header.every((cell, i) => cell === cells[i]);
  let firstShort: Row | undefined;
  let last = firstRows[0];

  const unclosed = forEachRow(text, delimiter, (row) => {
    if (quoted) checkForHiddenRows(row, layout);
    if (row.line < firstRows[0].line || !isData(row.cells, columns.name) || repeatsHeader(row.cells)) return;
    if (row.cells.length < required) refuseShort(row, layout);
    if (row.cells.length < recorded) firstShort ??= row;
    if (widthOf(row.cells) > width) refuseLong(row, layout);
    visit(row);
    last = row;
  });

  if (unclosed) refuseOpenQuote(unclosed, unclosed.cells.length - 1);
  const total = last.cells.findIndex((cell) => TOTAL.test(cell));
  if (total >= 0) throw new TypeError(`${placeOf(last, total)} marks a row of totals, which is no waypoint`);
  // A recording whose last row alone lacks its time or orientation was cut off, perhaps in the middle of a number.
  if (firstShort === last) refuseShort(last, layout);
}
