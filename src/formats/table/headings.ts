import { ANGLE_UNIT, bareUnit, isUnit, partSouth, SPEED_UNIT, timeUnitOf } from './units.js';

/** Fields that are read together, as the components of one value. */
export const GROUPS = {
  position: ['x', 'y', 'z'],
  quaternion: ['qx', 'qy', 'qz', 'qw'],
  front: ['frontX', 'frontY', 'frontZ'],
  up: ['upX', 'upY', 'upZ'],
  lookAt: ['lookAtX', 'lookAtY', 'lookAtZ'],
} as const;
/** A value that takes several columns. */
type Group = keyof typeof GROUPS;

/** Numbers that go into the waypoint field of the same name. */
export const SETTINGS = [
  'fov',
  'zoom',
  'hold',
  'speed',
  'duration',
  'roll',
  'spin',
  'tension',
  'bias',
  'continuity',
] as const;
/** A place on the Earth, which stands in for a position. */
export const GEOGRAPHIC = ['latitude', 'longitude', 'height'] as const;
/** The remaining fields that take one column each. */
const OTHERS = ['time', 'name', 'cut', 'horizontalFov'] as const;

/**
 * What a column of a table can hold. Letter case, punctuation and the order of columns make no difference.
 *
 * | Fields | Headings such as | Result |
 * |---|---|---|
 * | `x`, `y`, `z` | `X (m)`, `Position X`, `pos.x`, `p_x`, `tx`, `eye_x` | `position`, never scaled |
 * | `latitude`, `longitude`, `height` | `lat`, `lng`, `ele`, `altitude (feet)`, where there is no x | `position`, in metres |
 * | `qx`, `qy`, `qz`, `qw` | `q_w`, `orientation.x`, or `x y z w` beside another position | `quaternion` |
 * | `frontX`, `upX` and so on | `FrontX`, `forward_x`, `up_x` | A `quaternion` whose +Z is front and +Y up, or with no front, `up` |
 * | `lookAtX` and so on | `target_x`, or `center_x` beside `eye_x` | `lookAt`, in rows with no quaternion |
 * | `time`, `hold`, `duration` | `t`, `timestamp`, `t_ns`, `Hold (ms)` | The same, in seconds |
 * | `fov`, `horizontalFov` | `Field of view`, `hfov`, `fov_x` | `fov`. It is read as degrees unless the heading says `rad` |
 * | `speed` | `speed_kmh` | `speed`. km/h, mph and knots become metres a second |
 * | `name`, `zoom`, `tension`, `continuity` | Those words, and `label` | The same |
 * | `bias`, `spin` | Those words, where there is no time | The same |
 * | `cut` | `cut`, with cells of `1`, `x`, `yes` or `true` | `cut` |
 * | `roll` | None: use `columns` | `roll`. It is read as radians unless the heading says `deg` |
 *
 * Velocities, widths and angles of an unknown convention, such as `yaw` or `q0`, are passed over. Where every row has a
 * time, so are `speed` and `duration`, as measurements, and `hold` beside such a `speed` unless the rows have names. A
 * speed of 0 is left unset in a table with no `name` or `hold`.
 *
 * A column that qualifies another is honoured: a hemisphere, `GPSAltitudeRef`, `altitudeMode`, a date beside a time of
 * day, or `ms` beside whole seconds. It is known by its heading, and is ignored if its cells cannot be read or a list
 * of `columns` skips it. A column of units, time zones, coordinate systems, days, months or years must be the same in
 * every row.
 */
export type TableField = (typeof GROUPS)[Group][number] | (typeof SETTINGS | typeof GEOGRAPHIC | typeof OTHERS)[number];

/** The column of each field that a table has, counted from 0. */
export type FieldColumns = Partial<Record<TableField, number>>;

export const allFields = (): TableField[] => [...Object.values(GROUPS).flat(), ...GEOGRAPHIC, ...OTHERS, ...SETTINGS];

// Each list of patterns runs from the surest to the least sure, and the first that a table matches wins. Columns are
// known by these lists alone, so that velocities, biases and widths are never taken for coordinates.

