import { dsvFormat } from 'd3-dsv';
import { countLineBreaks, isNumber, type Row } from './Cells.js';

/** In order of trust: commas also come inside numbers, and spaces come anywhere. A space stands for any run of blanks. */
export const DELIMITERS = ['\t', ';', '|', ',', ' '] as const;
export type Delimiter = (typeof DELIMITERS)[number];

/** Far more than any real row, and few enough that splitting one cannot run out of memory. */
const ENDLESS_LINE = /^.{1000001}/m;
/** A text is split about this many characters at a time. */
const PIECE_LENGTH = 1_000_000;
const AFTER_LINE_BREAK = /(?<=\n|\r(?!\n))/;
/** The sample ends at whichever of these comes first. Title and header must be within it. */
export const SAMPLE_ROWS = 200;
const SAMPLE_CHARACTERS = 200_000;

/** The backticks are the fence of a Markdown code block, which comes along when a table is pasted. */
export const COMMENT_MARK = /^\s*(?:#+|%+|\/\/+|```)\s*/;
const COMMENT_WITH_QUOTE = /^[^\S\r\n]*(?:#|%|\/\/|```)[^"\r\n]*".*/gm;
/** A note after the values, either in the cell of the last number or in a cell of its own. */
const TRAILING_COMMENT = /^([-+\d.,eE]+)\s+#|^#(?:\s+\D|$)/;
/** What a spreadsheet writes for a value that it cannot work out, and for one that does not fit its column. */
const FAILED_FORMULA = /^#(?:N\/A|NV|[\p{Lu}/0]+[!?])$/u;
const OVERFLOW = /^#{3,}$/;
const SPACED_NUMBERS = /^[-+\d.,eE]*\d +[-+]?\d[-+\d.,eE ]*$/;
/** A quote opens only at the start of a cell. Elsewhere it is a character, as in `12" pipe`. */
const QUOTED_CELL = /(^|[\t;|, ])"([^"]*(?:""[^"]*)*)"/gm;

/** Whether there are numbers enough for a point. */
export const hasNumbers = (cells: string[]): boolean => cells.filter(isNumber).length >= 2;

/** The number of cells up to the last one that is filled: trailing separators add no columns. */
export function widthOf(cells: string[]): number {
  let width = cells.length;
  while (width > 0 && !cells[width - 1]) width--;
  return width;
}

/** The width that most rows of numbers have, so that one damaged row does not set it. Of equals, the wider. */
export function usualWidth(rows: Row[]): number {
  const widths = rows.filter(({ cells }) => !isComment(cells) && hasNumbers(cells)).map(({ cells }) => widthOf(cells));
  const count = (width: number): number => widths.filter((other) => other === width).length;
  return [...new Set(widths)].sort((a, b) => count(b) - count(a) || b - a)[0] ?? widthOf(rows.at(-1)?.cells ?? []);
}

/** Whether the first thing in a row is a comment mark, and no spreadsheet's error that looks like one. */
export function isComment(cells: string[]): boolean {
  const start = cells.findIndex(Boolean);
  if (!COMMENT_MARK.test(cells[start]) || FAILED_FORMULA.test(cells[start])) return false;
  const next = cells[start + 1] ?? '';
  return !(OVERFLOW.test(cells[start]) && (isNumber(next) || OVERFLOW.test(next)));
}

/** Whether a row below the header is to be read. In a first column of names, `#1` is a name and no comment. */
export const isData = (cells: string[], nameColumn?: number): boolean =>
  !isComment(cells) || (nameColumn === 0 && /^#\d/.test(cells[0]));

function withoutTrailingComment(cells: string[]): string[] {
  const last = cells.findIndex((cell) => cell.includes('#') && TRAILING_COMMENT.test(cell));
  if (last < 0 || !cells.slice(0, last).some(isNumber)) return cells;
  return cells.slice(0, last).concat(TRAILING_COMMENT.exec(cells[last])?.[1] ?? []);
}

/** The text as d3-dsv expects it: with one kind of blank, and no padding between a quote and its separator. */
function withoutPadding(text: string, delimiter: Delimiter): string {
  if (delimiter === ' ') return text.replaceAll('\t', ' ');
  const blank = delimiter === '\t' ? ' ' : '[ \t]';
  if (!new RegExp(`"${blank}|${blank}"`).test(text)) return text;
  const padded = `(^|[${delimiter}])${blank}*("[^"]*(?:""[^"]*)*")${blank}*(?=[${delimiter}]|$)`;
  return text.replace(new RegExp(padded, 'gm'), '$1$2');
}

/** Visits the rows of a text that starts at `line`, but for a last one that ends in its quotes, which is returned. */
function forEachClosedRow(
  text: string,
  line: number,
  delimiter: Delimiter,
  visit: (row: Row) => void,
): Row | undefined {
  const [quoted, hasNotes] = [text.includes('"'), text.includes('#')];
  let last: Row | undefined;
  // d3-dsv silently closes a quote that is open at the end. Blank rows are added to detect it: the quote swallows them.
  dsvFormat(delimiter).parseRows(`${withoutPadding(text, delimiter)}\n\n\n`, (raw) => {
    if (last) visit(last);
    const cells = (delimiter === ' ' ? raw.filter(Boolean) : raw).map((cell) => cell.trim());
    last = cells.some(Boolean) ? { cells: hasNotes ? withoutTrailingComment(cells) : cells, line } : undefined;
    line += quoted ? 1 + countLineBreaks(raw) : 1;
    return null;
  });
  return last;
}

/** Visits the rows piece by piece, so that a visitor can stop early at no cost. Returns one whose quote is never closed. */
export function forEachRow(text: string, delimiter: Delimiter, visit: (row: Row) => void): Row | undefined {
  for (let start = 0, line = 1; start < text.length; ) {
    const nextLine = /\r\n?|\n|$/g;
    nextLine.lastIndex = start + PIECE_LENGTH;
    const piece = text.slice(start, nextLine.test(text) ? nextLine.lastIndex : undefined);
    const open = forEachClosedRow(piece, line, delimiter, visit);
    if (open && (open.line === line || start + piece.length === text.length)) {
      visit(open);
      return open;
    }
    // A row whose quoted line break was taken for its end starts the next piece.
    const done = open ? piece.split(AFTER_LINE_BREAK, open.line - line).join('') : piece;
    start += done.length;
    line += countLineBreaks([done]);
  }
  return undefined;
}

/** The rows of a short text. */
export function splitRows(text: string, delimiter: Delimiter): Row[] {
  const rows: Row[] = [];
  forEachRow(text, delimiter, (row) => rows.push(row));
  return rows;
}

/** The most trusted delimiter that splits a fair share of the sample into numbers. */
export function findDelimiter(sample: string): Delimiter {
  // d3-dsv ends a cell at its closing quote whatever follows, so with quotes any delimiter would seem to work.
  const unquoted = sample.replace(QUOTED_CELL, (_, before, cell) => before + (isNumber(cell.trim()) ? '0' : 'text'));
  const splits = DELIMITERS.map((delimiter) => {
    const rows = splitRows(unquoted, delimiter).flatMap(({ cells }) => (isComment(cells) ? [] : [cells]));
    // Splitting `1,5 2,5` at its commas leaves numbers together, and `1, 2, 3` at its blanks leaves separators behind.
    const isCrammed = (cell: string): boolean => SPACED_NUMBERS.test(cell) && (delimiter === ',' || !isNumber(cell));
    const isClean = (cells: string[]): boolean =>
      hasNumbers(cells) && !cells.some(isCrammed) && !cells.slice(0, -1).every((cell) => cell.endsWith(','));
    return { delimiter, clean: rows.filter(isClean).length, occurs: rows.some((cells) => cells.length > 1) };
  });
  const most = Math.max(...splits.map(({ clean }) => clean));
  // Where every row is damaged, the delimiter still decides which cell the error points at.
  return splits.find(({ clean, occurs }) => occurs && clean >= most / 2)?.delimiter ?? ',';
}

/** Readies a text for splitting, and takes the sample: the start, from which the layout is learnt. */
export function prepareText(given: string): { text: string; sample: string } {
  if (ENDLESS_LINE.test(given)) throw new RangeError('the length of a line is over the limit of 1 MB');
  // A lone quote in a comment would open a cell that swallows the rows below.
  const text = given.includes('"') ? given.replace(COMMENT_WITH_QUOTE, (line) => line.replaceAll('"', '')) : given;
  let end = 0;
  let rows = 0;
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    end = index + line.length;
    if (/\d/.test(line) && !COMMENT_MARK.test(line)) rows++;
    if (rows === SAMPLE_ROWS || end >= SAMPLE_CHARACTERS) break;
  }
  return { text, sample: text.slice(0, end) };
}
