export type DecimalMark = '.' | ',';

const PLAIN = /^[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

/** Captures the thousands separator, then the decimal mark if there is one. */
const GROUPED = /^[-+]?[1-9]\d{0,2}([.,'’ \u00a0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+)?$/;

/** Both plain and grouped: 1,234 is a little over one, or over a thousand. */
const TWO_FACED = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;

const withAsciiMinus = (cell: string): string => (cell[0] === '−' ? `-${cell.slice(1)}` : cell);

const markIn = (cell: string): DecimalMark => (cell.includes(',') ? ',' : '.');

const otherMark = (mark: DecimalMark): DecimalMark => (mark === ',' ? '.' : ',');

/** Whether a cell is a number in any spelling that is read. Unlike `Number`, it refuses `''`, `0x10` and `Infinity`. */
export function isNumber(cell: string): boolean {
  const text = withAsciiMinus(cell);
  return PLAIN.test(text) || GROUPED.test(text);
}

/** Whether `cell` is a number whose value depends on the decimal mark. */
export const isTwoFaced = (cell: string): boolean => TWO_FACED.test(withAsciiMinus(cell));

/** What a point and a comma mean in numbers such as 1,234. Where a mark is missing, the table leaves it open. */
export type MarkRoles = Partial<Record<DecimalMark, 'decimal' | 'thousands'>>;

export const rolesWithDecimal = (mark: DecimalMark): MarkRoles => ({
  [mark]: 'decimal',
  [otherMark(mark)]: 'thousands',
});

/**
 * Learns the roles of the marks from those cells that can be read only one way, such as 0,5 and 1,234.5. Failing
 * those, a point is decimal, and so is a comma between semicolons, which is why spreadsheets write semicolons.
 */
export function learnRoles(cells: string[], semicolons: boolean): MarkRoles {
  const roles: MarkRoles = {};
  for (const text of cells.map(withAsciiMinus)) {
    if (!/[.,]/.test(text) || TWO_FACED.test(text)) continue;
    const [, separator, decimal] = GROUPED.exec(text) ?? [];
    // Decimal wins, so that one mangled 3.105.069 is refused instead of making thousands of every other 1.250.
    if (separator === '.' || separator === ',') roles[separator] ??= 'thousands';
    if (decimal || PLAIN.test(text)) roles[markIn(decimal ?? text)] = 'decimal';
  }
  for (const mark of ['.', ','] as const) if (roles[mark] === 'thousands') roles[otherMark(mark)] ??= 'decimal';
  if (roles['.'] || roles[',']) return roles;
  if (!semicolons) return { '.': 'decimal' };
  const marks = new Set(cells.filter(isTwoFaced).map(markIn));
  return marks.size > 1 ? {} : { '.': 'decimal', ',': 'decimal' };
}

/** A cell spelt as JavaScript spells numbers, or undefined if it is no number or `roles` leaves its value open. */
export function respell(cell: string, roles: MarkRoles): string | undefined {
  const text = withAsciiMinus(cell);
  const role = TWO_FACED.test(text) ? roles[markIn(text)] : PLAIN.test(text) ? 'decimal' : 'thousands';
  if (role === 'decimal') return text.includes(',') ? text.replace(',', '.') : text;
  const separator = role && GROUPED.exec(text)?.[1];
  if (!separator || roles[separator as DecimalMark] === 'decimal') return undefined;
  return text.replaceAll(separator, '').replace(',', '.');
}
