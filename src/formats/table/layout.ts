import type { ColumnChoice } from './columnsOption.js';
import { isData } from './comments.js';
import type { FieldColumns, TableField } from './fields.js';
import { findColumns } from './findColumns.js';
import { findHeader } from './header.js';
import { parseHeading } from './heading.js';
import { type Delimiter, type Row, usualWidth, widthOf } from './rows.js';
import { isRule, unitsIn } from './unitsRow.js';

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

function refuseEmpty(): never {
  throw new RangeError('the table has no rows of numbers');
}

/** Learns the layout from the rows of a sample. */
export function findLayout(rows: Row[], delimiter: Delimiter, choice: ColumnChoice): Layout {
  const { header, below } = findHeader(rows, delimiter, choice);
  const readUnits = (row: Row): string[] | undefined => unitsIn(row, header, delimiter);
  // Until the columns are known, the first may be one of names.
  const start = below.findIndex((row) => isData(row.cells, 0) && !readUnits(row) && !isRule(row));
  if (start < 0) refuseEmpty();
  const columns = findColumns(header, below.slice(start), choice);
  const firstRows = below.slice(start).filter(({ cells }) => isData(cells, columns.name));
  if (!firstRows.length) refuseEmpty();

  const unitsRows = below.slice(0, start).map(readUnits);
  const unitOf = (column: number): string =>
    parseHeading(header?.cells[column] ?? '').unit || (unitsRows.map((units) => units?.[column]).find(Boolean) ?? '');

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
