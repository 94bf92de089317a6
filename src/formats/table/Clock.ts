import { LARGEST, outOfRange, show } from '../../input/check.js';
import { DateReader, isDay } from '../file/DateReader.js';
import { needsOption } from '../file/needsOption.js';
import type { Draft } from '../file/Route.js';
import { type Settled, settleRepeats, settleStamps } from '../file/settleStamps.js';
import { type Cells, isNumber } from './Cells.js';
import { DAY, TIME_UNITS, type TimeUnit, timeUnitOf } from './units.js';

/** The Unix times, in seconds, that are told by their size: 1973 to 2286. */
const UNIX_START = 1e8;
const UNIX_END = 1e10;
/** Unix seconds are rounded to about 2e-7, which is too coarse for gaps shorter than this. */
const SHORTEST_UNIX_GAP = 5e-4;
/** Rows that are all further apart than this many seconds, 11 days, were more likely stamped in a smaller unit. */
const LONGEST_LIKELY_GAP = 9e5;
/** The days that spreadsheets count for 1954 to 2119. */
const SERIAL_DATES = { from: 20_000, to: 80_000 };
const UNIT_ADVICE = 'put the unit in its heading, as in "time (ms)", or set the timeUnit option';
/** h:mm:ss, or m:ss with a fraction. A plain 1:30 could be either hours or minutes. */
const STOPWATCH = /^(?:(\d+):(?=\d\d:)|(?=.*[.,]))(\d+):([0-5]\d(?:[.,]\d+)?)$/;
/** A large number as a spreadsheet saves it, cut to six digits. */
const ROUNDED = /^\d(?:[.,]\d{1,5})?e\+?(?:09|[1-9]\d)$/i;

/** The share of a log's times that may step back. More than that means a wrong column or a wrong order. */
const MOST_SLIPS = 0.05;

/** Seconds from a stopwatch reading, or undefined. */
function parseStopwatch(text: string): number | undefined {
  const [, hours = '0', minutes, seconds] = STOPWATCH.exec(text) ?? [];
  return minutes ? Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds.replace(',', '.')) : undefined;
}

const isNearlyWhole = (value: number, slack: number): boolean => Math.abs(value - Math.round(value)) < slack;

/** Whether times look like a spreadsheet's dates: as days they fall on whole seconds, or as seconds they barely move. */
function mayBeSerialDates(times: number[]): boolean {
  const [first, last] = [times[0], times[times.length - 1]];
  if (!(first > SERIAL_DATES.from && last < SERIAL_DATES.to && last > first)) return false;
  if ((last - first) / (times.length - 1) < 9e-4) return true;
  return (
    times.every((time) => isNearlyWhole(time * DAY, 0.05)) && !times.every((time) => isNearlyWhole(time * 2e3, 1e-4))
  );
}

/** How many of `value` make a second, if it is a Unix time in some small unit, or else 1. */
const rateBySize = (value: number): number =>
  [1e3, 1e6, 1e9].find((rate) => value >= UNIX_START * rate && value < UNIX_END * rate) ?? 1;

/** The day in a date cell, with a spreadsheet's serial date and a logger's packed digits spelt out. */
function dayOf(cell: string): string {
  const date = isNumber(cell) ? cell.replace(/\s/g, '') : cell;
  const serial = /^\d{5}$/.test(date) && new Date(Date.UTC(1899, 11, 30 + Number(date))).toISOString();
  return (serial || date).replace(/[T\s]+\d\d?:.*/, '').replace(/^(\d\d(?:\d\d)?)(\d\d)(\d\d)(?:\.0+)?$/, '$1-$2-$3');
}

export const isDate = (cell: string): boolean => isDay(dayOf(cell));

/** A number in hhmmss as a time of day. */
const withColons = (hhmmss: number): string =>
  String(hhmmss).replace(/^\d+/, (digits) => digits.padStart(6, '0').replace(/\d\d\B/g, '$&:'));

/**
 * Decides what becomes of a time that runs backwards. In a `plan`, which was typed by hand, it is an error. In a GPS
 * `track` the row is kept without its time. A `log` is like a track, but may have only a few.
 */
type TableKind = 'plan' | 'log' | 'track';

/** Reads a time column as seconds that strictly rise. */
export class Clock {
  private perSecond?: number;
  /** Where the first number is, if nothing but its size has told its unit. */
  private guessedAt?: string;
  private readonly dates = new DateReader();
  /** The first stamp, where stamps have more digits than a number holds. They are then counted from it. */
  private origin?: bigint;
  /** A date holds until the next one. */
  private date = '';
  /** The seconds of the midnights that times of day have passed. */
  private days = 0;
  /** Throws for the first time that ran backwards. */
  private refuseSlip?: () => never;
  private lastText = '';
  private lastTime = Number.NEGATIVE_INFINITY;
  private shortestGap = Number.POSITIVE_INFINITY;

