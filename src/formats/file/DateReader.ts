import { utc } from '@date-fns/utc';
import { parse } from 'date-fns/parse';
import { outOfRange, wrongType } from '../../input/check.js';
import { parseIsoDate } from './parseIsoDate.js';

/** The day, which may be missing; the hours, minutes and seconds; AM or PM; and the zone. */
const PARTS =
  /^(?:(.{1,30}?)(?:T|,?\s+))??([01]?\d|2[0-3]):([0-5]?\d)(?::([0-5]?\d(?:[.,]\d+)?))?\s*([AP]\.?M\.?)?(?![\d:.,])(.*)$/i;
/** Every spelling of a day but ISO 8601 that is tried, as date-fns writes them. Of those that fit, the first wins. */
const LOCAL_DAYS = [
  'yyyy-M-d',
  'd.M.yyyy',
  'd/M/yyyy',
  'M/d/yyyy',
  'yyyy/M/d',
  'd-M-yyyy',
  'd MMMM yyyy',
  'dMMMyyyy',
  'd-MMM-yyyy',
  'MMMM d yyyy',
  'yyyy:M:d',
];
const EXPECTED = 'a number, h:mm:ss or a date such as 2024-05-01T12:00:00';

/** A year of two digits is the one within 50 years of this: 1970 to 2069. */
const MIDDLE_YEAR = '2020-01-01T00:00Z';

/** Unix seconds, or NaN. */
function parseAs(format: string, day: string): number {
  const fitted = /\d{4}/.test(day) ? format : format.replace('yyyy', 'yy');
  return parse(day.replace(/,?\s+/g, ' '), fitted, MIDDLE_YEAR, { in: utc }).getTime() / 1000;
}

/** Whether a text is a day in any spelling that is read. */
export const isDay = (day: string): boolean => LOCAL_DAYS.some((format) => !Number.isNaN(parseAs(format, day)));

/** Reads the dates of one table: in ISO 8601, or all in one local spelling. A date with no zone is in UTC. */
export class DateReader {
  /** The formats that fit every local day so far, each with what it made of the first. */
  #fitting: { format: string; start: number }[] | undefined;
  #start = 0;
  /** A day is parsed once, however many rows are in it. */
  #last = { day: '', zone: '', midnight: 0 };

  /** Unix seconds. `place` says where the cell is, and is called only for an error message. */
  read(given: string, place: () => string): number {
    const [, day = '', hours, minutes, seconds = '0', half, zone] = PARTS.exec(given) ?? [];
    let time = Number.NaN;
    if (!hours) time = given.length < 'yyyy-mm-dd'.length ? time : parseIsoDate(given);
    else if (half ? Number(hours) <= 12 : day) {
      if (day !== this.#last.day || zone !== this.#last.zone)
        this.#last = { day, zone, midnight: this.#readDay(day, zone, given, place) };
      const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
      time = this.#last.midnight + 3600 * hour + 60 * Number(minutes) + Number(seconds.replace(',', '.'));
    }
    return Number.isNaN(time) ? wrongType(place(), given, EXPECTED) : time;
  }

  /** The start of a day in Unix seconds, or NaN. */
  #readDay(day: string, zone: string, given: string, place: () => string): number {
    const iso = parseIsoDate(`${day}T00:00${zone}`);
    if (!Number.isNaN(iso) || zone) return iso;
    if (!this.#fitting) {
      const all = LOCAL_DAYS.map((format) => ({ format, start: parseAs(format, day) }));
      this.#fitting = all.filter(({ start }) => !Number.isNaN(start));
      this.#start = this.#fitting[0]?.start;
    }
    const gaps = this.#fitting.map(({ format, start }) => parseAs(format, day) - start);
    this.#fitting = this.#fitting.filter((_, index) => !Number.isNaN(gaps[index]));
    const [gap, ...others] = gaps.filter((value) => !Number.isNaN(value));
    // Only differences count, so it does not matter which of 01/02 is the month until the day changes.
    if (others.some((other) => other !== gap))
      outOfRange(place(), given, 'written year first, as its day and month could be swapped');
    return this.#start + gap;
  }
}
