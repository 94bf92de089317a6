/** How many of each unit make a second. */
export const PER_SECOND = { h: 1 / 3600, min: 1 / 60, s: 1, ms: 1e3, us: 1e6, ns: 1e9 } as const;

export type TimeUnit = keyof typeof PER_SECOND;

const TIME_SPELLINGS: [TimeUnit, RegExp][] = [
  ['h', /^(?:h|hrs?|hours?)$/],
  ['min', /^min(?:ute)?s?$/],
  ['s', /^(?:s|secs?|seconds?)$/],
  ['ms', /^(?:ms|msecs?|millis|milliseconds?)$/],
  ['us', /^(?:[uµμ]s|[uµμ]secs?|micros|microseconds?)$/],
  ['ns', /^(?:ns|nsecs?|nanos|nanoseconds?)$/],
];

const LENGTH = /^(?:[kcm]?m|(?:kilo|centi|milli)?met(?:er|re)s?|ft|feet|in|inch(?:es)?|px|units?)$/;
const ANGLE = /^(?:°|deg|degrees?|rad|radians?)$/;

/** The time unit that a lower-case word names, if any. */
export const timeUnitOf = (word: string): TimeUnit | undefined =>
  TIME_SPELLINGS.find(([, spelling]) => spelling.test(word))?.[0];

export const isLengthUnit = (word: string): boolean => LENGTH.test(word);

export const isAngleUnit = (word: string): boolean => ANGLE.test(word);

export const isUnit = (word: string): boolean => isLengthUnit(word) || isAngleUnit(word) || !!timeUnitOf(word);

/** A cell of a units row, such as `[MS]`, as a lower-case word. */
export const bareUnit = (cell: string): string => cell.toLowerCase().replace(/[()[\]\s]/g, '');
