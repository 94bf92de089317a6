// A polynomial is `degree` + 1 numbers in a row, from `at` on, with the lowest power first.

/** The most terms that `findTurns` takes. */
const TERMS = 7;

/** The polynomial that `findTurns` works on, and then its derivatives. */
export const terms = /* @__PURE__ */ new Float64Array(TERMS * TERMS);
/** What it finds. */
export const turns = /* @__PURE__ */ new Float64Array(TERMS);

/** Where a polynomial that only rises (`way` 1) or falls (−1) from `low` to `high` reaches `goal`: Newton's method from `x`, inside a bracket. */
export function solvePolynomial(
  factors: Float64Array,
  at: number,
  degree: number,
  goal: number,
  x: number,
  low = 0,
  high = 1,
  way = 1,
): number {
  for (let tries = 0; tries < 60; tries++) {
    let value = 0;
    let slope = 0;
    for (let power = degree; power >= 0; power--) {
      slope = slope * x + value;
      value = value * x + factors[at + power];
    }
    const step = (value - goal) / slope;
    if (value === goal) break;
    if (way * (value - goal) < 0) low = x;
    else high = x;
    x -= step;
    if (!(x >= low && x <= high)) x = (low + high) / 2;
    else if (Math.abs(step) <= 1e-9 * x) break;
  }
  return x;
}

/**
 * Puts in `turns`, in order, `from`, every place up to `to` at which `terms` has a peak or a trough, and `to`. Returns
 * how many that is. None is missed, as each derivative only rises or falls between two roots of the next.
 */
export function findTurns(degree: number, from: number, to: number): number {
  for (let at = 0; at < (degree - 1) * TERMS; at += TERMS)
    for (let power = 1; power < TERMS; power++) terms[at + TERMS + power - 1] = power * terms[at + power];
  turns[0] = from;
  turns[1] = to;
  let count = 2;
  // From the derivative that is a straight line, up to the first.
  for (let order = 1; order < degree; order++) {
    const at = (degree - order) * TERMS;
    const marks = count;
    count = 1;
    for (let i = 0, low = 0, before = 0; i < marks; i++) {
      const high = turns[i];
      let value = 0;
      for (let power = order; power >= 0; power--) value = value * high + terms[at + power];
      if (i > 0 && before > 0 !== value > 0)
        turns[count++] = solvePolynomial(terms, at, order, 0, (low + high) / 2, low, high, value - before);
      low = high;
      before = value;
    }
    turns[count++] = to;
  }
  return count;
}
