/** Fields that are read together, as the components of one value. */
export const GROUPS = {
  position: ['x', 'y', 'z'],
  quaternion: ['qx', 'qy', 'qz', 'qw'],
  front: ['frontX', 'frontY', 'frontZ'],
  up: ['upX', 'upY', 'upZ'],
  lookAt: ['lookAtX', 'lookAtY', 'lookAtZ'],
} as const;
type Group = keyof typeof GROUPS;

/** Numbers that go into the waypoint field of the same name. */
export const SETTINGS = ['fov', 'hold', 'speed', 'duration', 'roll', 'tension', 'bias', 'continuity'] as const;

/** What a column of a table can hold. */
export type TableField = (typeof GROUPS)[Group][number] | (typeof SETTINGS)[number] | 'time' | 'name';

/** The column of each field that a table has, counted from 0. */
export type FieldColumns = Partial<Record<TableField, number>>;

export const allFields = (): TableField[] => [...Object.values(GROUPS).flat(), 'time', 'name', ...SETTINGS];

// Each list of patterns runs from the surest to the least sure, and the first that a table matches wins. Columns are
// known by these lists alone, so that velocities, biases and widths are never taken for coordinates.

/** What stands before or after the axis letter in the headings of a group, such as `pos` in `pos x` and `xpos`. */
const STEMS: Record<Group, RegExp[]> = {
  position: [
    /^(?:|pos|position|loc|location|translation|coord|coordinate|point)$/,
    /^p(?: \w\w \w| w[bcs])?$/,
    /^(?:t|trans)$/,
    /^(?:cam|camera|world|global|local|map|cent(?:er|re)|pose|waypoint|wp|axis)$/,
    /(?:pos|position|location|translation)$/,
  ],
  quaternion: [
    /^(?:q(?: rs| w[bcs])?|quat|quaternion)$/,
    /(?:quat|quaternion|orientation|rotation|rot| q)$|^(?:o|ori|r)$/,
  ],
  front: [/^(?:front|forward)$/],
  up: [/^up$/],
  lookAt: [/^look ?at$/],
};

/** The headings of the fields that take one column. */
const SINGLES = {
  time: [
    /^(?:t|times?)$/,
    /^(?:time ?)?stamps?$/,
    /^(?:ts|seconds|elapsed|(?:elapsed|unix|date) ?time)$|header stamp$/,
  ],
  fov: [/^(?:fov|v ?fov|fov ?y|field ?of ?view|vertical ?fov|camera ?fov)$/],
  name: [/^(?:name|waypoint ?name)$/, /^label$/],
};
/** These count only in a route that someone wrote. In a recording, speed is a measurement and hold may be a flag. */
const ORDERS = { hold: [/^hold$/], speed: [/^speed$/], duration: [/^duration$/] };
/** Beside two coordinates, one of these may or may not be the third. */
const HEIGHT = /\b(?:height|alt|altitude|ele|elev|elevation|depth)\b/;

/** How each unit of time is spelt, and how many of it make a second. */
export const TIME_UNITS = {
  h: { spelling: /^(?:h|hrs?|hours?)$/, perSecond: 1 / 3600 },
  min: { spelling: /^min(?:ute)?s?$/, perSecond: 1 / 60 },
  s: { spelling: /^(?:s|secs?|seconds?)$/, perSecond: 1 },
  ms: { spelling: /^(?:ms|msecs?|millis|milliseconds?)$/, perSecond: 1e3 },
  us: { spelling: /^(?:[uµμ]s|[uµμ]secs?|micros|microseconds?)$/, perSecond: 1e6 },
  ns: { spelling: /^(?:ns|nsecs?|nanos|nanoseconds?)$/, perSecond: 1e9 },
};
export type TimeUnit = keyof typeof TIME_UNITS;
export const LENGTH_UNIT = /^(?:[kcm]?m|(?:kilo|centi|milli)?met(?:er|re)s?|ft|feet|in|inch(?:es)?|px|units?)$/;
const ANGLE_UNIT = /^(?:°|deg|degrees?|rad|radians?)$/;
/** Brackets hold a unit, unless they hold an axis as in `Position (X)`. */
const BRACKETED_UNIT = /[([](?![xyzw][)\]])[^()[\]]*[)\]]/;

const AXES = 'xyzw';
/** Longer cells are prose, and not worth matching. */
const LONGEST = 200;

/** The header of one column, free of case and punctuation: `Pos.X [m]` has the words `pos x` and the unit `m`. */
type Heading = { words: string; unit: string; column: number };
/** A column, and the field that its heading suggests. */
type Match = Heading & { field: TableField };

/** The time unit that a lower-case word names, if any. */
export const timeUnitOf = (word: string): TimeUnit | undefined =>
  (Object.keys(TIME_UNITS) as TimeUnit[]).find((unit) => TIME_UNITS[unit].spelling.test(word));

export const isUnit = (word: string): boolean => LENGTH_UNIT.test(word) || ANGLE_UNIT.test(word) || !!timeUnitOf(word);

/** A unit as it is written, such as `[MS]`, as a lower-case word. */
export const bareUnit = (cell: string): string => cell.toLowerCase().replace(/[()[\]\s]/g, '');

