import { bareUnit, isAngleUnit, isUnit, timeUnitOf } from './units.js';

/** The header of one column, free of case and punctuation: `Pos.X [m]` has the words `pos x` and the unit `m`. */
export interface Heading {
  words: string;
  unit: string;
}

/** Brackets hold a unit, unless they hold an axis as in `Position (X)`. */
const BRACKETED_UNIT = /[([](?![xyzw][)\]])[^()[\]]*[)\]]/;

/** Longer cells are prose, and not worth matching. */
const LONGEST = 200;

/** `timeMs` and `fovDeg` have nothing but their case to set the unit apart, and case is not to matter. */
function splitOffUnit(text: string): string {
  const [, stem, unit = ''] = /^(time(?:stamp)?|fov)(.+)$/.exec(text) ?? [];
  // `times` is a plural, and leaves the unit to be told by the size of the values.
  const isSuffix = stem === 'fov' ? isAngleUnit(unit) : unit !== 's' && timeUnitOf(unit);
  return isSuffix ? `${stem} ${unit}` : text;
}

export function parseHeading(cell: string): Heading {
  const text = splitOffUnit(cell.slice(0, LONGEST).toLowerCase());
  const words: string[] = text.replace(BRACKETED_UNIT, ' ').match(/[\p{L}\p{N}]+/gu) ?? [];
  let unit = bareUnit(BRACKETED_UNIT.exec(text)?.[0] ?? '');
  if (!unit && words.length > 1 && isUnit(words[words.length - 1])) {
    unit = words.pop() as string;
    if (words.at(-1) === 'in') words.pop();
  }
  return { words: words.join(' '), unit };
}
