import { isComment } from './comments.js';
import { isNumber } from './numbers.js';
import { type Delimiter, hasNumbers, splitRows } from './rows.js';

/** In order of trust: commas also come inside numbers, and spaces come anywhere. */
export const DELIMITERS: readonly Delimiter[] = ['\t', ';', '|', ',', ' '];

const SPACED_NUMBERS = /^[-+\d.,eE]*\d +[-+]?\d[-+\d.,eE ]*$/;

/** A quote opens only at the start of a cell. Elsewhere it is a character, as in `12" pipe`. */
const QUOTED_CELL = /(^|[\t;|, ])"([^"]*(?:""[^"]*)*)"/gm;

/**
 * Whether a split gave numbers, left none together as splitting `1,5 2,5` at its commas does, and left no separators
 * behind as splitting `1, 2, 3` at its blanks does.
 */
function isCleanSplit(cells: string[], delimiter: Delimiter): boolean {
  const crammed = (cell: string): boolean => SPACED_NUMBERS.test(cell) && (delimiter === ',' || !isNumber(cell));
  return hasNumbers(cells) && !cells.some(crammed) && !cells.slice(0, -1).every((cell) => cell.endsWith(','));
}

/** The most trusted delimiter that splits a fair share of the sample into numbers. */
export function findDelimiter(sample: string): Delimiter {
  // The library ends a cell at its closing quote whatever follows, so with quotes any delimiter would seem to work.
  const unquoted = sample.replace(
    QUOTED_CELL,
    (_, before: string, cell: string) => before + (isNumber(cell.trim()) ? '0' : 'text'),
  );
  const splits = DELIMITERS.map((delimiter) => {
    const rows = splitRows(unquoted, delimiter).filter(({ cells }) => !isComment(cells));
    const cleanRows = rows.filter(({ cells }) => isCleanSplit(cells, delimiter)).length;
    return { delimiter, cleanRows, occurs: rows.some(({ cells }) => cells.length > 1) };
  });
  const most = Math.max(...splits.map(({ cleanRows }) => cleanRows));
  // Where every row is damaged, the delimiter still decides which cell the error points at.
  return splits.find(({ cleanRows, occurs }) => occurs && cleanRows >= most / 2)?.delimiter ?? ',';
}
