// A polynomial is `degree` + 1 numbers in a row, from `at` on, with the lowest power first.

/** The most terms that `findRoots` takes. */
const TERMS = 6;

/** The polynomial that `findRoots` works on, and then its derivatives. */
export const terms = /* @__PURE__ */ new Float64Array(TERMS * TERMS);
/** What it finds. */
export const roots = /* @__PURE__ */ new Float64Array(TERMS + 1);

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
 * Puts in `roots`, in order, `from`, every place up to `to` at which `terms` changes sign, and `to`. Returns how many
 * that is. None is missed, as a polynomial only rises or falls between two roots of its derivative.
 */
export function findRoots(degree: number, from: number, to: number, at = 0): number {
  for (let power = 0; power < degree; power++) terms[at + TERMS + power] = (power + 1) * terms[at + power + 1];
  const marks = degree > 0 ? findRoots(degree - 1, from, to, at + TERMS) : 0;
  let count = 1;
  for (let i = 0, low = from, before = 0; i < marks; i++) {
    const high = roots[i];
    let value = 0;
    for (let power = degree; power >= 0; power--) value = value * high + terms[at + power];
    if (i > 0 && before > 0 !== value > 0)
      roots[count++] = solvePolynomial(terms, at, degree, 0, (low + high) / 2, low, high, value - before);
    low = high;
    before = value;
  }
  roots[0] = from;
  roots[count] = to;
  return count + 1;
}