/** What stands before or after the axis letter in the headings of a group, such as `pos` in `pos x` and `xpos`. */
const STEMS: Record<Group, RegExp[]> = {
  position: [
    /^(?:|pos|position|loc|location|translation|coord|coordinate|point)$/,
    /^p(?: \w\w \w| w[bcs])?$/,
    /^(?:t|trans)$/,
    /^(?:eye|cam|camera|world|global|local|map|pose|waypoint|wp|axis)$/,
    /^(?:eye|cam|camera) ?(?:pos|position|location)$/,
    /^cent(?:er|re)$/,
    /(?:pos|position|location|translation)$/,
  ],
  quaternion: [
    /^(?:q(?: rs| w[bcs])?|quat|quaternion)$/,
    /(?:quat|quaternion|orientation|rotation|rot| q)$|^(?:o|ori|r)$/,
  ],
  front: [/^(?:front|forward)$/],
  up: [/^up$/],
  lookAt: [/^look ?at$/, /^(?:cam |camera )?target$/],
};
/** Beside these, a centre is what the camera looks at. */
const CAMERA = /eye|cam/;
const AIM = /^(?:cent(?:er|re)|target ?(?:pos|position))$/;

/** The headings of the fields that take one column. */
const SINGLES = {
  time: [
    /^(?:t|times?)$/,
    /^(?:time ?)?stamps?$/,
    /^(?:ts|seconds|elapsed|(?:elapsed|unix|date) ?time)$|header stamp$/,
    /^(?:sim|ros|gps|utc|system) ?time(?:stamp)?$|^time(?:stamp)? (?:boot|utc|unix)$|^(?:zeit|temps|tiempo|tempo)$/,
    /^(?:local|lcl) ?time$/,
  ],
  fov: [/^(?:fov|v ?fov|fov ?y|field ?of ?view|vertical ?fov|camera ?fov)$/],
  horizontalFov: [/^(?:h ?fov|fov ?x|horizontal ?fov)$/],
  name: [/^(?:name|waypoint ?name)$/, /^label$/],
  hold: [/^hold(?: ?time)?$/],
  speed: [/^speed$/],
  duration: [/^duration$/],
  zoom: [/^zoom$/],
  cut: [/^cut$/],
  tension: [/^tension$/],
  continuity: [/^continuity$/],
};
/** A sensor has a bias too, and a ball a spin, so these count only in a table with no time. */
const UNTIMED_SINGLES = { bias: [/^bias$/], spin: [/^spin$/] };
/** A drone's log also says where its home and its subject are. */
const GEOGRAPHIC_SINGLES = {
  latitude: [/^lat(?:itude)?$/, /^(?!.*(?:poi|home|target)\b).*(?:\blat|latitude)$/],
  longitude: [/^(?:lon|lng|long|longitude)$/, /^(?!.*(?:poi|home|target)\b).*(?:\b(?:lon|lng|long)|longitude)$/],
  height: [
    /^(?:alt|altitude)$/,
    /^(?:ele|elev|elevation|height|z)$/,
    /^(?!.*(?:poi|home|target)\b).*(?:\b(?:alt|height)|altitude|elevation)$|^(?:alt|altitude|height) ?(?:above|a?msl|agl)/,
  ],
};
/** Beside two coordinates, one of these may or may not be the third. */
const HEIGHT = /\b(?:height|alt|altitude|ele|elev|elevation|depth)\b/;

/** Brackets hold a unit, unless they hold an axis as in `Position (X)`. */
const BRACKETED_UNIT = /[([](?![xyzw][)\]])[^()[\]]*[)\]]/;

/** A hemisphere or a datum says what a unit does, as in `Longitude West`, `Latitude N/S` and `alt ft msl`. */
const TRAILING_UNIT =
  /^(.*(?:lat|lon|alt|height|elev)[a-z]*)[ _](north|south|east|west|n\/s|e\/w|(?:m|ft|feet)[ _](?:a?msl|a[gs]l))$/;

/** `x_units` is in scene units, but `alt_unit` is a column of them. */
const UNITS_COLUMN = /(?:alt|altitude|ele|elevation|height|time|speed|hold|duration).units?$/;

const AXES = 'xyzw';
/** Longer cells are prose, and not worth matching. */
const LONGEST = 200;

/** The header of one column, free of case and punctuation: `Pos.X [m]` has the words `pos x` and the unit `m`. */
export type Heading = { words: string; unit: string; column: number; hasLongUnit?: boolean };
/** A column, and the field that its heading suggests. */
type Match = Heading & { field: TableField };

