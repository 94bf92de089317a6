import { outOfRange, wrongType } from '../../input/check.js';
import { MAX_WAYPOINTS } from '../../path/waypoint.js';
import { isCommentLine, withoutQuotesInComments } from './comments.js';

const MAX_CHARACTERS = 200_000_000;

/** Far more than any real row, and few enough that splitting one cannot run out of memory. */
const MAX_LINE_LENGTH = 1_000_000;

/** The sample ends at whichever of these comes first. Title and header must be within it. */
const SAMPLE_ROWS = 200;
const SAMPLE_CHARACTERS = 200_000;

/** A table's text, ready to be split. */
export interface TableText {
  text: string;
  /** The start of the text, from which the layout is learnt. */
  sample: string;
  /** The lines after the sample that have a digit and are no comment. */
  rowsAfterSample: number;
}

export function checkRowCount(rows: number): void {
  if (rows <= MAX_WAYPOINTS) return;
  throw new RangeError(`the table has more rows than the limit of ${MAX_WAYPOINTS} waypoints`);
}

/** Checks the limits before anything is split, and takes the sample. */
export function prepareText(input: unknown): TableText {
  if (typeof input !== 'string') wrongType('the table', input, 'a string');
  if (input.length > MAX_CHARACTERS) outOfRange('the length of the table', input.length, 'at most 200 MB');
  if (input.includes('\0')) {
    throw new TypeError('the table has NUL characters: it is binary, damaged, or UTF-16 that was decoded as UTF-8');
  }

  const text = withoutQuotesInComments(input.replace(/^\uFEFF/, ''));
  let sampleEnd = 0;
  let sampleRows = 0;
  let rowsAfterSample = 0;
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    if (line.length > MAX_LINE_LENGTH) outOfRange('the length of a line', line.length, `at most ${MAX_LINE_LENGTH}`);
    const isRow = /\d/.test(line) && !isCommentLine(line);
    if (sampleRows < SAMPLE_ROWS && sampleEnd < SAMPLE_CHARACTERS) {
      sampleEnd = index + line.length;
      if (isRow) sampleRows++;
    } else if (isRow) checkRowCount(++rowsAfterSample);
  }
  return { text, sample: text.slice(0, sampleEnd), rowsAfterSample };
}
