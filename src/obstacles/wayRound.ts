import { Band } from './Band.js';
import { SLACK } from './clearance.js';
import { type Ball, FreeSpace, type Passage } from './FreeSpace.js';
import { findWay } from './search.js';

/** A level way is taken unless it is more than this many times as long as one that climbs. */
const LEVEL_BONUS = 2;
/** How many cells a quick search may visit, and a thorough one. Together they take about a second. */
const QUICK = 8000;
const THOROUGH = 150_000;

/**
 * The straight line if that is clear, or else a way through the air. `ends` names the leg in the error, if there is
 * none.
 */
export function wayRound(passage: Passage, ends: string): Ball[] {
  const { surfaces, start, end, clearance } = passage;
  if (surfaces.isClear([start, end], clearance * (1 - SLACK)))
    return [start, end].map((point) => ({ point, gap: clearance }));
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
  throw new RangeError(`${ends}: ${verdict} between them that keeps a clearance of ${clearance}`);
}
