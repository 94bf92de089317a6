import { parseISO } from 'date-fns/parseISO';

/** The parts of an ISO 8601 date: the day, or only a month or a year; the time; the fraction of its second; the zone. */
const PARTS =
  /^(\d{4}[-\dW]*)(?:(?:T|,?\s+)(?:(\d\d:?\d\d:?\d\d)[.,](\d+)|([\d:.,]+)))?\s*(?:Z|UTC|([-+]\d\d(?::?\d\d)?)(?: [A-Z]{3,5}|\[.+\])?)?$/;
/** A month, a day or a part of the time that is written with one digit. */
const LONE_DIGIT = /(?<![\d.,]|W\d\d-)\d(?!\d)/g;

/**
 * Unix seconds from an ISO 8601 date, or NaN. It may have slashes, no leading zeros, and a zone's name after its offset.
 * A date with no zone is in UTC.
 */
export function parseIsoDate(text: string): number {
  const [, day, wholeSeconds, fraction = '0', time = wholeSeconds ?? '00', zone = 'Z'] =
    PARTS.exec(text.toUpperCase().replaceAll('/', '-').replace(LONE_DIGIT, '0$&')) ?? [];
  // A `Date` holds whole milliseconds, so the fraction of a second is added afterwards.
  return day ? parseISO(`${day}T${time}${zone}`).getTime() / 1000 + Number(`0.${fraction}`) : Number.NaN;
}
