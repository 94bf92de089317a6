import { LARGEST, outOfRange, wrongType } from '../../input/check.js';
import type { FieldColumns, TableField } from './fields.js';
import { isTwoFaced, type MarkRoles, respell } from './numbers.js';
import { placeOf, type Row } from './rows.js';

const LONG_NUMBER = /^\+?(\d+)(?:\.(\d*))?(?:e\+?(\d\d?))?$/i;

/** One row, read by field. Every error gives the line and the column. */
export class Cells {
  constructor(
    private readonly row: Row,
    private readonly columns: FieldColumns,
    private readonly roles: MarkRoles,
  ) {}

  /** Empty if the cell is, or if the table has no such column. */
  text(field: TableField): string {
    const column = this.columns[field];
    return column === undefined ? '' : (this.row.cells[column] ?? '');
  }

  hasAny(fields: readonly TableField[]): boolean {
    return fields.some((field) => this.text(field));
  }

  number(field: TableField): number {
    const text = this.text(field);
    const value = Number(respell(text, this.roles));
    if (Math.abs(value) <= LARGEST) return value;
    const place = this.place(field);
    if (!text) throw new TypeError(`${place} is missing`);
    if (isTwoFaced(text)) {
      throw new TypeError(
        `${place} is "${text}", which could have decimals or thousands; set the decimal option to "." or ","`,
      );
    }
    return Number.isNaN(value) ? wrongType(place, text, 'a number') : outOfRange(place, text, `within ±${LARGEST}`);
  }

  /** The whole part of a number with all its digits, of which `number` keeps about sixteen. */
  integer(field: TableField): bigint {
    const [, whole, fraction = '', exponent = 0] = LONG_NUMBER.exec(respell(this.text(field), this.roles) ?? '') ?? [];
    if (!whole) return BigInt(Math.trunc(this.number(field)));
    return BigInt(whole + fraction.padEnd(Number(exponent), '0').slice(0, Number(exponent)));
  }

  place(field: TableField): string {
    return placeOf(this.row, this.columns[field] ?? 0, field);
  }
}
