import { cubeTerm, squareTerm } from '../core/cubic.js';

const CUBIC_SIZE = 4;

/** A share, 0..1, of the way along a leg. */
export interface LegShare {
  readonly leg: number;
  readonly share: number;
}

/** A row of cubics end to end, each over a share from 0 to 1. Numbers go in and out as fields, which allocates nothing. */
export class Cubics {
  /** Where to `evaluate`. */
  share = 0;
  value = 0;
  readonly #terms: Float64Array;

  /** `values` has one entry more than there are cubics. `slopeAt` gives a cubic's slope at its start (0) or end (1). */
  constructor(values: ArrayLike<number>, slopeAt: (cubic: number, end: number) => number) {
    const terms = new Float64Array(values.length * CUBIC_SIZE);
    for (let i = 0; i < values.length; i++) {
      terms[i * CUBIC_SIZE] = values[i];
      if (i === values.length - 1) break;
      const m0 = slopeAt(i, 0);
      const m1 = slopeAt(i, 1);
      terms[i * CUBIC_SIZE + 1] = m0;
      terms[i * CUBIC_SIZE + 2] = squareTerm(values[i + 1] - values[i], m0, m1);
      terms[i * CUBIC_SIZE + 3] = cubeTerm(values[i + 1] - values[i], m0, m1);
    }
    this.#terms = terms;
  }

  /** Sets `value` from one cubic at `share`. It is exact at both ends. */
  evaluate(cubic: number): this {
    const c = this.#terms;
    const at = cubic * CUBIC_SIZE;
    const t = this.share;
    this.value = t === 1 ? c[at + CUBIC_SIZE] : c[at] + t * (c[at + 1] + t * (c[at + 2] + t * c[at + 3]));
    return this;
  }

  /** `evaluate` at a share of a leg. */
  at({ leg, share }: LegShare): this {
    this.share = share;
    return this.evaluate(leg);
  }

  /** Sets `value` to one cubic's slope at `share`. */
  differentiate(cubic: number): this {
    const c = this.#terms;
    const at = cubic * CUBIC_SIZE;
    this.value = c[at + 1] + this.share * (2 * c[at + 2] + 3 * this.share * c[at + 3]);
    return this;
  }
}
