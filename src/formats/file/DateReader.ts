import { utc } from '@date-fns/utc';
import { parse } from 'date-fns/parse';
import { outOfRange, wrongType } from '../../input/check.js';
import { parseIsoDate } from './parseIsoDate.js';

/** The day, which may be missing; the hours, minutes and seconds; AM or PM; and the zone. */
const PARTS = /^(?:(.{1,30}?)(?:T|,?\s+))??([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?\s*([AP]M)?(.*)$/i;
/** Every spelling of a day but ISO 8601 that is tried, as date-fns writes them. */
const LOCAL_DAYS = [
  'yyyy-M-d',
  'yyyy/M/d',
  'd.M.yyyy',
  'd/M/yyyy',
  'M/d/yyyy',
  'd-M-yyyy',
  'd MMM yyyy',
  'd-MMM-yyyy',
  'MMMM d yyyy',
  'yyyy:M:d',
];
const EXPECTED = 'a number, h:mm:ss or a date such as 2024-05-01T12:00:00';

/** Unix seconds, or NaN. */
const parseAs = (format: string, text: string): number => parse(text, format, 0, { in: utc }).getTime() / 1000;

/** Reads the dates of one table: in ISO 8601, or all in one local spelling. A date with no zone is in UTC. */
export class DateReader {
  /** The formats that fit every local day so far, each with what it made of the first. */
  #fitting: { format: string; start: number }[] | undefined;
  #start = 0;
  /** A day is parsed once, however many rows are in it. */
  #last = { day: '', zone: '', midnight: 0 };

  /** Unix seconds. `place` is asked only for an error. */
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
    const text = day.replace(/,?\s+/g, ' ');
    if (!this.#fitting) {
      const all = LOCAL_DAYS.map((format) => ({ format, start: parseAs(format, text) }));
      this.#fitting = all.filter(({ start }) => !Number.isNaN(start));
      this.#start = this.#fitting[0]?.start;
    }
    const gaps = this.#fitting.map(({ format, start }) => parseAs(format, text) - start);
    this.#fitting = this.#fitting.filter((_, index) => !Number.isNaN(gaps[index]));
    const [gap, other = gap] = gaps.filter((value) => !Number.isNaN(value));
    // Only differences count, so it does not matter which of 01/02 is the month until the day changes.
    if (other !== gap) outOfRange(place(), given, 'written year first, as its day and month could be swapped');
    return this.#start + gap;
  }
}
