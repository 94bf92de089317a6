import { isComment, withoutCommentMark } from './comments.js';
import { isNumber } from './numbers.js';
import { type Delimiter, type Row, widthOf } from './rows.js';
import { bareUnit, isLengthUnit, isUnit } from './units.js';

/** A cell of a rule, as in Markdown, or of a units row where the column has no unit. */
const DASHES = /^:?[-–—=]+:?$/;
const LONG_RULE = /^(?::?[-=]{3,}:?)?$/;

/** A rate such as `m/s²` is known by its first part, and brackets may hold any unit. */
const isUnitCell = (cell: string): boolean =>
  !cell || DASHES.test(cell) || /^\[.*\]$/.test(cell) || isUnit(bareUnit(cell).split('/')[0]);

/** The cells of a comment, in line with the columns. Between spaces, the mark may be a cell of its own. */
function uncomment([first, ...others]: string[], delimiter: Delimiter): string[] {
  const bare = withoutCommentMark(first);
  return bare || delimiter !== ' ' ? [bare, ...others] : others;
}

/** Whether a row is all long dashes, which need no header above them to be told from missing coordinates. */
export const isRule = ({ cells }: Row): boolean => cells.every((cell) => LONG_RULE.test(cell));

/**
 * The unit that a row above the waypoints gives each column, `''` for none, or undefined if it is no units row.
 * Dashes beside a name or a number, or with no header above them, are missing coordinates, and are left to be reported.
 */
export function unitsIn(row: Row, header: Row | undefined, delimiter: Delimiter): string[] | undefined {
  const comment = isComment(row.cells);
  const cells = comment ? uncomment(row.cells, delimiter) : row.cells;
  // A comment may be prose, such as `x and y in m`, so it has to line up with the header and be mostly units.
  const known = cells.filter(isUnitCell).length;
  if (comment && (widthOf(cells) !== widthOf(header?.cells ?? []) || known <= cells.length / 2)) return undefined;
  const units = cells.map((cell) => (DASHES.test(cell) ? '' : bareUnit(cell)));
  // Two lengths vouch for units that are not known.
  const isUnitsRow = units.filter(isLengthUnit).length >= 2 || (header && known === cells.length);
  return isUnitsRow && !units.some(isNumber) ? units : undefined;
}
