/** Twice the relative rounding error of float32. No track can promise to be closer than this. */
export const FLOAT32 = 2 ** -23;

/** The greatest float32 that is not above `value`, which is 0 or more. */
export function float32Below(value: number): number {
  const nearest = Math.fround(value);
  return nearest > value ? Math.fround(nearest * (1 - 2 ** -24)) : nearest;
}

/** The least float32 that is not below `value`, which is 0 or more. */
export function float32Above(value: number): number {
  const nearest = Math.fround(value);
  return nearest < value ? Math.fround(nearest * (1 + 0.75 * FLOAT32)) : nearest;
}
