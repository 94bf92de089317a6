import { isNumber, type Row } from './Cells.js';
import { type FieldColumns, GROUPS, type Heading, hintsAtAxis, parseHeading, type TableField } from './headings.js';
import { isComment } from './rows.js';
import { LENGTH_UNIT } from './units.js';

/** A column that no heading rule reads, but that may hold a field which the waypoints would be wrong without. */
interface Doubt {
  column: number;
  field: TableField;
}

/** Headings of numbers that are plainly no coordinate. */
const NO_COORDINATE =
  /^(?:|i|n|no|nr|ms|day|month|year|w tr .*|q ?\d|[vaw] ?[xyz]?)$|\b(?:id|idx|index|number|frame|step|lap|width|radius|distance|speed|velocity|duration|time|date|yaw|pitch|roll|heading|bearing|course|angle|theta|psi|curvature|accuracy|name|label)\b/;
const TIME_WORD = /time(?:stamp)?\b|\b(?:date|utc|clock|epoch)\b/;
const CLOCK_UNIT = /^(?:[mnuµμ]?s|[mnu]?secs?|seconds)$/;

/** Whether cells change as a clock does. One that is set back now and then is still a clock. */
function runsOn(cells: string[]): boolean {
  if (!cells.every(isNumber)) return cells.every((cell) => /\d[-:./]\d/.test(cell)) && new Set(cells).size > 1;
  const values = cells.map((cell) => Number(cell.replace(',', '.')));
  const steps = values.slice(1).map((value, index) => value - values[index]);
  return steps.filter((step) => step > 0).length > 4 * steps.filter((step) => step < 0).length;
}

/** The coordinate that a table lacks, if it has just two. */
function missingCoordinate(columns: FieldColumns): TableField | undefined {
  const wanted = columns.latitude === undefined ? GROUPS.position : (['height'] as const);
  const missing = wanted.filter((field) => columns[field] === undefined);
  return missing.length === 1 ? missing[0] : undefined;
}

/** The first doubt about the columns that are not read. `settled` are the fields that the `columns` option decides. */
export function findDoubt(
  header: string[],
  rows: Row[],
  columns: FieldColumns,
  settled: TableField[],
): Doubt | undefined {
  const read = Object.values(columns);
  const unread = header.map(parseHeading).filter(({ column }) => !read.includes(column));
  const cellsOf = ({ column }: Heading): string[] =>
    rows.flatMap(({ cells }) => (isComment(cells) ? [] : cells[column] || []));

  if (columns.time === undefined && !settled.includes('time')) {
    const clock = unread.find((it) => (TIME_WORD.test(it.words) || CLOCK_UNIT.test(it.unit)) && runsOn(cellsOf(it)));
    if (clock) return { column: clock.column, field: 'time' };
  }

  // A ground plan would flatten a third coordinate that goes by another name.
  const field = missingCoordinate(columns);
  if (!field || settled.includes(field)) return undefined;
  const unknown = unread.filter(
    (it) => !NO_COORDINATE.test(it.words) && (!it.unit || LENGTH_UNIT.test(it.unit)) && cellsOf(it).some(isNumber),
  );
  const { x = -1, y = -1, z = -1, latitude = -1, longitude = -1 } = columns;
  const next = Math.max(x, y, z, latitude, longitude) + 1;
  const hint =
    unread.find((heading) => field !== 'height' && hintsAtAxis(heading, 'xyz'.indexOf(field))) ??
    unknown.find(({ column }) => unknown.length === 1 || column === next);
  return hint && { column: hint.column, field };
}
