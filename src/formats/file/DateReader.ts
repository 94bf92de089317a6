import { utc } from '@date-fns/utc';
import { parse } from 'date-fns/parse';
import { outOfRange, wrongType } from '../../input/check.js';
import { parseIsoDate } from './parseIsoDate.js';

/** A `Date` holds whole milliseconds, so the fraction of a second is taken off and added again. */
const FRACTION = /(?<=:\d\d:\d\d)[.,](\d+)/;
const EXPECTED = 'a number, h:mm:ss or a date such as 2024-05-01T12:00:00';

/** Every spelling but ISO 8601 that is tried, as date-fns writes them. */
function localFormats(): string[] {
  const dates = ['yyyy-M-d', 'yyyy/M/d', 'd.M.yyyy', 'd/M/yyyy', 'M/d/yyyy', 'd-M-yyyy', 'd MMM yyyy', 'd-MMM-yyyy'];
  const times = ['H:mm:ss', 'h:mm:ss a', 'H:mm', 'h:mm a'];
  return ['h:mm:ss a', 'h:mm a', ...dates.flatMap((date) => times.map((time) => `${date} ${time}`))];
}

/** Unix seconds, or NaN. */
const parseAs = (format: string, text: string): number => parse(text, format, 0, { in: utc }).getTime() / 1000;

/** Reads the dates of one table: in ISO 8601, or all in one local spelling. A date with no zone is in UTC. */
export class DateReader {
  /** The formats that fit every local date so far, each with what it made of the first. */
  #fitting: { format: string; start: number }[] | undefined;
  #start = 0;

  /** Unix seconds. `place` is asked only for an error. */
  read(given: string, place: () => string): number {
    const iso = given.length < 'yyyy-mm-dd'.length ? Number.NaN : parseIsoDate(given);
    return Number.isNaN(iso) ? this.#readLocal(given, place) : iso;
  }

  #readLocal(given: string, place: () => string): number {
    const fraction = Number(`0.${FRACTION.exec(given)?.[1] ?? 0}`);
    const text = given.replace(FRACTION, '').replace(/,?\s+/g, ' ').toUpperCase();
    if (!this.#fitting) {
      const all = localFormats().map((format) => ({ format, start: parseAs(format, text) }));
      this.#fitting = all.filter(({ start }) => !Number.isNaN(start));
      this.#start = this.#fitting[0]?.start;
    }
    const gaps = this.#fitting.map(({ format, start }) => parseAs(format, text) - start);
    this.#fitting = this.#fitting.filter((_, index) => !Number.isNaN(gaps[index]));
    const [gap, other = gap] = gaps.filter((value) => !Number.isNaN(value));
    if (gap === undefined) wrongType(place(), given, EXPECTED);
    // Only differences count, so it does not matter which of 01/02 is the month until the day changes.
    if (other !== gap) outOfRange(place(), given, 'written year first, as its day and month could be swapped');
    return this.#start + gap + fraction;
  }
}
