/*
 * The gap from a point to a cubic is least at an end, or where offset · derivative crosses zero from below. That
 * product is a quintic. In Bernstein form it has no more roots than its coefficients have changes of sign, so
 * halving the range isolates each root, and none is missed.
 */
const DEEPEST = 24;
const ORDER = 6;

/** Bernstein coefficients, one row for each range that waits its turn, and each row's range of t. */
const rows = /* @__PURE__ */ new Float64Array((DEEPEST + 2) * ORDER);
const ranges = /* @__PURE__ */ new Float64Array((DEEPEST + 2) * 2);
const work = /* @__PURE__ */ new Float64Array(ORDER);

const CHOOSE_2 = [1, 2, 1];
const CHOOSE_3 = [1, 3, 3, 1];
const CHOOSE_5 = [1, 5, 10, 10, 5, 1];

/** Where on a cubic the gap to the origin is least. */
export interface CubicHit {
  /** The parameter, 0..1. */
  t: number;
  /** The squared gap there. */
  gapSq: number;
}

const candidate: CubicHit = { t: 0.5, gapSq: 0.5 };

/** Finds the point nearest the origin on a Bézier cubic, given as four control points of x, y and z each. */
export function nearestOnCubic(controls: Float64Array, hit: CubicHit): void {
  hit.gapSq = Infinity;
  for (candidate.t = 0; candidate.t <= 1; candidate.t++) keepIfNearer(controls, hit);
  loadQuintic(controls);
  for (let top = 0; top >= 0; ) {
    const at = top * ORDER;
    let changes = 0;
    for (let i = 1; i < ORDER; i++) if (rows[at + i] > 0 !== rows[at + i - 1] > 0) changes++;
    if (changes > 1 && ranges[2 * top + 1] - ranges[2 * top] > 2 ** -DEEPEST) {
      halve(top++);
      continue;
    }
    if (changes > 1 || (changes === 1 && rows[at + ORDER - 1] > 0)) {
      findRoot(top);
      keepIfNearer(controls, hit);
    }
    top--;
  }
}

function loadQuintic(controls: Float64Array): void {
  for (let k = 0; k < ORDER; k++) rows[k] = 0;
  for (let i = 0; i < 4; i++) {
    for (let j = 0; j < 3; j++) {
      let dot = 0;
      for (let axis = 0; axis < 3; axis++)
        dot += controls[3 * i + axis] * (controls[3 * j + 3 + axis] - controls[3 * j + axis]);
      rows[i + j] += (dot * CHOOSE_3[i] * CHOOSE_2[j]) / CHOOSE_5[i + j];
    }
  }
  ranges[0] = 0;
  ranges[1] = 1;
}

/** De Casteljau's split: the row keeps the later half, and the next row takes the earlier. */
function halve(row: number): void {
  const at = row * ORDER;
  for (let level = 0; level < ORDER; level++) {
    rows[at + ORDER + level] = rows[at];
    for (let i = 0; i < ORDER - 1 - level; i++) rows[at + i] = (rows[at + i] + rows[at + i + 1]) / 2;
  }
  ranges[2 * row + 2] = ranges[2 * row];
  ranges[2 * row] = (ranges[2 * row] + ranges[2 * row + 1]) / 2;
  ranges[2 * row + 3] = ranges[2 * row];
}

/** Puts a row's rising root in `candidate`, by Newton's method kept inside a bracket. */
function findRoot(row: number): void {
  let low = 0;
  let high = 1;
  let u = 0.5;
  for (let tries = 0; tries < 60; tries++) {
    for (let i = 0; i < ORDER; i++) work[i] = rows[row * ORDER + i];
    for (let size = ORDER - 1; size > 1; size--) for (let i = 0; i < size; i++) work[i] += u * (work[i + 1] - work[i]);
    const value = work[0] + u * (work[1] - work[0]);
    const step = value / (5 * (work[1] - work[0]));
    if (value > 0) high = u;
    else low = u;
    u -= step;
    if (!(u >= low && u <= high)) u = (low + high) / 2;
    else if (Math.abs(step) < 1e-13) break;
  }
  candidate.t = ranges[2 * row] + u * (ranges[2 * row + 1] - ranges[2 * row]);
}

function keepIfNearer(controls: Float64Array, hit: CubicHit): void {
  const t = candidate.t;
  const s = 1 - t;
  let gapSq = 0;
  for (let axis = 0; axis < 3; axis++) {
    gapSq +=
      (s * s * (s * controls[axis] + 3 * t * controls[3 + axis]) +
        t * t * (3 * s * controls[6 + axis] + t * controls[9 + axis])) **
      2;
  }
  if (gapSq < hit.gapSq) {
    hit.gapSq = gapSq;
    hit.t = t;
  }
}
