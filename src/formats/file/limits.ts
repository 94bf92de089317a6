import { outOfRange, wrongType } from '../../input/check.js';
import { MAX_WAYPOINTS } from '../../path/waypoint.js';

const MAX_CHARACTERS = 200_000_000;

/** Files that people try, by how they start, and what to do with each. */
const NOT_TEXT: [RegExp, string][] = [
  [/^PK[^ -~\s]/, 'a zip archive: unzip a KMZ and open the KML in it, or save a spreadsheet as CSV'],
  [/^glTF[^ -~\s]/, 'a glTF model: load it with GLTFLoader, and read its animation with waypointsFromClip'],
  [/^.{6,8}\.FIT.*\0/s, 'a FIT recording: export it as GPX'],
];

/** The text of a file, without a BOM. Refuses what is no text, or too much of it. */
export function checkText(input: unknown, label: string): string {
  if (typeof input !== 'string') wrongType(label, input, 'a string');
  if (input.length > MAX_CHARACTERS) outOfRange(`the length of ${label}`, input.length, 'at most 200 MB');
  for (const [start, kind] of NOT_TEXT) if (start.test(input.slice(0, 64))) throw new TypeError(`${label} is ${kind}`);
  if (input.includes('\0')) {
    const cause = 'it is binary, damaged, or UTF-16 that was decoded as UTF-8';
    throw new TypeError(`${label} has NUL characters: ${cause}; save it as UTF-8 text`);
  }
  return input.startsWith('\uFEFF') ? input.slice(1) : input;
}

/** Refuses more rows, points or frames than a path takes. */
export function checkCount(count: number, things: string): void {
  if (count > MAX_WAYPOINTS)
    throw new RangeError(`there are more ${things} than the limit of ${MAX_WAYPOINTS} waypoints; split the file`);
}

/** Refuses a text in which a global pattern finds too many points, before any is read. */
export function checkMatchCount(text: string, point: RegExp): void {
  let count = 0;
  for (const _ of text.matchAll(point)) checkCount(++count, 'points');
}

/** `RegExp.input` keeps the last text that was matched, and a piece of a file keeps all of it in memory. This lets it go. */
export function releaseText(): void {
  /^/.test('');
}
