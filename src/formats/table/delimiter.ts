import { isComment } from './comments.js';
import { isNumber } from './numbers.js';
import { type Delimiter, hasNumbers, splitRows } from './rows.js';

/** In order of trust: commas also come inside numbers, and spaces come anywhere. */
export const DELIMITERS: readonly Delimiter[] = ['\t', ';', '|', ',', ' '];

const SPACED_NUMBERS = /^[-+\d.,eE]*\d +[-+]?\d[-+\d.,eE ]*$/;

/** Whether a split gave numbers, and left none together as splitting `1,5 2,5` at its commas does. */
function isCleanSplit(cells: string[], delimiter: Delimiter): boolean {
  const crammed = (cell: string): boolean => SPACED_NUMBERS.test(cell) && (delimiter === ',' || !isNumber(cell));
  return hasNumbers(cells) && !cells.some(crammed);
}

/** The most trusted delimiter that splits a fair share of the sample into numbers. */
export function findDelimiter(sample: string): Delimiter {
  // The library ends a cell at its closing quote whatever follows, so with quotes any delimiter would seem to work.
  const unquoted = sample.replace(/"([^"]*)"/g, (_, cell: string) => (isNumber(cell.trim()) ? '0' : 'text'));
  const splits = DELIMITERS.map((delimiter) => {
    const rows = splitRows(unquoted, delimiter).filter(({ cells }) => !isComment(cells));
    const cleanRows = rows.filter(({ cells }) => isCleanSplit(cells, delimiter)).length;
    return { delimiter, cleanRows, occurs: rows.some(({ cells }) => cells.length > 1) };
  });
  const most = Math.max(...splits.map(({ cleanRows }) => cleanRows));
  // Where every row is damaged, the delimiter still decides which cell the error points at.
  return splits.find(({ cleanRows, occurs }) => occurs && cleanRows >= most / 2)?.delimiter ?? ',';
}
