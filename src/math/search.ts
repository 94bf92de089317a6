/** The last of the rising marks from `low` to `high` that is at or before `value`, or `low` if none is. */
export function bisect(marks: ArrayLike<number>, value: number, low: number, high: number): number {
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (marks[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The last whole number from `low` to `high` that passes a test which only earlier ones do, or `low` if none does. */
export function lastWhere(test: (index: number) => boolean, low: number, high: number): number {
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (test(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The last interval between rising marks that starts at or before `value`. It is quickest if that is `guess`. */
export function findInterval(marks: ArrayLike<number>, value: number, guess = 0): number {
  return value >= marks[guess] && value < marks[guess + 1] ? guess : bisect(marks, value, 0, marks.length - 2);
}
