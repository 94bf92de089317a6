import { cubeTerm, squareTerm } from '../core/cubic.js';

/** A leg's derivative: three rising powers of t for x, then for y, then for z. */
export type Velocity = Float64Array;

/** A piece takes the square root if the speed at one end is under this share of that at the other. */
const STALLING = 0.3;

/** How far the second node is from the first: (1 − √(3/7)) / 4 to within 1e-14. Bundlers can drop a literal. */
const NEAR = 0.086336582323;
/** The nodes of five-point Gauss-Lobatto quadrature on each half of 0..1. */
const NODES = [0, NEAR, 0.25, 0.5 - NEAR, 0.5, 0.5 + NEAR, 0.75, 1 - NEAR, 1];
/** Where a fit's speed error peaks, in w. A piece that stalls has two more, which close in on its ends. */
const probes = [0.08, 0.36, 0.64, 0.92, 0.5, 0.5];
const speeds = /* @__PURE__ */ new Float64Array(9);

function speedSqAt(v: Velocity, t: number): number {
  const x = v[0] + t * (v[1] + t * v[2]);
  const y = v[3] + t * (v[4] + t * v[5]);
  const z = v[6] + t * (v[7] + t * v[8]);
  return x * x + y * y + z * z;
}

function halfLength(first: number): number {
  return (
    (9 * (speeds[first] + speeds[first + 4]) + 49 * (speeds[first + 1] + speeds[first + 3]) + 64 * speeds[first + 2]) /
    360
  );
}

/**
 * The map from distance s to a leg's parameter t, over one piece of the leg, in two steps:
 *
 *   s = 2·a·w + b·w²   solved for w in 0..1;
 *   t = quintic(w).
 *
 * Where the curve's speed falls toward zero (tension 1, or a path that doubles back), t goes as the square root of s,
 * which no polynomial fits. There the first step supplies that root. Elsewhere b is 0, and w is just s over the length.
 */
export class PieceFit {
  a = 0;
  b = 0;
  /** Rising powers of w. */
  readonly quintic = new Float64Array(6);
  /** The worst relative speed error, or NaN if the fit broke down. */
  error = 0;
  /** About the piece's length, even if the fit broke down. */
  reach = 0;

  /** Fits t from `from` to `from + step`: matches distance and speed at both ends and in the middle, and measures the error between. */
  fit(v: Velocity, from: number, step: number): void {
    const quintic = this.quintic;
    for (let i = 0; i < 9; i++) speeds[i] = step * Math.sqrt(speedSqAt(v, from + step * NODES[i]));
    const firstHalf = halfLength(0);
    const length = firstHalf + halfLength(4);
    const stalls = Math.min(speeds[0], speeds[8]) <= STALLING * Math.max(speeds[0], speeds[8]);
    const meanSpeed = (speeds[0] + speeds[8]) / 2 + 1e-300;
    const m0 = length / (stalls ? meanSpeed : speeds[0]);
    const m1 = length / (stalls ? meanSpeed : speeds[8]);
    // Never quite 0, so that solving for w at s = 0 is not 0 / 0.
    const a = stalls ? (m0 * speeds[0]) / 2 + 1e-300 : length / 2;
    const b = length - 2 * a;

    // The cubic that meets the ends, plus w²(1 − w)²(level + tilt·w) to meet the middle.
    const square = squareTerm(1, m0, m1);
    const cube = cubeTerm(1, m0, m1);
    const middle = firstHalf / (stalls ? a + Math.sqrt(Math.abs(a * a + b * firstHalf)) : length);
    const arch = middle * (1 - middle);
    const perArchSq = 1 / (arch * arch);
    const miss = (0.5 - middle * (m0 + middle * (square + middle * cube))) * perArchSq;
    const slopeMiss = (2 * (a + b * middle)) / speeds[4] - (m0 + middle * (2 * square + 3 * middle * cube));
    const tilt = (slopeMiss - 2 * arch * (1 - 2 * middle) * miss) * perArchSq;
    const level = miss - tilt * middle;
    const c1 = step * m0;
    const c2 = step * (square + level);
    const c3 = step * (cube - 2 * level + tilt);
    const c4 = step * (level - 2 * tilt);
    const c5 = step * tilt;

    if (stalls) {
      probes[4] = Math.min(0.04, 1e-5 + a / length);
      probes[5] = 1 - Math.min(0.04, 1e-5 + (a + b) / length);
    }
    const perLength = 1 / length;
    let worst = 0;
    for (let i = stalls ? 5 : 3; i >= 0; i--) {
      const w = probes[i];
      const t = from + w * (c1 + w * (c2 + w * (c3 + w * (c4 + w * c5))));
      const rate =
        (c1 + w * (2 * c2 + w * (3 * c3 + w * (4 * c4 + w * 5 * c5)))) * (stalls ? 0.5 / (a + b * w) : perLength);
      worst = Math.max(worst, Math.abs(speedSqAt(v, t) * rate * Math.abs(rate) - 1));
    }
    this.error = worst / 2;
    this.reach = Math.max(speeds[0], speeds[4], speeds[8]);
    this.a = a;
    this.b = b;
    quintic[0] = from;
    quintic[1] = c1;
    quintic[2] = c2;
    quintic[3] = c3;
    quintic[4] = c4;
    quintic[5] = c5;
  }
}
