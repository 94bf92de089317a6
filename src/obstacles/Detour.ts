import type { Vector3 } from 'three';
import { distancesAlong, pointAlong } from '../math/polyline.js';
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
  readonly #points: readonly Vector3[];
  readonly #shares: number[];
  readonly #clearance: number;

  constructor(balls: readonly Ball[], clearance: number) {
    this.#balls = balls;
    this.#clearance = clearance;
    this.#points = balls.map(({ point }) => point);
    const distances = distancesAlong(this.#points);
    this.#shares = distances.map((distance) => distance / distances[balls.length - 1]);
  }

  pointAt(share: number): Vector3 {
    return pointAlong(this.#points, this.#shares, share);
  }

  /** Where a span strays most from the detour for the room that there is, if it strays too far. */
  findStray({ from, to, curve }: Span): number | undefined {
    const points = Array.from({ length: CHORDS + 1 }, (_, i) => curve.pointAt(i / CHORDS));
    let worst = 1;
    let found: number | undefined;
    const shares = this.#shares;
    for (let index = bisect(shares, from, 0, shares.length - 1) + 1; shares[index] < to; index++) {
      const { point, gap } = this.#balls[index];
      const allowed = Math.max(0.15 * gap, 0.4 * (gap - this.#clearance));
      const stray = distanceToLine(point, points, worst * allowed) / allowed;
      if (stray > worst) [worst, found] = [stray, shares[index]];
    }
    return found;
  }
}
