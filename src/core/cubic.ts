/** The t² coefficient of the cubic Hermite that rises by `rise` between the slopes `m0` and `m1`. */
export function squareTerm(rise: number, m0: number, m1: number): number {
  return 3 * rise - 2 * m0 - m1;
}

/** The t³ coefficient of the same cubic. */
export function cubeTerm(rise: number, m0: number, m1: number): number {
  return m0 + m1 - 2 * rise;
}

/** The cubic Hermite from `b` with slope `m0` to `c` with slope `m1`. Exact at both ends. */
export function hermiteBetween(b: number, c: number, m0: number, m1: number, t: number): number {
  const rise = c - b;
  return t === 1 ? c : b + t * (m0 + t * (squareTerm(rise, m0, m1) + t * cubeTerm(rise, m0, m1)));
}

/**
 * The Kochanek-Bartels slope at a knot. `before` and `after` are the velocities of the legs either side, each
 * already weighted by its share. This is the leaving slope; the arriving one has `continuity` negated.
 */
export function knotSlope(before: number, after: number, tension: number, bias: number, continuity: number): number {
  return (1 - tension) * ((1 + continuity) * (1 + bias) * before + (1 - continuity) * (1 - bias) * after);
}

/**
 * The curve from `b` (t = 0) to `c` (t = 1), bent by their neighbours `a` and `d`. Tension 0 is Catmull-Rom and 1
 * flattens the slopes; positive bias favours the earlier leg. Both default to 0.
 */
export function hermite(a: number, b: number, c: number, d: number, t: number, tension = 0, bias = 0): number {
  const m0 = knotSlope(b - a, c - b, tension, bias, 0) / 2;
  const m1 = knotSlope(c - b, d - c, tension, bias, 0) / 2;
  return hermiteBetween(b, c, m0, m1, t);
}

/** The uniform Catmull-Rom curve from `b` (t = 0) to `c` (t = 1). */
export function catmullRom(a: number, b: number, c: number, d: number, t: number): number {
  return hermite(a, b, c, d, t, 0, 0);
}

/** The four-point cubic from `b` (t = 0) to `c` (t = 1), whose slopes are twice Catmull-Rom's. */
export function cubic(a: number, b: number, c: number, d: number, t: number): number {
  return hermite(a, b, c, d, t, -1, 0);
}
