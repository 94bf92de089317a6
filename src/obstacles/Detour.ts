import type { Vector3 } from 'three';
import { bisect } from '../math/IntervalIndex.js';
import { Band, lengthOf } from './Band.js';
import { SLACK } from './clearance.js';
import type { Span } from './Draft.js';
import { distanceToLine } from './distances.js';
import { type Ball, FreeSpace, type Passage } from './FreeSpace.js';
import { findWay } from './search.js';

/** A level way is taken unless it is more than this many times as long as one that climbs. */
const LEVEL_BONUS = 2;
/** The searches: for a level way, for a short one that climbs, and for any at all, which tries the wide ways first. */
const LEVEL_SEARCH = { longest: Infinity, effort: 40_000, reluctance: 1.01 };
const SHORT_SEARCH = { effort: 8000, reluctance: 1.08 };
const FULL_SEARCH = { longest: Infinity, effort: 160_000, reluctance: 3 };
/** A span is compared with the detour as this many chords. */
const CHORDS = 12;

/** The line that a leg should follow to stay clear. Places on it are shares of its length. */
export class Detour {
  readonly length: number;
  /** Whether the straight line is clear, and so is the whole detour. */
  readonly straight: boolean;
  readonly #balls: readonly Ball[];
  readonly #shares: number[];
  readonly #clearance: number;

  /** `ends` names the leg in the error, if there is no way. */
  constructor(passage: Passage, ends: string) {
    const { surfaces, start, end, clearance } = passage;
    this.straight = surfaces.isClear([start, end], clearance * (1 - SLACK));
    this.#balls = this.straight ? [start, end].map((point) => ({ point, gap: clearance })) : wayRound(passage, ends);
    this.#clearance = clearance;
    let length = 0;
    const distances = this.#balls.map(
      ({ point }, i) => (length += point.distanceTo(this.#balls[i - 1]?.point ?? point)),
    );
    this.#shares = distances.map((distance) => distance / length);
    this.length = length;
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

function wayRound(passage: Passage, ends: string): Ball[] {
  const level = findWay(new FreeSpace(passage, true), LEVEL_SEARCH).corners;
  const longest = level ? lengthOf(level) / LEVEL_BONUS : Infinity;
  const space = new FreeSpace(passage, false);
  let climbing = findWay(space, { ...SHORT_SEARCH, longest });
  if (!level && !climbing.corners && !climbing.exhausted) climbing = findWay(space, FULL_SEARCH);
  const corners = climbing.corners ?? level;
  if (corners) return new Band(passage, corners, corners === level).relax();
  const verdict = climbing.exhausted ? 'there is no way' : 'a long search found no way';
  throw new RangeError(`${ends}: ${verdict} between them that keeps a clearance of ${passage.clearance}`);
}
