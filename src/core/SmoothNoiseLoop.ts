import { checkFinite, checkKeys, checkPositive, checkWhole } from '../input/check.js';
import { hermiteBetween } from './cubic.js';
import { quadraticPiece } from './quadraticLoop.js';

/** Settings of a `SmoothNoiseLoop`. */
export interface SmoothNoiseLoopOptions {
  /** Control values round the ring, at least 3. Default 17. */
  points?: number;
  /** Any finite number; equal seeds give equal noise. Default 0. */
  seed?: number;
  /** Seconds from one random ring to the next. Default 1. */
  life?: number;
  /** Seconds after which time repeats; `life` is rounded to fit it at least three times. Default: never. */
  period?: number;
}

/** Maps a 32-bit hash to ±27/35, since the blend between rings overshoots by at most 35/27. */
const HASH_TO_VALUE = 27 / 35 / 2 ** 31;

const one = /* @__PURE__ */ new Float64Array(1);

/** Mixes 32 bits so that neighbouring inputs give unrelated outputs. */
function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
  return Math.imul(once ^ (once >>> 15), 0x2c1b3c6d);
}

/** Noise on a ring that changes with time: smooth in both, within ±1, and the same in whatever order it is sampled. */
export class SmoothNoiseLoop {
  /** @internal */
  readonly __v_skip = true;
  readonly #points: number;
  readonly #seed: number;
  readonly #ringsPerSecond: number;
  /** Rings in one period, or 0 if time never repeats. */
  readonly #ringCount: number;

  constructor(options: SmoothNoiseLoopOptions = {}) {
    checkKeys(options, 'options', ['points', 'seed', 'life', 'period']);
    const { points = 17, seed = 0, life = 1, period = Infinity } = options;
    this.#points = checkWhole(points, 'points', 3, 1e9);
    // Hashing the digits tells 0.1 from 0.2, which truncation to 32 bits would not.
    this.#seed = [...`${checkFinite(seed, 'seed')}`].reduce((hash, digit) => scramble(hash + digit.charCodeAt(0)), 1);
    checkPositive(life, 'life');
    this.#ringCount = period === Infinity ? 0 : Math.max(3, Math.round(checkPositive(period, 'period') / life));
    this.#ringsPerSecond = this.#ringCount ? this.#ringCount / period : 1 / life;
  }

  /** The noise at `x` round the ring (it repeats as x passes 1), at `time` seconds. */
  sample(x: number, time = 0): number {
    one[0] = checkFinite(x, 'x');
    this.sampleMany(one, checkFinite(time, 'time'), one);
    return one[0];
  }

  /** @internal The noise at each of `xs`, at one time. */
  sampleMany(xs: Float64Array, time: number, values: Float64Array): void {
    const points = this.#points;
    const age = time * this.#ringsPerSecond;
    const ring = Math.floor(age);
    const t = age - ring;
    const count = this.#ringCount;
    const now = (count ? ring - Math.floor(ring / count) * count : ring) | 0;
    const old = this.#ringKey(now === 0 ? count - 1 : now - 1);
    const current = this.#ringKey(now);
    const next = this.#ringKey(now + 1 === count ? 0 : now + 1);

    // The blend in time is linear in the three rings, so its weights serve every control value.
    const oldWeight = hermiteBetween(0, 0, -1, 0, t);
    const nextWeight = hermiteBetween(0, 1, 0, 1, t);
    const weight = 1 - oldWeight - nextWeight;
    for (let k = 0; k < xs.length; k++) {
      const along = (xs[k] - Math.floor(xs[k])) * points;
      const piece = Math.min(along | 0, points - 1);
      let before = 0;
      let middle = 0;
      let after = 0;
      for (let i = piece - 1; i <= piece + 1; i++) {
        const point = Math.imul(i < 0 ? points - 1 : i === points ? 0 : i, 0x61c88647);
        before = middle;
        middle = after;
        after =
          oldWeight * scramble(old ^ point) + weight * scramble(current ^ point) + nextWeight * scramble(next ^ point);
      }
      values[k] =
        HASH_TO_VALUE * quadraticPiece((before + middle) / 2, (middle + after) / 2, middle - before, along - piece);
    }
  }

  #ringKey(ring: number): number {
    return scramble(this.#seed + ring);
  }
}
