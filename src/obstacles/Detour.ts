import type { Vector3 } from 'three';
import { bisect } from '../math/search.js';
import type { Span } from './Draft.js';
import { distanceToLine } from './distances.js';
import type { Ball, Passage } from './FreeSpace.js';

/** A span is compared with the detour as this many chords. */
const CHORDS = 12;

/** Finds the points of a clear way. `ends` names the leg in the error, if there is none. */
export type WayFinder = (passage: Passage, ends: string) => Ball[];

/** The line that a leg should follow to stay clear. Places on it are shares of its length. */
export class Detour {
  readonly #balls: readonly Ball[];
  readonly #shares: number[];
  readonly #clearance: number;

  constructor(balls: readonly Ball[], clearance: number) {
    this.#balls = balls;
    this.#clearance = clearance;
    let length = 0;
    const distances = this.#balls.map(
      ({ point }, i) => (length += point.distanceTo(this.#balls[i - 1]?.point ?? point)),
    );
    this.#shares = distances.map((distance) => distance / length);
  }

  pointAt(share: number): Vector3 {
    const shares = this.#shares;
    const i = bisect(shares, share, 0, shares.length - 2);
    return this.#balls[i].point
      .clone()
      .lerp(this.#balls[i + 1].point, (share - shares[i]) / (shares[i + 1] - shares[i]));
  }

  /** Where a span strays most from the detour for the room that there is, if it strays too far. */
  findStray({ from, to, curve }: Span): number | undefined {
    const points = Array.from({ length: CHORDS + 1 }, (_, i) => curve.pointAt(i / CHORDS));
    let worst = 1;
    let found: number | undefined;
    this.#balls.forEach(({ point, gap }, index) => {
      const share = this.#shares[index];
      if (share <= from || share >= to) return;
      const stray = distanceToLine(point, points) / Math.max(0.15 * gap, 0.4 * (gap - this.#clearance));
      if (stray > worst) [worst, found] = [stray, share];
    });
    return found;
  }
}
