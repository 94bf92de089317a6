import { LARGEST, outOfRange, wrongType } from '../../input/check.js';
import { needsOption } from '../file/needsOption.js';
import type { TableField } from './headings.js';
import { scaleOfSuffix } from './units.js';

/** What stands between the whole part of a number and its fraction. */
export type DecimalMark = '.' | ',';

/** A column that holds no field, but changes what one means, and is honoured row by row. */
export type Qualifier = 'northSouth' | 'eastWest' | 'heightRef' | 'heightMode' | 'date' | 'fraction';
type Column = TableField | Qualifier;

/** What a point and a comma mean in numbers such as 1,234. Where a mark is missing, the table leaves it open. */
export type MarkRoles = Partial<Record<DecimalMark, 'decimal' | 'thousands'>>;

/** A row that is not blank. Its cells are trimmed, and `line`, counted from 1, is where it starts. */
export interface Row {
  cells: string[];
  line: number;
  /** If the row is a record of a JSON list, the key of each cell. `line` then counts the records. */
  keys?: string[];
}

/** Nearly every cell, which needs no further look where a point is decimal. */
const ORDINARY = /^-?\d+(?:\.\d+)?$/;
const PLAIN = /^[-+−]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
/** Captures the thousands separator, then the decimal mark if there is one. */
const GROUPED = /^[-+−]?[1-9]\d{0,2}([.,'’ \u00a0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+)?$/;
/** A number that can be read two ways: 1,234 is a little over one, or over a thousand. */
const AMBIGUOUS = /^[-+−]?[1-9]\d{0,2}[.,]\d{3}$/;
/** A number and its unit, as in `98.4 m` and `33.5°S`. */
const WITH_UNIT = /^([-+−]?[\d.,]*\d)(\s*[a-z°'][a-z°/ ]*)$/i;
const LONG_NUMBER = /^\+?(\d+)(?:\.(\d*))?(?:e\+?(\d\d?))?$/i;

const markIn = (cell: string): DecimalMark => (cell.includes(',') ? ',' : '.');
const otherMark = (mark: DecimalMark): DecimalMark => (mark === ',' ? '.' : ',');

/** Whether a cell is a number in any spelling that is read. Unlike `Number`, it refuses `''`, `0x10` and `Infinity`. */
export const isNumber = (cell: string): boolean => PLAIN.test(cell) || GROUPED.test(cell);

export const withoutUnit = (cell: string): string => WITH_UNIT.exec(cell)?.[1] ?? cell;

export const countLineBreaks = (cells: string[]): number => cells.join().split(/\r\n?|\n/).length - 1;

/** Where a row is, for an error message. */
export const placeOfRow = ({ line, keys }: Row): string => `${keys ? 'record' : 'line'} ${line}`;

/** Where a cell is, for an error message, with the line and the column counted from 1. */
export function placeOf({ cells, line, keys }: Row, column: number, field?: string): string {
  if (keys) return `record ${line}, ${keys[column] || field}`;
  return `line ${line + countLineBreaks(cells.slice(0, column))}, column ${column + 1}${field ? ` (${field})` : ''}`;
}

/**
 * Unless one is `chosen`, learns the decimal mark from the cells that can be read only one way, such as 0,5. Failing
 * those, a point is decimal. But spreadsheets write semicolons where a comma is decimal, so there a point is in doubt.
 */
export function learnRoles(cells: string[], semicolons: boolean, chosen?: DecimalMark): MarkRoles {
  if (chosen) return { [chosen]: 'decimal', [otherMark(chosen)]: 'thousands' };
  const roles: MarkRoles = {};
  for (const text of cells.filter((cell) => /[.,]/.test(cell) && !AMBIGUOUS.test(cell))) {
    const [, separator, decimal] = GROUPED.exec(text) ?? [];
    // Decimal wins, so that one mangled 3.105.069 is refused instead of making thousands of every other 1.250.
    if (separator === '.' || separator === ',') roles[separator] ??= 'thousands';
    if (decimal || PLAIN.test(text)) roles[markIn(decimal ?? text)] = 'decimal';
  }
  for (const mark of ['.', ','] as const) if (roles[mark] === 'thousands') roles[otherMark(mark)] ??= 'decimal';
  if (roles['.'] || roles[',']) return roles;
  if (!semicolons) return { '.': 'decimal' };
  return cells.some((cell) => AMBIGUOUS.test(cell) && markIn(cell) === '.') ? {} : { ',': 'decimal' };
}

/** A cell spelt as JavaScript spells numbers, or undefined if it is no number or `roles` leaves its value open. */
function respell(cell: string, roles: MarkRoles): string | undefined {
  if (roles['.'] === 'decimal' && ORDINARY.test(cell)) return cell;
  const text = cell[0] === '−' ? `-${cell.slice(1)}` : cell;
  const role = AMBIGUOUS.test(text) ? roles[markIn(text)] : PLAIN.test(text) ? 'decimal' : 'thousands';
  if (role === 'decimal') return text.includes(',') ? text.replace(',', '.') : text;
  const separator = role && GROUPED.exec(text)?.[1];
  if (!separator || roles[separator as DecimalMark] === 'decimal') return undefined;
  return text.replaceAll(separator, '').replace(',', '.');
}

/** The number in a cell, or NaN. */
export const numberIn = (cell: string, roles: MarkRoles): number => Number(respell(cell, roles));

/** One row, read by field. Every error gives the line and the column. */
export class Cells {
  constructor(
    readonly row: Row,
    private readonly columns: Partial<Record<Column, number>>,
    private readonly roles: MarkRoles,
    private readonly scales: Partial<Record<TableField, number>>,
  ) {}

  has(field: Column): boolean {
    return this.columns[field] !== undefined;
  }

  /** Empty if the cell is, or if the table has no such column. */
  text(field: Column): string {
    const column = this.columns[field];
    return column === undefined ? '' : (this.row.cells[column] ?? '');
  }

  /** A cell's number, converted to the waypoint field's unit. A time is left in the table's unit. */
  number(field: TableField): number {
    const text = this.text(field);
    const value = numberIn(text, this.roles);
    if (Math.abs(value) <= LARGEST) return value * (this.scales[field] ?? 1);
    const [, amount = text, unit = ''] = WITH_UNIT.exec(text) ?? [];
    const scale = unit && scaleOfSuffix(field, unit, this.has('latitude'));
    const measure = numberIn(amount, this.roles);
    // A negative scale is a hemisphere, which may repeat what a minus sign says.
    if (scale && Math.abs(measure) <= LARGEST) return scale * (scale < 0 ? Math.abs(measure) : measure);
    const place = this.place(field);
    if (!text) throw new TypeError(`${place} is missing`);
    const doubt =
      'which could have decimals or thousands; save it with no thousands separators, or set the decimal option';
    if (AMBIGUOUS.test(scale ? amount : text)) throw needsOption('decimal', `${place} is "${text}", ${doubt}`);
    return Number.isNaN(value) ? wrongType(place, text, 'a number') : outOfRange(place, text, `within ±${LARGEST}`);
  }

  /** The whole part of a number with all its digits, of which `number` keeps about sixteen. */
  integer(field: TableField): bigint {
    const [, whole, fraction = '', exponent = 0] = LONG_NUMBER.exec(respell(this.text(field), this.roles) ?? '') ?? [];
    if (!whole) return BigInt(Math.trunc(this.number(field)));
    return BigInt(whole + fraction.padEnd(Number(exponent), '0').slice(0, Number(exponent)));
  }

  place(field: Column): string {
    return placeOf(this.row, this.columns[field] ?? 0, field);
  }
}
