/** In seconds. */
export const DAY = 86_400;

/** How each unit of time is spelt, and how many of it make a second. */
export const TIME_UNITS = {
  day: { spelling: /^days?$/, perSecond: 1 / DAY },
  h: { spelling: /^(?:h|hrs?|hours?)$/, perSecond: 1 / 3600 },
  min: { spelling: /^min(?:ute)?s?$/, perSecond: 1 / 60 },
  s: { spelling: /^(?:s|secs?|seconds?)$/, perSecond: 1 },
  ms: { spelling: /^(?:ms|msecs?|millis|milliseconds?)$/, perSecond: 1e3 },
  us: { spelling: /^(?:[uµμ]s|[uµμ]secs?|micros|microseconds?)$/, perSecond: 1e6 },
  ns: { spelling: /^(?:ns|nsecs?|nanos|nanosec(?:ond)?s?)$/, perSecond: 1e9 },
};
export type TimeUnit = keyof typeof TIME_UNITS;
export const LENGTH_UNIT = /^(?:[kcm]?m|(?:kilo|centi|milli)?met(?:er|re)s?|ft|feet|in|inch(?:es)?|px|units?)$/;
export const ANGLE_UNIT = /^(?:°|deg(?:ree)?s?|rad|radians?)$/;
export const SPEED_UNIT = /^(?:m\W?p?s|km\W?h|kph|mph|kn|kts?|knots)$/;

/** What a height is measured from, at the end of its unit: mean sea level, the ground, the ellipsoid and so on. */
const DATUM = /[,_]?(?:a?msl|a[gs]l|hae|wgs(?:84)?|baro|gps|above\w+)$/;

/** The spellings of some units, and what one of each is worth. */
type Scales = [RegExp, number][];

const METRES: Scales = [
  [/^(?:|m|met(?:er|re)s?)$/, 1],
  [/^(?:ft|feet|foot|')$/, 0.3048],
  [/^km$/, 1000],
  [/^cm$/, 0.01],
  [/^mm$/, 0.001],
];
const METRES_A_SECOND: Scales = [
  [/^km\W?h$|^kph$/, 1 / 3.6],
  [/^mph$/, 0.44704],
  [/^(?:kn|kts?|knots)$/, 1852 / 3600],
  [/^(?:|m\W?p?s|m\/sec)$/, 1],
];

/** Such as `°W`, or `degrees_west`. A lone S has to be set apart, or `degrees` would end in a south. */
const HEMISPHERES: Record<string, Scales | undefined> = {
  latitude: [
    [/^(?:°|deg(?:ree)?s?)?_?n(?:orth)?$/, 1],
    [/^(?:°|deg(?:ree)?s?)?_?south$|^(?:°_?|deg(?:ree)?s?_)?s$/, -1],
  ],
  longitude: [
    [/^(?:°|deg(?:ree)?s?)?_?e(?:ast)?$/, 1],
    [/^(?:°|deg(?:ree)?s?)?_?w(?:est)?$/, -1],
  ],
};

const scaleIn = (scales: Scales, unit: string): number | undefined => scales.find(([name]) => name.test(unit))?.[1];

/** The time unit that a lower-case word names, if any. */
export const timeUnitOf = (word: string): TimeUnit | undefined =>
  (Object.keys(TIME_UNITS) as TimeUnit[]).find((unit) => TIME_UNITS[unit].spelling.test(word));

export const isLengthUnit = (word: string): boolean => LENGTH_UNIT.test(withoutDatum(word));

export const isUnit = (word: string): boolean => isLengthUnit(word) || ANGLE_UNIT.test(word) || !!timeUnitOf(word);

/** Whether a word is a unit of angle, with or without a hemisphere after it. */
export const isAngleUnit = (word: string): boolean =>
  ANGLE_UNIT.test(word.replace(/_?(?:north|south|east|west|[nsew])$/, '')) || ANGLE_UNIT.test(word);

/** Sets the S of `deg S` or `degS` apart, so that it is not taken for the plural of `degs`. */
export const partSouth = (text: string): string =>
  text.replace(/(deg[a-z]*)\s+s\b/i, '$1_s').replace(/([dD]eg[a-z]*)S\b/, '$1_s');

/** A unit as it is written, such as `[MS]`, as a lower-case word. */
export const bareUnit = (cell: string): string =>
  partSouth(cell)
    .toLowerCase()
    .replace(/[()[\]\s]/g, '');

/** A unit without what a height is measured from, as in `ft msl`. */
const withoutDatum = (unit: string): string => unit.replace(DATUM, '');

/** Lengths are taken to be in the table's own unit, unless they are on the Earth or go with a unit such as km/h. */
function speedScale(unit: string, geographic: boolean): number | undefined {
  const length = /^(.+)\/s(?:ec(?:ond)?)?$/.exec(unit)?.[1];
  if (!length) return scaleIn(METRES_A_SECOND, unit);
  return geographic ? scaleIn(METRES, length) : 1;
}

/** The factor from a unit to that of a waypoint's field, or undefined if the unit is not one for that field. */
export function scaleOf(field: string, unit: string, geographic: boolean): number | undefined {
  const hemisphere = scaleIn(HEMISPHERES[field] ?? [], unit);
  if (hemisphere) return hemisphere;
  if (/fov$|itude$/i.test(field)) return unit.startsWith('rad') ? 180 / Math.PI : 1;
  if (field === 'roll') return /^(?:deg|°)/.test(unit) ? Math.PI / 180 : 1;
  if (field === 'height') return scaleIn(METRES, withoutDatum(unit));
  if (field === 'speed') return speedScale(unit, geographic);
  if (field !== 'hold' && field !== 'duration') return 1;
  const timeUnit = timeUnitOf(unit || 's');
  return timeUnit && 1 / TIME_UNITS[timeUnit].perSecond;
}

/** The same for a unit in a cell, which must be a known one. x, y and z are never scaled, so they take only ` m`. */
export function scaleOfSuffix(field: string, suffix: string, geographic: boolean): number | undefined {
  if (/^[xyz]$/.test(field)) return /^\sm$/.test(suffix) ? 1 : undefined;
  const unit = bareUnit(suffix);
  const isAngle = /fov$|itude$|^roll$/i.test(field);
  const fits = isAngle
    ? ANGLE_UNIT.test(unit) || scaleIn(HEMISPHERES[field] ?? [], unit)
    : /^(?:height|speed|hold|duration)$/.test(field);
  return fits ? scaleOf(field, unit, geographic) : undefined;
}
