import { dsvFormat } from 'd3-dsv';
import { isComment, withoutTrailingComment } from './comments.js';
import { isNumber } from './numbers.js';

/** A space stands for any run of spaces and tabs. */
export type Delimiter = '\t' | ';' | '|' | ',' | ' ';

/** A row that is not blank. Its cells are trimmed, and `line`, counted from 1, is where it starts. */
export interface Row {
  cells: string[];
  line: number;
}

export const LINE_BREAK = /\r\n?|\n/;

const countLineBreaks = (cells: string[]): number => cells.join().split(LINE_BREAK).length - 1;

/** The text as the library expects it: with one kind of blank, and no padding between a quote and its separator. */
function withoutPadding(text: string, delimiter: Delimiter): string {
  if (delimiter === ' ') return text.replaceAll('\t', ' ');
  const blank = delimiter === '\t' ? ' ' : '[ \t]';
  if (!new RegExp(`"${blank}|${blank}"`).test(text)) return text;
  const padded = `(^|[${delimiter}])${blank}*("[^"]*(?:""[^"]*)*")${blank}*(?=[${delimiter}]|$)`;
  return text.replace(new RegExp(padded, 'gm'), '$1$2');
}

/**
 * Visits the rows one by one, so that the cells of a large table are never all in memory. Returns the last row if the
 * text ends inside its quotes.
 */
export function forEachRow(text: string, delimiter: Delimiter, visit: (row: Row) => void): Row | undefined {
  const quoted = text.includes('"');
  const source = withoutPadding(text, delimiter);
  let line = 1;
  let last: Row | undefined;
  // The library closes a quote at the end without a word. A blank row that is added there then goes missing.
  dsvFormat(delimiter).parseRows(quoted ? `${source}\n\n\n` : source, (raw) => {
    const cells = (delimiter === ' ' ? raw.filter(Boolean) : raw).map((cell) => cell.trim());
    last = cells.some(Boolean) ? { cells: withoutTrailingComment(cells), line } : undefined;
    if (last) visit(last);
    line += quoted ? 1 + countLineBreaks(raw) : 1;
    return null;
  });
  return quoted ? last : undefined;
}

/** The rows of a short text. */
export function splitRows(text: string, delimiter: Delimiter): Row[] {
  const rows: Row[] = [];
  forEachRow(text, delimiter, (row) => rows.push(row));
  return rows;
}

/** Whether there are numbers enough for a point. */
export const hasNumbers = (cells: string[]): boolean => cells.filter(isNumber).length >= 2;

/** The number of cells up to the last one that is filled: trailing separators add no columns. */
export function widthOf(cells: string[]): number {
  let width = cells.length;
  while (width > 0 && !cells[width - 1]) width--;
  return width;
}

/** The width that most rows of numbers have, so that one damaged row does not set it. */
export function usualWidth(rows: Row[]): number {
  const widths = rows.filter(({ cells }) => !isComment(cells) && hasNumbers(cells)).map(({ cells }) => widthOf(cells));
  const counts = new Map<number, number>();
  for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  const [commonest] = [...counts].sort(([widthA, a], [widthB, b]) => b - a || widthB - widthA);
  return commonest?.[0] ?? widthOf(rows.at(-1)?.cells ?? []);
}

/** Where a cell is, for an error message, with the line and the column counted from 1. */
export function placeOf({ cells, line }: Row, column: number, field?: string): string {
  return `line ${line + countLineBreaks(cells.slice(0, column))}, column ${column + 1}${field ? ` (${field})` : ''}`;
}