  /** `headerUnit` is whatever the table gives as the column's unit, and `chosenUnit` overrides it. */
  constructor(
    private readonly kind: TableKind,
    private readonly headerUnit = '',
    chosenUnit?: TimeUnit,
  ) {
    const unit = chosenUnit ?? timeUnitOf(headerUnit);
    this.perSecond = unit && TIME_UNITS[unit].perSecond;
  }

  /** The time of a row, if it has one. */
  read(cells: Cells): number | undefined {
    const text = cells.text('time');
    this.date = cells.text('date') || this.date;
    if (!text) return undefined;
    const fraction = Number(cells.text('fraction')) / 1000;
    if (!(fraction >= 0 && fraction < 1)) outOfRange(cells.place('fraction'), cells.text('fraction'), 'from 0 to 999');
    return this.readStamp(cells, text) + fraction;
  }

  private readStamp(cells: Cells, text: string): number {
    const place = (): string => cells.place(this.date && !isDate(this.date) ? 'date' : 'time');
    if (cells.has('date'))
      return this.dates.read(`${dayOf(this.date)} ${isNumber(text) ? withColons(cells.number('time')) : text}`, place);
    if (isNumber(text)) return this.readNumber(cells);
    const time = parseStopwatch(text) ?? this.dates.read(text, place);
    // A time of day that falls by 23 to 24 hours has passed midnight.
    const fall = this.lastTime - this.days - time;
    if (time < DAY && fall > DAY - 3600 && fall < DAY) this.days += DAY;
    return time + this.days;
  }

  /** Checks a row's time against that of the row before, and returns it. */
  advance(cells: Cells, time: number): number {
    const text = cells.text('time');
    const refuse = (expected: string): never => outOfRange(cells.place('time'), text, expected);
    if (Math.abs(time) > LARGEST) refuse(`within ±${LARGEST} seconds`);
    if (time < this.lastTime) {
      this.refuseSlip ??= refuse.bind(undefined, `after ${show(this.lastText)}: time runs backwards`);
      if (this.kind === 'plan') this.refuseSlip();
    }
    if (time > this.lastTime) this.shortestGap = Math.min(this.shortestGap, time - this.lastTime);
    else if (ROUNDED.test(text)) refuse('saved with all its digits: rounding made it repeat');
    this.lastText = text;
    this.lastTime = time;
    return time;
  }

  /** The waypoints of all the rows, with bad and repeated times settled, and what was lost by that. */
  finish(drafts: Draft[]): Settled {
    if (this.guessedAt) this.checkGuess(drafts);
    const settled = this.kind === 'track' || this.refuseSlip ? settleStamps(drafts) : settleRepeats(drafts);
    if (this.kind === 'log' && settled.badTimes > Math.max(1, MOST_SLIPS * drafts.length)) this.refuseSlip?.();
    this.restoreEpoch(settled.waypoints);
    return settled;
  }

  private checkGuess(drafts: Draft[]): void {
    const refuse = (doubt: string): never => {
      throw needsOption('timeUnit', `${this.guessedAt} could be ${doubt}; ${UNIT_ADVICE}`, RangeError);
    };
    if (this.shortestGap > LONGEST_LIKELY_GAP && this.shortestGap < Number.POSITIVE_INFINITY)
      refuse('in nanoseconds or another small unit, or else the rows are weeks apart');
    if (mayBeSerialDates(drafts.slice(0, 200).flatMap(({ time }) => time ?? [])))
      refuse(`in seconds, or a spreadsheet's date, whose unit is "day"`);
  }

  /** Turns times that were counted from the first row back into Unix seconds, unless that would blur their gaps. */
  private restoreEpoch(waypoints: Draft[]): void {
    if (this.origin === undefined || this.shortestGap < SHORTEST_UNIX_GAP) return;
    const epoch = Number(this.origin) / (this.perSecond ?? 1);
    // Past the Unix era, the rounding would be coarser still.
    if (epoch >= UNIX_END) return;
    for (const waypoint of waypoints) if (waypoint.time !== undefined) waypoint.time += epoch;
  }

  private readNumber(cells: Cells): number {
    const value = cells.number('time');
    if (!this.perSecond) {
      if (!/^(?:|-|utc|unix|epoch|gps)$/.test(this.headerUnit)) {
        const problem = `the unit of ${cells.place('time')} is ${show(this.headerUnit)}, which is no unit of time`;
        throw needsOption('timeUnit', `${problem}; ${UNIT_ADVICE}`, RangeError);
      }
      this.perSecond = rateBySize(value);
      this.guessedAt = cells.place('time');
    }
    if (!this.lastText && value > Number.MAX_SAFE_INTEGER) this.origin = cells.integer('time');
    return (this.origin === undefined ? value : Number(cells.integer('time') - this.origin)) / this.perSecond;
  }
}
