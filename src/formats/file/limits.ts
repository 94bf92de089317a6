import { outOfRange, wrongType } from '../../input/check.js';
import { MAX_WAYPOINTS } from '../../path/waypoint.js';
import { foreignText } from './foreign.js';

const MAX_CHARACTERS = 200_000_000;
/** How far elements or brackets may nest. No route needs a quarter of it. */
const MAX_DEPTH = 200;

/** The text of a file, without a BOM. Refuses what is no text, or too much of it. */
export function checkText(input: unknown, label: string): string {
  if (typeof input !== 'string') wrongType(label, input, 'a string');
  if (input.length > MAX_CHARACTERS) outOfRange(`the length of ${label}`, input.length, 'at most 200 MB');
  const text = input.startsWith('\uFEFF') ? input.slice(1) : input;
  const kind = foreignText(text);
  if (kind) throw new TypeError(`${label} is ${kind}`);
  if (text.includes('\0')) {
    const isUtf16 = /(?:[ -~\s]\0){2}/.test(text.slice(0, 12));
    const cause = isUtf16 ? 'UTF-16 that was decoded as UTF-8; save it as UTF-8 text' : 'binary or damaged';
    throw new TypeError(`${label} has NUL characters: it is ${cause}`);
  }
  return text;
}

/** Refuses more rows, points or frames than a path takes. */
export function checkCount(count: number, things: string): void {
  if (count > MAX_WAYPOINTS)
    throw new RangeError(`there are more ${things} than the limit of ${MAX_WAYPOINTS} waypoints; split the file`);
}

/** Refuses nesting that would fill the memory or the stack. */
export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new RangeError(`it is nested deeper than the limit of ${MAX_DEPTH} levels`);
}

/** `RegExp.input` keeps the last text that was matched, and a piece of a file keeps all of it in memory. This lets it go. */
export function releaseText(): void {
  /^/.test('');
}
