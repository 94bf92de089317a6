import { isNumber } from './numbers.js';

/** The backticks are the fence of a Markdown code block, which comes along when a table is pasted. */
const MARK = /^(?:#+|%+|\/\/+|```)\s*/;

/** What a spreadsheet writes for a value that it cannot work out, and for one that does not fit its column. */
const FAILED_FORMULA = /^#(?:N\/A|NV|[\p{Lu}/0]+[!?])$/u;
const OVERFLOW = /^#{3,}$/;

/** A note after the values, either in the cell of the last number or in a cell of its own. */
const TRAILING = /^([-+\d.,eE]+)\s+#|^#(?:\s+\D|$)/;

/** Whether the first thing in a row is a comment mark, and no spreadsheet's error that looks like one. */
export function isComment(cells: string[]): boolean {
  const start = cells.findIndex(Boolean);
  if (!MARK.test(cells[start]) || FAILED_FORMULA.test(cells[start])) return false;
  const next = cells[start + 1] ?? '';
  return !(OVERFLOW.test(cells[start]) && (isNumber(next) || OVERFLOW.test(next)));
}

/** Whether a row below the header is to be read. In a first column of names, `#1` is a name and no comment. */
export const isData = (cells: string[], nameColumn?: number): boolean =>
  !isComment(cells) || (nameColumn === 0 && /^#\d/.test(cells[0]));

export const isCommentLine = (line: string): boolean => MARK.test(line.trimStart());

export const withoutCommentMark = (text: string): string => text.replace(MARK, '');

export function withoutTrailingComment(cells: string[]): string[] {
  const last = cells.findIndex((cell) => cell.includes('#') && TRAILING.test(cell));
  if (last < 0 || !cells.slice(0, last).some(isNumber)) return cells;
  const [, number] = TRAILING.exec(cells[last]) as RegExpExecArray;
  return number ? [...cells.slice(0, last), number] : cells.slice(0, last);
}

/** A lone quote in a comment would open a cell that swallows the rows below. */
export const withoutQuotesInComments = (text: string): string =>
  text.includes('"') ? text.replace(/.+/g, (line) => (isCommentLine(line) ? line.replaceAll('"', '') : line)) : text;
