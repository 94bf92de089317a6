import { checkChoice, checkKeys, checkWhole, outOfRange, show } from '../../input/check.js';
import type { Row } from './Cells.js';
import {
  allFields,
  type FieldColumns,
  GROUPS,
  hintsAtAxis,
  matchHeadings,
  parseHeading,
  type TableField,
} from './headings.js';
import { isComment, usualWidth } from './rows.js';

/**
 * Which column holds what. A list gives the field of each column in file order, with `null` or `''` for one to skip,
 * and nothing else is read. A map gives a field's header text, its index from 0, or `null` to leave it out, and the
 * fields that it does not mention are still found by their headers.
 */
export type TableColumns = readonly (TableField | '' | null)[] | { [Field in TableField]?: string | number | null };

/** The `columns` option, checked and in one form. */
export interface ColumnChoice {
  /** The header text or index of each field that was asked for. */
  sources: [TableField, string | number][];
  /** The fields that are not to be looked for in the header. */
  settled: TableField[];
  /** How many columns a list has, the skipped ones included. */
  listed: number;
}

/** What a table without a header holds, by its number of columns. Eight is the TUM trajectory format. */
const BARE_LAYOUTS: Record<number, TableField[] | undefined> = {
  2: ['x', 'y'],
  3: ['x', 'y', 'z'],
  8: ['time', 'x', 'y', 'z', 'qx', 'qy', 'qz', 'qw'],
};

export function readColumnsOption(columns: TableColumns = {}): ColumnChoice {
  const sources: ColumnChoice['sources'] = [];
  if (Array.isArray(columns)) {
    for (const [index, entry] of columns.entries()) {
      if (entry == null || entry === '') continue;
      if (columns.indexOf(entry) < index) outOfRange(`columns[${index}]`, entry, 'a field that is not already listed');
      sources.push([checkChoice(entry, `columns[${index}]`, allFields()), index]);
    }
    return { sources, settled: allFields(), listed: columns.length };
  }
  checkKeys(columns, 'columns', allFields());
  const settled: TableField[] = [];
  for (const [field, source] of Object.entries(columns) as [TableField, unknown][]) {
    // Naming an x settles its whole group, so that one vector is never pieced together from two.
    if (source !== undefined) settled.push(...(Object.values(GROUPS).find(([first]) => first === field) ?? [field]));
    if (typeof source === 'string') sources.push([field, source]);
    else if (source != null) sources.push([field, checkWhole(source, `columns.${field}`, 0, 1e6)]);
  }
  return { sources, settled, listed: 0 };
}

/** The column with a heading that the user asked for by its text, or −1. */
export const findHeading = (cells: string[], text: string): number =>
  cells.findIndex((cell) => cell.toLowerCase() === text.trim().toLowerCase());

function refuse(line: number, problem: string): never {
  throw new TypeError(`line ${line}: ${problem}; say what the columns hold with the columns option`);
}

function addBareColumns(columns: FieldColumns, rows: Row[], settled: TableField[]): void {
  // A spreadsheet's table need not start in its first column.
  const starts = rows.filter(({ cells }) => !isComment(cells)).map(({ cells }) => cells.findIndex(Boolean));
  const margin = starts.reduce((least, start) => Math.min(least, start));
  const count = usualWidth(rows) - margin;
  const fields = BARE_LAYOUTS[count];
  if (!fields) refuse(rows[0].line, `a table with no header has 2, 3 or 8 columns, not ${count}`);
  for (const [index, field] of fields.entries()) if (!settled.includes(field)) columns[field] = margin + index;
}

function addNamedColumns(columns: FieldColumns, { cells, line }: Row, settled: TableField[]): void {
  const chosen = Object.values(columns);
  const describe = (column: number): string => `column ${column + 1} (${show(cells[column])})`;
  for (const { field, column } of matchHeadings(cells)) {
    if (settled.includes(field) || chosen.includes(column)) continue;
    const rival = columns[field];
    if (rival !== undefined) refuse(line, `${describe(rival)} and ${describe(column)} could both be ${field}`);
    columns[field] = column;
  }

  // A ground plan would flatten a third coordinate that goes by another name.
  const [missing, ...others] = GROUPS.position.filter((field) => columns[field] === undefined);
  if (!missing || others.length || settled.includes(missing)) return;
  const unused = cells.map(parseHeading).filter(({ column }) => !Object.values(columns).includes(column));
  const hint = unused.find((heading) => hintsAtAxis(heading, GROUPS.position.indexOf(missing)));
  if (hint) refuse(line, `${describe(hint.column)} may or may not be ${missing}`);
}

/** What keeps the columns from giving whole waypoints, if anything does. */
function findGap(columns: FieldColumns): string | undefined {
  const has = (field: TableField): boolean => columns[field] !== undefined;
  if (!has('x') || !(has('y') || has('z'))) return 'names no x with a y or z';
  const groups: (readonly TableField[])[] = [GROUPS.quaternion, [...GROUPS.front, ...GROUPS.up], GROUPS.lookAt];
  const partial = groups.find((group) => group.some(has) && !group.every(has));
  return partial && `names ${partial.find(has)} but no ${partial.find((field) => !has(field))}`;
}

/** The column of each field: as the user chose, then by the header, or without one by the number of columns. */
export function findColumns(header: Row | undefined, rows: Row[], choice: ColumnChoice): FieldColumns {
  const columns: FieldColumns = {};
  const cells = header?.cells ?? [];
  for (const [field, source] of choice.sources) {
    const column = typeof source === 'string' ? findHeading(cells, source) : source;
    if (column < 0) outOfRange(`columns.${field}`, source, `in the header (${cells.join(', ') || 'none was found'})`);
    if (header && column >= cells.length && !choice.listed)
      outOfRange(`columns.${field}`, column, `below ${cells.length}`);
    columns[field] = column;
  }
  const choseX = choice.settled.includes('x');
  if (header) addNamedColumns(columns, header, choice.settled);
  else if (!choseX) addBareColumns(columns, rows, choice.settled);

  const gap = findGap(columns);
  if (!gap) return columns;
  if (!header || choseX) throw new TypeError(`the columns option ${gap}`);
  return refuse(header.line, `the header ${show(cells.join())} ${gap}`);
}
