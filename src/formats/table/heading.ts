import { bareUnit, isUnit } from './units.js';

/** The header of one column, free of case and punctuation: `Pos.X [m]` has the words `pos x` and the unit `m`. */
export interface Heading {
  words: string;
  unit: string;
}

/** Brackets hold a unit, unless they hold an axis as in `Position (X)`. */
const BRACKETED_UNIT = /[([](?![xyzw][)\]])[^()[\]]*[)\]]/;

/** Longer cells are prose, and not worth matching. */
const LONGEST = 200;

/** `timeMs` has nothing but its case to set the unit apart. */
const TIME_BEFORE_UNIT = /^time(?:stamp)?(?=[mun]s$)/;

export function parseHeading(cell: string): Heading {
  const text = cell.slice(0, LONGEST).toLowerCase().replace(TIME_BEFORE_UNIT, '$& ');
  const words: string[] = text.replace(BRACKETED_UNIT, ' ').match(/[\p{L}\p{N}]+/gu) ?? [];
  let unit = bareUnit(BRACKETED_UNIT.exec(text)?.[0] ?? '');
  if (!unit && words.length > 1 && isUnit(words[words.length - 1])) {
    unit = words.pop() as string;
    if (words.at(-1) === 'in') words.pop();
  }
  return { words: words.join(' '), unit };
}
