import type { Vector3 } from 'three';
import { bisect } from '../math/search.js';
import { Band } from './Band.js';
import { SLACK } from './clearance.js';
import type { Span } from './Draft.js';
import { distanceToLine } from './distances.js';
import { type Ball, FreeSpace, type Passage } from './FreeSpace.js';
import { findWay } from './search.js';

/** A level way is taken unless it is more than this many times as long as one that climbs. */
const LEVEL_BONUS = 2;
/** How many cells a quick search may visit, and a thorough one. Together they take about a second. */
const QUICK = 8000;
const THOROUGH = 150_000;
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

  /** The least gap of the part that a span covers. */
  leastGapIn({ from, to }: Span): number {
    const [first, last] = [from, to].map((share) => bisect(this.#shares, share, 0, this.#shares.length - 2));
    return Math.min(...this.#balls.slice(first, last + 2).map(({ gap }) => gap));
  }

  /** Where a span strays most from the detour for the room that there is, if it strays too far. Within `looseEnds` of its start and its end, it may stray further. */
  findStray({ from, to, curve }: Span, looseEnds: readonly number[]): number | undefined {
    const points = Array.from({ length: CHORDS + 1 }, (_, i) => curve.pointAt(i / CHORDS));
    let worst = 1;
    let found: number | undefined;
    this.#balls.forEach(({ point, gap }, index) => {
      const share = this.#shares[index];
      if (share <= from || share >= to) return;
      const slack = Math.max(looseEnds[0] - share * this.length, looseEnds[1] - (1 - share) * this.length, 0) / 2;
      const stray = distanceToLine(point, points) / Math.max(0.15 * gap, 0.4 * (gap - this.#clearance), slack);
      if (stray > worst) [worst, found] = [stray, share];
    });
    return found;
  }
}

function wayRound(passage: Passage, ends: string): Ball[] {
  const sheet = new FreeSpace(passage, true);
  const space = new FreeSpace(passage, false);
  let level = findWay(sheet, { longest: Infinity, effort: QUICK });
  let climbing = findWay(space, { longest: level.length / LEVEL_BONUS, effort: QUICK, reluctance: 1.08 });
  if (!level.corners && !level.exhausted && (climbing.corners || !climbing.exhausted))
    level = findWay(sheet, { longest: climbing.length * LEVEL_BONUS, effort: THOROUGH / 2 });
  // Any way will now do, so the wide ones are tried first.
  if (!level.corners && !climbing.corners && !climbing.exhausted)
    climbing = findWay(space, { longest: Infinity, effort: THOROUGH - level.effort / 2, reluctance: 3 });
  const { corners } = level.length <= climbing.length * LEVEL_BONUS ? level : climbing;
  if (corners) return new Band(passage, corners, corners === level.corners).relax();
  const verdict = climbing.exhausted ? 'there is no way' : 'a long search found no way';
  throw new RangeError(`${ends}: ${verdict} between them that keeps a clearance of ${passage.clearance}`);
}