export function parseHeading(cell: string, column: number): Heading {
  let text = partSouth(cell.slice(0, LONGEST).normalize('NFKC')).toLowerCase();
  // `timeMs` and `fovDeg` have only their case to set the unit apart, and case is not to matter. `times` is a plural.
  const [, stem, suffix = ''] = /^(time(?:stamp)?|fov)(.+)$/.exec(text) ?? [];
  if (stem === 'fov' ? ANGLE_UNIT.test(suffix) : suffix !== 's' && timeUnitOf(suffix)) text = `${stem} ${suffix}`;
  const speedUnit = /^speed[ _](.+)$/.exec(text)?.[1].replace('_', '/');
  if (speedUnit && SPEED_UNIT.test(speedUnit)) return { words: 'speed', unit: speedUnit, column };
  const [, measure, longUnit] = TRAILING_UNIT.exec(text) ?? [];
  if (measure) text = `${measure} (${longUnit})`;
  const words: string[] = text.replace(BRACKETED_UNIT, ' ').match(/[\p{L}\p{N}]+/gu) ?? [];
  let unit = bareUnit(BRACKETED_UNIT.exec(text)?.[0] ?? '');
  if (!unit && words.length > 1 && isUnit(words[words.length - 1]) && !UNITS_COLUMN.test(text)) {
    unit = words.pop() as string;
    if (words.at(-1) === 'in') words.pop();
    // In `lat_s` it may mean smoothed or start, as well as south.
    if (unit === 's' && /lat(?:itude)?$/.test(words.join(' '))) unit = '';
  }
  return { words: words.join(' '), unit, column, hasLongUnit: !!measure };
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

/** A quaternion, or else front and up vectors. */
function matchRotation(headings: Heading[]): Match[] {
  const quaternion = matchGroup(headings, 'quaternion');
  if (quaternion.length) return quaternion;
  // A plain x, y, z and w are a quaternion if the position is in other columns.
  const plain = matchStem(headings, 'quaternion', /^$/).slice(-4);
  if (countFields(plain) === 4 && matchGroup(headings, 'position', plain).length) return plain;
  const [front, up] = [matchGroup(headings, 'front'), matchGroup(headings, 'up')];
  return front.length && up.length ? [...front, ...up] : [];
}

/** The point to look at, if any, beside the columns of a position. */
function matchLookAt(headings: Heading[], position: Match[]): Match[] {
  const lookAt = matchGroup(headings, 'lookAt');
  return lookAt.length || !CAMERA.test(position[0]?.words ?? '') ? lookAt : matchStem(headings, 'lookAt', AIM);
}

function matchSingles(headings: Heading[], vocabulary: Record<string, RegExp[]>): Match[] {
  return Object.entries(vocabulary).flatMap(([field, patterns]) => {
    // One such as `alt_m_agl` is the field only where no plainer heading is.
    const ranks = [false, true].flatMap((isLong) =>
      patterns.map((pattern) =>
        headings.filter(({ words, hasLongUnit }) => !!hasLongUnit === isLong && pattern.test(words)),
      ),
    );
    return ranks.find((found) => found.length)?.map((heading) => ({ ...heading, field: field as TableField })) ?? [];
  });
}

/** A latitude and a longitude, and perhaps a height; or with `always`, whichever of them there are. */
function matchGeographic(headings: Heading[], always = false): Match[] {
  const matches = matchSingles(headings, GEOGRAPHIC_SINGLES);
  return always || (has(matches, 'latitude') && has(matches, 'longitude')) ? matches : [];
}

/**
 * Every column that the cells of a header name. A field comes twice if two columns claim it equally. Latitude and
 * longitude count only where there is no x, unless the table is known to be `geographic`.
 */
export function matchHeadings(cells: string[], geographic = false): Match[] {
  const headings = cells.map(parseHeading);
  const rotation = matchRotation(headings);
  const position = geographic ? [] : matchGroup(headings, 'position', rotation);
  const singles = matchSingles(headings, SINGLES);
  return [
    ...(position.length ? position : matchGeographic(headings, geographic)),
    ...(rotation.length ? rotation : matchGroup(headings, 'up')),
    ...matchLookAt(headings, position),
    ...singles.filter(({ field }) => field !== 'horizontalFov' || !has(singles, 'fov')),
    ...(has(singles, 'time') ? [] : matchSingles(headings, UNTIMED_SINGLES)),
  ];
}

/** Whether cells name x and another coordinate, or a latitude and a longitude, as a header does. */
export function namesCoordinates(cells: string[]): boolean {
  const headings = cells.map(parseHeading);
  return has(matchGroup(headings, 'position'), 'x') || matchGeographic(headings).length > 0;
}

/** Whether cells start with the heading of a time, as a recording's header does. */
export const namesTime = (cells: string[]): boolean =>
  has(matchSingles([parseHeading(cells[0] ?? '', 0)], SINGLES), 'time');

/** Whether a heading could be the coordinate on an axis, 0 being x, though it does not say so plainly. */
export const hintsAtAxis = (heading: Heading, axis: number): boolean =>
  HEIGHT.test(heading.words) ||
  heading.words.startsWith(`${AXES[axis]} `) ||
  STEMS.position.some((stem) => axisOf(heading, stem) === axis);
