import { needsOption } from '../file/needsOption.js';
import { isNumber, placeOf, type Row } from './Cells.js';
import { parseHeading } from './headings.js';
import type { Layout } from './layout.js';
import { isHhmmss } from './qualifiers.js';
import { DAY, type TimeUnit, timeUnitOf } from './units.js';

const SECONDS_HEADING = /\b(?:secs?|seconds?|sod)\b/;
/** A log in hhmmss may have this share of damaged times, which are then refused and not taken for a sign of seconds. */
const MOST_DAMAGED = 0.1;
/** The roughness that shows a skip from 59 to 00. One skip adds 3.2 to rows 10 s apart, and 7.4 to rows 1 s apart. */
const CLEAR_SKIP = 3;
/** Less roughness than this is rounding. */
const EVEN = 1e-6;

const toNumber = (cell: string): number => Number(cell.replace(',', '.'));
const minuteOf = (value: number): number => Math.floor(value / 100);
const unpack = (value: number): number =>
  3600 * Math.floor(value / 10_000) + 60 * (minuteOf(value) % 100) + (value % 100);

/** How unevenly times rise: the sum of the logarithms of the ratios between neighbouring steps. */
function roughnessOf(times: number[]): number {
  const steps = times.slice(1).map((time, i) => time - times[i]);
  const rises = steps.filter((step) => step > 0);
  return rises.slice(1).reduce((sum, rise, i) => sum + Math.abs(Math.log(rise / rises[i])), 0);
}

/** What a whole column of numbers shows itself to be, if anything. */
function judge(cells: string[], dateChanges: boolean): 'hhmmss' | 'seconds' | undefined {
  const values = cells.map(toNumber).filter(isHhmmss);
  const invalid = cells.length - values.length;
  const [asSeconds, asHhmmss] = [roughnessOf(values), roughnessOf(values.map(unpack))];
  if (invalid <= MOST_DAMAGED * cells.length && asSeconds > asHhmmss + CLEAR_SKIP) return 'hhmmss';
  if (invalid > 0) return 'seconds';
  // Seconds of the day are not padded with zeros, and end at midnight.
  if (cells[0].startsWith('0') || values.some((value) => value > DAY)) return 'hhmmss';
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
  chosenUnit?: TimeUnit,
): number | undefined {
  const { date } = qualifiers.columns;
  if (time === undefined || date === undefined) return undefined;
  const first = firstRows.find(({ cells }) => cells[time]);
  if (!first || !isNumber(first.cells[time])) return date;
  const { words } = parseHeading(headings[time], time);
  if (chosenUnit || timeUnitOf(units.time ?? '') || SECONDS_HEADING.test(words)) return undefined;
  if (`${words} ${units.time}`.includes('hhmmss')) return date;

  const times: string[] = [];
  let dateChanges = false;
  forEachRow(({ cells }) => {
    if (cells[time]) times.push(cells[time]);
    if (cells[date] && cells[date] !== first.cells[date]) dateChanges = true;
  });
  const reading = judge(times, dateChanges);
  if (reading) return reading === 'hhmmss' ? date : undefined;
  const doubt = `${placeOf(first, time, 'time')} is "${times[0]}", which could be hhmmss or seconds of the day`;
  const advice = 'add "(hhmmss)" or "(s)" to its heading, or for seconds set the timeUnit option';
  throw needsOption('timeUnit', `${doubt}; ${advice}`, RangeError);
}
