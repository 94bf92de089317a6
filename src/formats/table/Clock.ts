import type { Quaternion, Vector3 } from 'three';
import { LARGEST, outOfRange, show, wrongType } from '../../input/check.js';
import type { WaypointFields } from '../../path/waypoint.js';
import { type Cells, isNumber } from './Cells.js';
import { TIME_UNITS, type TimeUnit, timeUnitOf } from './headings.js';

/** A waypoint while its row is being read. */
export type Draft = WaypointFields<Vector3, Quaternion>;

/** The Unix times, in seconds, that are told by their size: 1973 to 2286. */
const UNIX_START = 1e8;
const UNIX_END = 1e10;
/** Unix seconds are rounded to about 2e-7, which is too coarse for gaps shorter than this. */
const SHORTEST_UNIX_GAP = 5e-4;
const DATE_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:[.,](\d+))? ?(Z|[-+]\d\d:\d\d)?$/;
/** h:mm:ss, or m:ss with a fraction. A plain 1:30 could be either hours or minutes. */
const STOPWATCH = /^(?:(\d+):(?=\d\d:)|(?=.*[.,]))(\d+):([0-5]\d(?:[.,]\d+)?)$/;
/** A large number as a spreadsheet saves it, cut to six digits. */
const ROUNDED = /^\d(?:[.,]\d{1,5})?e\+?(?:09|[1-9]\d)$/i;

/** Seconds from a date or a stopwatch reading, or NaN. */
function parseClockText(text: string): number {
  const [, date, time, fraction = '0', zone = 'Z'] = DATE_TIME.exec(text) ?? [];
  if (date) return Date.parse(`${date}T${time}${zone}`) / 1000 + Number(`0.${fraction}`);
  const [, hours = '0', minutes, seconds = ''] = STOPWATCH.exec(text) ?? [];
  return Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds.replace(',', '.'));
}

/** How many of `value` make a second, if it is a Unix time in some small unit, or else 1. */
const rateBySize = (value: number): number =>
  [1e3, 1e6, 1e9].find((rate) => value >= UNIX_START * rate && value < UNIX_END * rate) ?? 1;

/** Reads a time column as seconds that strictly rise. */
export class Clock {
  private perSecond?: number;
  /** The first stamp, where stamps have more digits than a number holds. They are then counted from it. */
  private origin?: bigint;
  private lastText = '';
  private lastTime = Number.NEGATIVE_INFINITY;
  private shortestGap = Number.POSITIVE_INFINITY;

  /** `headerUnit` is whatever the table gives as the column's unit, and `chosenUnit` overrides it. */
  constructor(
    private readonly headerUnit = '',
    chosenUnit?: TimeUnit,
  ) {
    const unit = chosenUnit ?? timeUnitOf(headerUnit);
    this.perSecond = unit && TIME_UNITS[unit].perSecond;
  }

  /** Gives a waypoint the time of its row, if it has one. Returns false if that repeats the time before. */
  stamp(cells: Cells, waypoint: Draft): boolean {
    const text = cells.text('time');
    if (!text) return true;
    const time = isNumber(text) ? this.readNumber(cells) : parseClockText(text);
    const refuse = (expected: string): never => outOfRange(cells.place('time'), text, expected);
    if (Number.isNaN(time)) wrongType(cells.place('time'), text, 'a number, h:mm:ss or an ISO date and time');
    if (Math.abs(time) > LARGEST) refuse(`within ±${LARGEST} seconds`);
    if (time < this.lastTime) refuse(`after ${show(this.lastText)}: time runs backwards`);
    if (time === this.lastTime) {
      if (ROUNDED.test(text)) refuse('saved with all its digits: rounding made it repeat');
      return false;
    }
    this.shortestGap = Math.min(this.shortestGap, time - this.lastTime);
    this.lastText = text;
    this.lastTime = time;
    waypoint.time = time;
    return true;
  }

  /** Turns times that were counted from the first row back into Unix seconds, unless that would blur their gaps. */
  restoreEpoch(waypoints: Draft[]): void {
    if (this.origin === undefined || this.shortestGap < SHORTEST_UNIX_GAP) return;
    const epoch = Number(this.origin) / (this.perSecond ?? 1);
    // Past the Unix era, the rounding would be coarser still.
    if (epoch >= UNIX_END) return;
    for (const waypoint of waypoints) if (waypoint.time !== undefined) waypoint.time += epoch;
  }

  private readNumber(cells: Cells): number {
    const value = cells.number('time');
    if (!this.perSecond && !/^(?:|-|utc|unix|epoch|gps)$/.test(this.headerUnit)) {
      outOfRange(`the unit of ${cells.place('time')}`, this.headerUnit, 'a unit of time, unless timeUnit is set');
    }
    this.perSecond ??= rateBySize(value);
    if (!this.lastText && value > Number.MAX_SAFE_INTEGER) this.origin = cells.integer('time');
    return (this.origin === undefined ? value : Number(cells.integer('time') - this.origin)) / this.perSecond;
  }
}
