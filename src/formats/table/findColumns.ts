import { show } from '../../input/check.js';
import { type ColumnChoice, locateChoice } from './columnsOption.js';
import { isComment } from './comments.js';
import { type FieldColumns, GROUPS, type TableField } from './fields.js';
import { parseHeading } from './heading.js';
import { hintsAtAxis, matchHeadings } from './matchHeadings.js';
import { type Row, usualWidth } from './rows.js';

/** What a table without a header holds, by its number of columns. Eight is the TUM trajectory format. */
const BARE_LAYOUTS: Record<number, TableField[] | undefined> = {
  2: ['x', 'y'],
  3: ['x', 'y', 'z'],
  8: ['time', 'x', 'y', 'z', 'qx', 'qy', 'qz', 'qw'],
};

function refuse(problem: string): never {
  throw new TypeError(`${problem}; say what the columns hold with the columns option`);
}

function addBareColumns(columns: FieldColumns, rows: Row[], settled: TableField[]): void {
  // A spreadsheet's table need not start in its first column.
  const starts = rows.filter(({ cells }) => !isComment(cells)).map(({ cells }) => cells.findIndex(Boolean));
  const margin = starts.reduce((least, start) => Math.min(least, start));
  const count = usualWidth(rows) - margin;
  const fields =
    BARE_LAYOUTS[count] ?? refuse(`line ${rows[0].line}: a table with no header has 2, 3 or 8 columns, not ${count}`);
  fields.forEach((field, index) => {
    if (!settled.includes(field)) columns[field] = margin + index;
  });
}

function addNamedColumns(columns: FieldColumns, { cells, line }: Row, settled: TableField[]): void {
  const headings = cells.map(parseHeading);
  const chosen = Object.values(columns);
  const describe = (column: number): string => `column ${column + 1} (${show(cells[column])})`;
  for (const [field, column] of matchHeadings(headings)) {
    if (settled.includes(field) || chosen.includes(column)) continue;
    const rival = columns[field];
    if (rival !== undefined) refuse(`line ${line}: ${describe(rival)} and ${describe(column)} could both be ${field}`);
    columns[field] = column;
  }

  // A ground plan would flatten a third coordinate that goes by another name.
  const [missing, ...others] = GROUPS.position.filter((field) => columns[field] === undefined);
  if (!missing || others.length || settled.includes(missing)) return;
  const used = Object.values(columns);
  const axis = GROUPS.position.indexOf(missing);
  const hint = headings.findIndex((heading, column) => !used.includes(column) && hintsAtAxis(heading, axis));
  if (hint >= 0) refuse(`line ${line}: ${describe(hint)} may or may not be ${missing}`);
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
  const columns = locateChoice(choice, header?.cells ?? []);
  const choseX = choice.settled.includes('x');
  if (header) addNamedColumns(columns, header, choice.settled);
  else if (!choseX) addBareColumns(columns, rows, choice.settled);

  const gap = findGap(columns);
  if (!gap) return columns;
  if (!header || choseX) throw new TypeError(`the columns option ${gap}`);
  return refuse(`line ${header.line}: the header ${show(header.cells.join())} ${gap}`);
}
