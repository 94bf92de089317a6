import { show } from '../../input/check.js';
import { checkCount } from '../file/limits.js';
import { isNumber, placeOf, type Row } from './Cells.js';
import type { Layout } from './layout.js';
import { type Delimiter, forEachRow, hasNumbers, isData, splitRows, widthOf } from './rows.js';

const TOTAL = /^(?:(?:grand )?totals?|sum|average):?$/i;

/** Visits the rows that hold waypoints, and refuses any that were cut off or whose cells may have slid sideways. */
export function forEachDataRow(text: string, delimiter: Delimiter, layout: Layout, visit: (row: Row) => void): void {
  const { columns, firstRows, header, width } = layout;
  const refuse = (row: Row, column: number, problem: string, field?: string): never => {
    throw new TypeError(`${placeOf(row, column, field)} ${problem}`);
  };
  const refuseOpenQuote = (row: Row, column: number): never =>
    refuse(row, column, 'opens a quote that is not closed in its row');
  const refuseShort = (row: Row): never => {
    const field = Object.entries(columns).find(([, column]) => column === row.cells.length)?.[0];
    return refuse(row, row.cells.length, `is missing: the row ends short of the table's ${width} columns`, field);
  };
  // People leave off trailing fields that they do not use, but a program leaves off no measurement. Between spaces
  // nothing marks an empty cell, so there only text can be left off.
  const read = Object.values(columns);
  const isRequired = (cell: string, column: number): boolean =>
    column < width &&
    column !== columns.name &&
    isNumber(cell) &&
    (delimiter === ' ' || column === columns.height || !read.includes(column));
  const required = firstRows[0].cells.map(isRequired).lastIndexOf(true) + 1;
  const recorded = Math.max(columns.time ?? -1, columns.qx ?? -1, columns.frontX ?? -1) + 1;
  // A stray quote runs on to the next one, and the rows between would vanish into one cell.
  const quoted = text.includes('"');
  const hidesRows = (cell: string): boolean =>
    /[\r\n]/.test(cell) && splitRows(cell, delimiter).some(({ cells, line }) => line > 1 && hasNumbers(cells));
  let firstShort: Row | undefined;
  let last = firstRows[0];
  let count = 0;

  const unclosed = forEachRow(text, delimiter, (row) => {
    const { cells } = row;
    if (quoted && cells.some(hidesRows)) refuseOpenQuote(row, cells.findIndex(hidesRows));
    const repeatsHeader = header.length > 0 && header.every((cell, column) => cell === cells[column]);
    if (row.line < firstRows[0].line || !isData(cells, columns.name) || repeatsHeader) return;
    checkCount(++count, 'rows');
    if (cells.length < required) refuseShort(row);
    if (cells.length < recorded) firstShort ??= row;
    if (widthOf(cells) > width) {
      const extra = cells.findIndex((cell, column) => cell && column >= width);
      const advice = 'a cell with the separator in it needs quotes';
      refuse(row, extra, `is ${show(cells[extra])}, but the table has ${width} columns; ${advice}`);
    }
    visit(row);
    last = row;
  });

  if (unclosed) refuseOpenQuote(unclosed, unclosed.cells.length - 1);
  const total = last.cells.findIndex((cell) => TOTAL.test(cell));
  if (total >= 0) refuse(last, total, 'marks a row of totals, which is no waypoint');
  // A recording whose last row alone lacks its time or orientation was cut off, perhaps in the middle of a number.
  if (firstShort === last) refuseShort(last);
}
