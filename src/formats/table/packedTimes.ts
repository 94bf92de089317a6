import { needsOption } from '../file/needsOption.js';
import { isNumber, type MarkRoles, numberIn, placeOf, type Row } from './Cells.js';
import { parseHeading } from './headings.js';
import type { Layout } from './layout.js';
import { DAY, type TimeUnit, timeUnitOf } from './units.js';

const SECONDS_HEADING = /\b(?:secs?|seconds?|sod)\b/;
/** Seconds are not padded with zeros. */
const PADDED = /^0\d{5}(?!\d)/;
/** A logger's yymmdd or yyyymmdd, which a program may have saved as a float. */
const PACKED_DATE = /^\d{6}(?:\d\d)?(?:\.0+)?$/;
/** A log in hhmmss may have this share of damaged times, which are then refused and not taken for a sign of seconds. */
const MOST_DAMAGED = 0.1;
/** The roughness that shows a skip from 59 to 00. One skip adds 3.2 to rows 10 s apart, and 7.4 to rows 1 s apart. */
const CLEAR_SKIP = 3;
/** Seconds from the start may have one such gap by chance, so times that could be those have to show this much. */
const SEVERAL_SKIPS = 9;
/** Less roughness than this is rounding. */
const EVEN = 1e-6;

const isHhmmss = (value: number): boolean => value < 240_000 && value % 10_000 < 6000 && value % 100 < 60;
const minuteOf = (value: number): number => Math.floor(value / 100);
const unpack = (value: number): number =>
  3600 * Math.floor(value / 10_000) + 60 * (minuteOf(value) % 100) + (value % 100);

/** How unevenly times rise: the sum of the logarithms of the ratios between neighbouring steps. */
function roughnessOf(times: number[]): number {
  const steps = times.slice(1).map((time, i) => time - times[i]);
  const rises = steps.filter((step) => step > 0);
  return rises.slice(1).reduce((sum, rise, i) => sum + Math.abs(Math.log(rise / rises[i])), 0);
}

/** What a whole column of numbers shows itself to be, if anything. `time` and `date` are the first row's cells. */
function judge(numbers: number[], time: string, date: string, dateChanges: boolean): 'hhmmss' | 'seconds' | undefined {
  const values = numbers.filter(isHhmmss);
  const invalid = numbers.length - values.length;
  const [asSeconds, asHhmmss] = [roughnessOf(values), roughnessOf(values.map(unpack))];
  const mayBeElapsed = values[0] < 10_000;
  const skips = asSeconds > asHhmmss + (mayBeElapsed ? SEVERAL_SKIPS : CLEAR_SKIP);
  if (skips && invalid <= MOST_DAMAGED * numbers.length) return 'hhmmss';
  if (invalid > 0) return 'seconds';
  if (PADDED.test(time)) return 'hhmmss';
  // Weaker signs count only where the date is packed too.
  if (mayBeElapsed || !PACKED_DATE.test(date.replace(/\s/g, ''))) return 'seconds';
  if (values.some((value) => value > DAY)) return 'hhmmss';
  // Within one minute both have the same steps, so all that matters is whether the date is needed.
  if (values.every((value) => minuteOf(value) === minuteOf(values[0]))) return dateChanges ? 'hhmmss' : 'seconds';
  return asSeconds < EVEN && asHhmmss > EVEN ? 'seconds' : undefined;
}

/**
 * The column of dates that go with the times. Numbers have one only if they are hhmmss, which the first rows cannot
 * tell: a fast log in seconds takes thousands of rows to reach a 60.
 */
export function findDateColumn(
  { columns: { time }, qualifiers, headings, units, firstRows }: Layout,
  forEachRow: (visit: (row: Row) => void) => void,
  roles: MarkRoles,
  chosenUnit?: TimeUnit,
): number | undefined {
  const { date } = qualifiers.columns;
  if (time === undefined || date === undefined) return undefined;
  const first = firstRows.find(({ cells }) => cells[time]);
  if (!first || !isNumber(first.cells[time])) return date;
  const { words } = parseHeading(headings[time], time);
  if (chosenUnit || timeUnitOf(units.time ?? '') || SECONDS_HEADING.test(words)) return undefined;
  if (`${words} ${units.time}`.includes('hhmmss')) return date;
  if (!isHhmmss(numberIn(first.cells[time], roles))) return undefined;

  const times: number[] = [];
  let dateChanges = false;
  forEachRow(({ cells }) => {
    if (cells[time]) times.push(numberIn(cells[time], roles));
    if (cells[date] && cells[date] !== first.cells[date]) dateChanges = true;
  });
  const reading = judge(times, first.cells[time], first.cells[date], dateChanges);
  if (reading) return reading === 'hhmmss' ? date : undefined;
  const doubt = `${placeOf(first, time, 'time')} is "${first.cells[time]}", which could be hhmmss or seconds of the day`;
  const advice = 'add "(hhmmss)" or "(s)" to its heading, or for seconds set the timeUnit option';
  throw needsOption('timeUnit', `${doubt}; ${advice}`, RangeError);
}
