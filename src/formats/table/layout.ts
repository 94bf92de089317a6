import { show } from '../../input/check.js';
import { isNumber, type Row } from './Cells.js';
import { type ColumnChoice, findColumns, refuseColumns, withHeadings } from './columns.js';
import { findHeader } from './header.js';
import { type FieldColumns, parseHeading, type TableField } from './headings.js';
import { findQualifiers, type Qualifiers } from './qualifiers.js';
import { COMMENT_MARK, type Delimiter, isComment, isData, usualWidth, widthOf } from './rows.js';
import { bareUnit, isAngleUnit, isLengthUnit, isUnit, scaleOf, timeUnitOf } from './units.js';

/** What the start of a table says about the rest. */
export interface Layout {
  columns: FieldColumns;
  qualifiers: Qualifiers;
  /** Empty if the table has no header. */
  header: string[];
  /** What to call each column: its header, or else its number. */
  headings: string[];
  /** The factor that converts each field's numbers to the waypoint field's unit. */
  scales: Partial<Record<TableField, number>>;
  /** What the table gives as the unit of each field, in lower case. */
  units: Partial<Record<TableField, string>>;
  /** The number of columns. */
  width: number;
  /** The data rows at the start of the table, from which all this was learnt. There is at least one. */
  firstRows: Row[];
  /** Whether the quaternion was inferred from the number of columns alone, so that its length has to confirm it. */
  assumesQuaternion: boolean;
}

/** A cell of a rule, as in Markdown, or of a units row where the column has no unit. */
const DASHES = /^:?[-–—=]+:?$/;
/** Long dashes need no header above them to be told from missing coordinates. */
const LONG_RULE = /^(?::?[-=]{3,}:?)?$/;

/** A rate such as `m/s²` is known by its first part, and brackets may hold any unit. */
const isUnitCell = (cell: string): boolean =>
  !cell || DASHES.test(cell) || /^\[.*\]$/.test(cell) || isUnit(bareUnit(cell).split('/')[0]);

/**
 * The unit that a row above the waypoints gives each column, `''` for none, or undefined if it is no units row.
 * Dashes beside a name or a number, or with no header above them, are missing coordinates, and are left to be reported.
 */
function unitsIn(row: Row, header: Row | undefined, delimiter: Delimiter): string[] | undefined {
  const comment = isComment(row.cells);
  const cells = comment ? [row.cells[0].replace(COMMENT_MARK, ''), ...row.cells.slice(1)] : row.cells;
  // Between spaces, the mark may have been a cell of its own.
  if (comment && delimiter === ' ' && !cells[0]) cells.shift();
  const units = cells.map((cell) => (DASHES.test(cell) ? '' : bareUnit(cell)));
  const known = cells.filter(isUnitCell).length;
  // Two lengths or angles vouch for units that are not known.
  const isVouched = units.filter((unit) => isLengthUnit(unit) || isAngleUnit(unit)).length >= 2;
  // A comment may be prose, such as `x and y in m`, so it has to line up with the header, and words be mostly units.
  const isProse = known <= cells.length / 2 && (delimiter === ' ' || !isVouched);
  const width = widthOf(header?.cells ?? []);
  if (comment && (isProse || widthOf(cells) > width || cells.length < width)) return undefined;
  const isUnitsRow = isVouched || (header && known === cells.length);
  return isUnitsRow && !units.some(isNumber) ? units : undefined;
}

/**
 * Refuses eight bare columns whose quaternion may have w first. The TUM trajectory format has it last, but the EuRoC and
 * VINS formats have it first, and write nanoseconds between commas. A recording is also far more likely to start
 * unturned than with the exact half turn that 1, 0, 0, 0 is in TUM.
 */
function checkQuaternionOrder({ columns, firstRows: [row] }: Layout, delimiter: Delimiter): void {
  const { time = 0, qx } = columns;
  if (qx === undefined) return;
  if (!(delimiter === ',' && /^\d{18,}$/.test(row.cells[time])) && Number(row.cells[qx]) !== 1) return;
  const remedy = 'add a header, such as t,x,y,z,qw,qx,qy,qz';
  refuseColumns(row, 'with no header, the w of the quaternion could come first or last', remedy);
}