export function parseHeading(cell: string, column: number): Heading {
  let text = cell.slice(0, LONGEST).toLowerCase();
  // `timeMs` and `fovDeg` have only their case to set the unit apart, and case is not to matter. `times` is a plural.
  const [, stem, suffix = ''] = /^(time(?:stamp)?|fov)(.+)$/.exec(text) ?? [];
  if (stem === 'fov' ? ANGLE_UNIT.test(suffix) : suffix !== 's' && timeUnitOf(suffix)) text = `${stem} ${suffix}`;
  const words: string[] = text.replace(BRACKETED_UNIT, ' ').match(/[\p{L}\p{N}]+/gu) ?? [];
  let unit = bareUnit(BRACKETED_UNIT.exec(text)?.[0] ?? '');
  if (!unit && words.length > 1 && isUnit(words[words.length - 1])) {
    unit = words.pop() as string;
    if (words.at(-1) === 'in') words.pop();
  }
  return { words: words.join(' '), unit, column };
}

/** The index in `AXES` of the letter that a heading has beside `stem`, or −1. A rate, such as `X (m/s)`, has none. */
function axisOf({ words, unit }: Heading, stem: RegExp): number {
  if (!words || unit.includes('/')) return -1;
  const last = AXES.indexOf(words[words.length - 1]);
  if (last >= 0 && stem.test(words.slice(0, -1).trim())) return last;
  return stem.test(words.slice(1).trim()) ? AXES.indexOf(words[0]) : -1;
}

const has = (matches: Match[], wanted: TableField): boolean => matches.some(({ field }) => field === wanted);
const countFields = (matches: Match[]): number => new Set(matches.map(({ field }) => field)).size;

const matchStem = (headings: Heading[], group: Group, stem: RegExp): Match[] =>
  headings.flatMap((heading) => {
    const field = GROUPS[group][axisOf(heading, stem)];
    return field ? { ...heading, field } : [];
  });

/** The columns of a group, among those that are not `taken`. */
function matchGroup(headings: Heading[], group: Group, taken: Match[] = []): Match[] {
  const used = new Set(taken.map(({ column }) => column));
  const free = headings.filter(({ column }) => !used.has(column));
  // Without a w, `rot x` and its kin are Euler angles. Only the surest stems are a quaternion's whatever is missing.
  const isEnough = (matches: Match[], rank: number): boolean =>
    countFields(matches) >= 2 && (group !== 'quaternion' || rank === 0 || has(matches, 'qw'));
  return STEMS[group].map((stem) => matchStem(free, group, stem)).find(isEnough) ?? [];
}

/** One source of orientation: a quaternion, else front and up vectors, else a point to look at. */
function matchOrientation(headings: Heading[]): Match[] {
  const quaternion = matchGroup(headings, 'quaternion');
  if (quaternion.length) return quaternion;
  // A plain x, y, z and w are a quaternion if the position is in other columns.
  const plain = matchStem(headings, 'quaternion', /^$/).slice(-4);
  if (countFields(plain) === 4 && matchGroup(headings, 'position', plain).length) return plain;
  const [front, up] = [matchGroup(headings, 'front'), matchGroup(headings, 'up')];
  return front.length && up.length ? [...front, ...up] : matchGroup(headings, 'lookAt');
}

function matchSingles(headings: Heading[], vocabulary: Record<string, RegExp[]>): Match[] {
  return Object.entries(vocabulary).flatMap(([field, patterns]) => {
    const ranks = patterns.map((pattern) => headings.filter(({ words }) => pattern.test(words)));
    return ranks.find((found) => found.length)?.map((heading) => ({ ...heading, field: field as TableField })) ?? [];
  });
}

/** Every column that the cells of a header name. A field comes twice if two columns claim it equally. */
export function matchHeadings(cells: string[]): Match[] {
  const headings = cells.map(parseHeading);
  const orientation = matchOrientation(headings);
  const [singles, orders] = [matchSingles(headings, SINGLES), matchSingles(headings, ORDERS)];
  const written = !has(singles, 'time') && (has(singles, 'name') || has(orders, 'hold'));
  const obeyed = orders.filter(({ unit }) => written && /^(?:|s|sec|m\/s)$/.test(unit));
  return [...matchGroup(headings, 'position', orientation), ...orientation, ...singles, ...obeyed];
}

/** Whether cells name x and another coordinate, as a header does. */
export const namesCoordinates = (cells: string[]): boolean => has(matchGroup(cells.map(parseHeading), 'position'), 'x');

/** Whether cells start with the heading of a time, as a recording's header does. */
export const namesTime = (cells: string[]): boolean =>
  has(matchSingles([parseHeading(cells[0] ?? '', 0)], SINGLES), 'time');

/** Whether a heading could be the coordinate on an axis, 0 being x, though it does not say so plainly. */
export const hintsAtAxis = (heading: Heading, axis: number): boolean =>
  HEIGHT.test(heading.words) ||
  heading.words.startsWith(`${AXES[axis]} `) ||
  STEMS.position.some((stem) => axisOf(heading, stem) === axis);
