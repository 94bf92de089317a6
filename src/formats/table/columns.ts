import { checkChoice, checkKeys, checkWhole, outOfRange, show } from '../../input/check.js';
import { needsOption } from '../file/needsOption.js';
import { placeOfRow, type Row } from './Cells.js';
import { findDoubt } from './doubts.js';
import { allFields, type FieldColumns, GEOGRAPHIC, GROUPS, matchHeadings, type TableField } from './headings.js';
import { isComment, usualWidth } from './rows.js';

/**
 * Which column holds what. A list gives the field of each column in file order, with `null` or `''` for one to skip,
 * and nothing else is read. A map gives a field's header text, its index from 0, or `null` to leave it out, and the
 * fields that it does not mention are still found by their headers. A map that names `x`, `qx` or another first
 * component settles that whole vector.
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
export const BARE_LAYOUTS: Record<number, TableField[] | undefined> = {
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

/** Runs `read`, and gives any error the table's headings, from which a program can offer a choice of columns. */
export function withHeadings<T>(headings: string[], read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw Object.assign(error as Error, { headings });
  }
}

/** Refuses unclear columns. `remedy` is a change to the file, for someone who cannot set the `columns` option. */
export function refuseColumns(row: Row, problem: string, remedy: string): never {
  throw needsOption('columns', `${placeOfRow(row)}: ${problem}; ${remedy}, or choose with the columns option`);
}

function addBareColumns(columns: FieldColumns, rows: Row[], settled: TableField[]): void {
  // A spreadsheet's table need not start in its first column.
  const starts = rows.filter(({ cells }) => !isComment(cells)).map(({ cells }) => cells.findIndex(Boolean));
  const margin = starts.reduce((least, start) => Math.min(least, start));
  const count = usualWidth(rows) - margin;
  const fields = BARE_LAYOUTS[count];
  if (!fields)
    refuseColumns(rows[0], `a table with no header has 2, 3 or 8 columns, not ${count}`, 'add a header such as x,y,z');
  for (const [index, field] of fields.entries()) if (!settled.includes(field)) columns[field] = margin + index;
}

/** The fields to pass over. Where every row has a time, they were measured, and must not set the pace as well. */
function measuredFields(time: number | undefined, rows: Row[], fields: TableField[]): TableField[] {
  if (time === undefined || !rows.every(({ cells }) => isComment(cells) || cells[time])) return [];
  // In a log that measures speed, hold is an autopilot's flag.
  return fields.includes('speed') && !fields.includes('name') ? ['speed', 'duration', 'hold'] : ['speed', 'duration'];
}

function addNamedColumns(columns: FieldColumns, header: Row, rows: Row[], settled: TableField[]): void {
  const { cells } = header;
  const chosen = Object.values(columns);
  const describe = (column: number): string => `column ${column + 1} (${show(cells[column])})`;
  const matches = matchHeadings(cells, (columns.latitude ?? columns.longitude) !== undefined).filter(
    ({ field, column }) => !settled.includes(field) && !chosen.includes(column),
  );
  const time = columns.time ?? matches.find(({ field }) => field === 'time')?.column;
  const fields = matches.map(({ field }) => field);
  const skipped = [...measuredFields(time, rows, fields), ...(columns.x === undefined ? [] : GEOGRAPHIC)];
  for (const { field, column } of matches) {
    if (skipped.includes(field)) continue;
    const rival = columns[field];
    if (rival !== undefined)
      refuseColumns(header, `${describe(rival)} and ${describe(column)} could both be ${field}`, 'remove one of them');
    columns[field] = column;
  }
  const doubt = findDoubt(cells, rows, columns, settled);
  if (doubt) {
    const { column, field } = doubt;
    refuseColumns(header, `${describe(column)} may or may not be ${field}`, `rename it "${field}" or remove it`);
  }
}

/** What keeps the columns from giving whole waypoints, if anything does. */
function findGap(columns: FieldColumns): string | undefined {
  const has = (field: TableField): boolean => columns[field] !== undefined;
  if (GEOGRAPHIC.some(has) && GROUPS.position.some(has))
    return `names both ${GROUPS.position.find(has)} and ${GEOGRAPHIC.find(has)}`;
  if (!(has('latitude') && has('longitude')) && !(has('x') && (has('y') || has('z'))))
    return 'names no x with a y or z, and no latitude with a longitude';
  const frame = GROUPS.front.some(has) ? [...GROUPS.front, ...GROUPS.up] : GROUPS.up;
  const groups: (readonly TableField[])[] = [GROUPS.quaternion, frame, GROUPS.lookAt];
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
  const choseX = choice.settled.includes('x') || choice.settled.includes('latitude');
  if (header) addNamedColumns(columns, header, rows, choice.settled);
  else if (!choseX) addBareColumns(columns, rows, choice.settled);

  const gap = findGap(columns);
  if (!gap) return columns;
  if (!header || choseX) throw needsOption('columns', `the columns option ${gap}`);
  return refuseColumns(
    header,
    `${header.keys ? 'the record' : 'the header'} ${show(cells.join())} ${gap}`,
    'rename them',
  );
}
