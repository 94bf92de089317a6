import type { ColumnChoice } from './columnsOption.js';
import { isData } from './comments.js';
import type { FieldColumns, TableField } from './fields.js';
import { findColumns } from './findColumns.js';
import { findHeader } from './header.js';
import { parseHeading } from './heading.js';
import { isNumber } from './numbers.js';
import { type Delimiter, type Row, usualWidth, widthOf } from './rows.js';
import { bareUnit, isLengthUnit } from './units.js';

/** What the start of a table says about the rest. */
export interface Layout {
  delimiter: Delimiter;
  columns: FieldColumns;
  /** Empty if the table has no header. */
  header: string[];
  /** What the table gives as the unit of each field, in lower case. */
  units: Partial<Record<TableField, string>>;
  /** The number of columns. */
  width: number;
  /** The data rows of the sample: at least one. */
  firstRows: Row[];
  /** Whether the quaternion was inferred from the number of columns alone, so that its length has to confirm it. */
  assumesQuaternion: boolean;
}

const isRule = ({ cells }: Row): boolean => cells.every((cell) => /^(?::?[-=]{3,}:?)?$/.test(cell));

/** Dashes alone make no units row: they may as well stand for coordinates that are missing. */
const isUnitsRow = ({ cells }: Row): boolean =>
  cells.filter((cell) => isLengthUnit(bareUnit(cell)) || /^\[.*\]$/.test(cell)).length >= 2 &&
  !cells.map(bareUnit).some(isNumber);

function refuseEmpty(): never {
  throw new RangeError('the table has no rows of numbers');
}

/** Learns the layout from the rows of a sample. */
export function findLayout(rows: Row[], delimiter: Delimiter, choice: ColumnChoice): Layout {
  const { header, below } = findHeader(rows, delimiter, choice);
  // Until the columns are known, the first may be one of names.
  const start = below.findIndex((row) => isData(row.cells, 0) && !isUnitsRow(row) && !isRule(row));
  if (start < 0) refuseEmpty();
  const columns = findColumns(header, below.slice(start), choice);
  const firstRows = below.slice(start).filter(({ cells }) => isData(cells, columns.name));
  if (!firstRows.length) refuseEmpty();

  const unitsRow = below.slice(0, start).find(isUnitsRow);
  const unitOf = (column: number): string =>
    parseHeading(header?.cells[column] ?? '').unit || bareUnit(unitsRow?.cells[column] ?? '');

  const tableWidth = header ? widthOf(header.cells) : usualWidth(firstRows);
  return {
    delimiter,
    columns,
    header: header?.cells ?? [],
    units: Object.fromEntries(Object.entries(columns).map(([field, column]) => [field, unitOf(column)])),
    width: Math.max(tableWidth, choice.listed, ...Object.values(columns).map((column) => column + 1)),
    firstRows,
    assumesQuaternion: !header && !choice.settled.includes('qx'),
  };
}