/** The layout of rows that hold data or comments. `givenUnit` is a column's unit where its heading has none. */
export function layOut(
  header: Row | undefined,
  rows: Row[],
  choice: ColumnChoice,
  givenUnit: (column: number, field: TableField) => string = () => '',
): Layout {
  const tableWidth = header ? widthOf(header.cells) : usualWidth(rows);
  const headings = Array.from({ length: tableWidth }, (_, column) => header?.cells[column] || `column ${column + 1}`);
  return withHeadings(headings, () => {
    const columns = findColumns(header, rows, choice);
    const firstRows = rows.filter(({ cells, keys }) => keys || isData(cells, columns.name));
    // A `columns` option that is a list skips every other column, so none of them can be a qualifier.
    const offered = choice.listed ? [] : headings.map((_, column) => header?.cells[column] ?? '');
    const qualifiers = findQualifiers(offered, firstRows, columns);
    const [units, scales]: [Layout['units'], Layout['scales']] = [{}, {}];
    for (const [field, column] of Object.entries(columns) as [TableField, number][]) {
      const unit =
        parseHeading(header?.cells[column] ?? '', column).unit ||
        givenUnit(column, field) ||
        qualifiers.units.get(column) ||
        '';
      units[field] = unit;
      const scale =
        scaleOf(field, unit, columns.latitude !== undefined) ??
        refuseColumns(header ?? rows[0], `${show(unit)} is no known unit of ${field}`, 'convert or remove that column');
      // A negative scale is a hemisphere, which minus signs all the way down only repeat.
      scales[field] = scale < 0 && firstRows.every(({ cells }) => /^[-−]/.test(cells[column])) ? -scale : scale;
    }
    return {
      columns,
      qualifiers,
      header: header?.cells ?? [],
      headings,
      scales,
      units,
      width: Math.max(tableWidth, choice.listed, ...Object.values(columns).map((column) => column + 1)),
      firstRows,
      assumesQuaternion: !header && !choice.settled.includes('qx'),
    };
  });
}

/** Learns the layout from the start of a table. */
export function findLayout(sample: string, delimiter: Delimiter, choice: ColumnChoice): Layout {
  const { header, above, below } = findHeader(sample, delimiter, choice);
  const unitsRows = below.map((row) => unitsIn(row, header, delimiter));
  // Until the columns are known, the first may be one of names.
  const start = below.findIndex(
    ({ cells }, i) => isData(cells, 0) && !unitsRows[i] && !cells.every((cell) => LONG_RULE.test(cell)),
  );
  // Avionics write the units above the header. A title there does not line up with it.
  const unitsAbove =
    above?.cells.length === header?.cells.length ? above && unitsIn(above, header, delimiter) : undefined;
  const givenUnit = (column: number, field: TableField): string => {
    const given = unitsRows.slice(0, start).find((units) => units?.[column])?.[column];
    // A row above may only be a title or some settings, so it needs two units, and each has to suit its field.
    const offered = unitsAbove && unitsAbove.filter(Boolean).length > 1 ? (unitsAbove[column] ?? '') : '';
    return given ?? ((field === 'time' ? timeUnitOf(offered) : scaleOf(field, offered, true)) ? offered : '');
  };
  const layout = start < 0 ? undefined : layOut(header, below.slice(start), choice, givenUnit);
  if (!layout?.firstRows.length) throw new RangeError('there are no rows of numbers');
  // A bag of ROS messages, printed as a table, stamps them in nanoseconds from any start.
  if (layout.header.some((cell) => cell.startsWith('field.')) && /^%time,/m.test(sample)) layout.units.time ||= 'ns';
  if (layout.assumesQuaternion) withHeadings(layout.headings, () => checkQuaternionOrder(layout, delimiter));
  return layout;
}
