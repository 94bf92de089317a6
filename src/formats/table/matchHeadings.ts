import { GROUPS, type Group, type TableField } from './fields.js';
import { type Heading, parseHeading } from './heading.js';
import { HEIGHT, SINGLES, STEMS } from './vocabulary.js';

const AXES = 'xyzw';

/** A column, and the field that its heading suggests. */
type Match = [field: TableField, column: number];

/** The index in `AXES` of the letter that a heading has beside `stem`, or −1. */
function axisOf({ words, unit }: Heading, stem: RegExp): number {
  // A rate, such as `X (m/s)`, is no coordinate.
  if (!words || unit.includes('/')) return -1;
  const last = AXES.indexOf(words[words.length - 1]);
  if (last >= 0 && stem.test(words.slice(0, -1).trim())) return last;
  return stem.test(words.slice(1).trim()) ? AXES.indexOf(words[0]) : -1;
}

function matchStem(headings: Heading[], group: Group, stem: RegExp): Match[] {
  return headings.flatMap((heading, column): Match[] => {
    const field = GROUPS[group][axisOf(heading, stem)];
    return field ? [[field, column]] : [];
  });
}

function matchGroup(headings: Heading[], group: Group): Match[] {
  const isEnough = (matches: Match[], rank: number): boolean => {
    const fields = new Set(matches.map(([field]) => field));
    // Without a w, `rot x` and its kin are Euler angles. Only the surest stems are a quaternion's whatever is missing.
    return fields.size >= 2 && (group !== 'quaternion' || rank === 0 || fields.has('qw'));
  };
  return STEMS[group].map((stem) => matchStem(headings, group, stem)).find(isEnough) ?? [];
}

const without = (headings: Heading[], columns: number[]): Heading[] =>
  headings.map((heading, column) => (columns.includes(column) ? { words: '', unit: '' } : heading));

const columnsOf = (matches: Match[]): number[] => matches.map(([, column]) => column);

/** A plain x, y, z and w are a quaternion if the position is in other columns. */
function matchPlainQuaternion(headings: Heading[]): Match[] {
  const matches = matchStem(headings, 'quaternion', /^$/).slice(-4);
  const complete = new Set(matches.map(([field]) => field)).size === 4;
  return complete && matchGroup(without(headings, columnsOf(matches)), 'position').length ? matches : [];
}

/** One source of orientation: a quaternion, else front and up vectors, else a point to look at. */
function matchOrientation(headings: Heading[]): Match[] {
  const [front, up] = [matchGroup(headings, 'front'), matchGroup(headings, 'up')];
  const sources = [
    matchGroup(headings, 'quaternion'),
    matchPlainQuaternion(headings),
    front.length && up.length ? [...front, ...up] : [],
    matchGroup(headings, 'lookAt'),
  ];
  return sources.find((matches) => matches.length) ?? [];
}

function matchSingles(headings: Heading[]): Match[] {
  const matches = SINGLES.flatMap(([field, patterns]) => {
    const matchAll = (pattern: RegExp): Match[] =>
      headings.flatMap(({ words }, column): Match[] => (pattern.test(words) ? [[field, column]] : []));
    return patterns.map(matchAll).find((found) => found.length) ?? [];
  });
  // In a recording, speed is a measurement and hold may be a flag. They are orders only in a route that someone wrote.
  const has = (wanted: TableField): boolean => matches.some(([field]) => field === wanted);
  const written = !has('time') && (has('name') || has('hold'));
  const isOrder = (field: TableField): boolean => field === 'hold' || field === 'speed' || field === 'duration';
  return matches.filter(
    ([field, column]) => !isOrder(field) || (written && /^(?:|s|sec|m\/s)$/.test(headings[column].unit)),
  );
}

/** Whether cells name x and another coordinate, as a header does. */
export const namesCoordinates = (cells: string[]): boolean =>
  matchGroup(cells.map(parseHeading), 'position').some(([field]) => field === 'x');

/** Whether cells start with the heading of a time, as a recording's header does. */
export const namesTime = ([first = '']: string[]): boolean =>
  matchSingles([parseHeading(first)]).some(([field]) => field === 'time');

/** Every column that the headings name. A field comes twice if two columns claim it equally. */
export function matchHeadings(headings: Heading[]): Match[] {
  const orientation = matchOrientation(headings);
  const position = matchGroup(without(headings, columnsOf(orientation)), 'position');
  return [...position, ...orientation, ...matchSingles(headings)];
}

/** Whether a heading could be the coordinate on an axis, 0 being x, though it does not say so plainly. */
export const hintsAtAxis = (heading: Heading, axis: number): boolean =>
  HEIGHT.test(heading.words) ||
  heading.words.startsWith(`${AXES[axis]} `) ||
  STEMS.position.some((stem) => axisOf(heading, stem) === axis);
