/** More numbers than this are judged by an even pick of them. */
const MOST_SORTED = 4000;

/** The middle one of some numbers, or the lower of the middle two, or 0 if there are none. */
export function median(numbers: ArrayLike<number>): number {
  const count = Math.min(numbers.length, MOST_SORTED);
  const picked = new Float64Array(count).map((_, at) => numbers[Math.floor((at * numbers.length) / count)]);
  return picked.sort()[(count - 1) >> 1] ?? 0;
}
