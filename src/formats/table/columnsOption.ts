import { checkChoice, checkKeys, checkWhole, outOfRange } from '../../input/check.js';
import { allFields, type FieldColumns, GROUPS, type TableField } from './fields.js';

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

function readList(list: unknown[]): ColumnChoice {
  const sources: ColumnChoice['sources'] = [];
  list.forEach((entry, index) => {
    if (entry === null || entry === undefined || entry === '') return;
    if (list.indexOf(entry) < index) outOfRange(`columns[${index}]`, entry, 'a field that is not already listed');
    sources.push([checkChoice(entry, `columns[${index}]`, allFields()), index]);
  });
  return { sources, settled: allFields(), listed: list.length };
}

function readMap(map: object): ColumnChoice {
  checkKeys(map, 'columns', allFields());
  const entries = Object.entries(map).filter(([, source]) => source !== undefined) as [TableField, unknown][];
  const sources: ColumnChoice['sources'] = [];
  for (const [field, source] of entries) {
    if (source === null) continue;
    sources.push([field, typeof source === 'string' ? source : checkWhole(source, `columns.${field}`, 0, 1e6)]);
  }
  // Naming an x settles its whole group, so that one vector is never pieced together from two.
  const groupLedBy = (field: TableField): readonly TableField[] =>
    Object.values(GROUPS).find((group) => group[0] === field) ?? [field];
  return { sources, settled: entries.flatMap(([field]) => groupLedBy(field)), listed: 0 };
}

export const readColumnsOption = (columns: unknown = {}): ColumnChoice =>
  Array.isArray(columns) ? readList(columns) : readMap(columns as object);

const findHeading = (cells: string[], text: string): number =>
  cells.findIndex((cell) => cell.toLowerCase() === text.trim().toLowerCase());

/** Whether cells have a heading that the user asked for by its text. */
export const hasChosenHeading = (cells: string[], { sources }: ColumnChoice): boolean =>
  sources.some(([, source]) => typeof source === 'string' && findHeading(cells, source) >= 0);

/** The columns that the user asked for, or an error if the header lacks one. */
export function locateChoice({ sources, listed }: ColumnChoice, header: string[]): FieldColumns {
  const columns: FieldColumns = {};
  for (const [field, source] of sources) {
    const column = typeof source === 'string' ? findHeading(header, source) : source;
    if (column < 0) outOfRange(`columns.${field}`, source, `in the header (${header.join(', ') || 'none was found'})`);
    if (header.length && column >= header.length && !listed)
      outOfRange(`columns.${field}`, column, `below ${header.length}`);
    columns[field] = column;
  }
  return columns;
}
