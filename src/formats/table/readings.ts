import { isComment, withoutCommentMark } from './comments.js';
import { DELIMITERS } from './delimiter.js';
import { namesCoordinates } from './matchHeadings.js';
import { isNumber } from './numbers.js';
import { type Delimiter, splitRows, widthOf } from './rows.js';

const STEM = /^(?:pos|position|location|rotation|quaternion)$/i;
const SMALL_WORD = /^(?:an|and|are|as|for|from|in|is|of|the|with)$/i;
const LABEL = /^[\w ]+:\s*/;

/** Puts back together the headings that were split at their own spaces: `X (m)` and `Position X`. */
function rejoin(words: string[]): string[] {
  const cells: string[] = [];
  for (const word of words) {
    const continues = /^[([]/.test(word) || (/^[xyzw]$/i.test(word) && STEM.test(cells.at(-1) ?? ''));
    cells.push(continues && cells.length ? `${cells.pop()} ${word}` : word);
  }
  return cells;
}

/** Words as headings, or none if they are a sentence that merely mentions x and y. */
function readWords(words: string[], width: number): string[] {
  const cells = rejoin(words);
  if (cells.some((cell) => SMALL_WORD.test(cell) || isNumber(cell))) return [];
  return widthOf(cells) === width || namesCoordinates(cells.slice(0, 3)) ? cells : [];
}

/** The ways to read a row as the headings of a table with `width` columns. */
export function readingsOf(cells: string[], delimiter: Delimiter, width: number): string[][] {
  if (!isComment(cells)) return [delimiter === ' ' ? readWords(cells, width) : cells];
  // A comment is often typed with other separators than the rows below it.
  const text = withoutCommentMark(cells.join(delimiter)).replace(LABEL, '');
  const readings = DELIMITERS.map((other) => {
    const split = splitRows(text, other)[0]?.cells ?? [];
    return other === ' ' ? readWords(split, width) : split;
  });
  // A lone # may also head a column of row numbers.
  return cells[0] === '#' && delimiter !== ' ' ? [cells, ...readings] : readings;
}
