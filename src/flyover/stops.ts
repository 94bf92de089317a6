import { Vector3 } from 'three';
import { sumOf } from './series.js';
import { type Fix, lengthsOf } from './track.js';

/** How far a receiver at rest wanders in the open, in metres. Indoors it may be several times as far. */
const WANDER = 20;
const INDOORS = [2 * WANDER, 4 * WANDER];
/** A cluster of fewer points than this may have been drawn by hand, so it stays. */
const FEWEST_FIXES = 15;
/** A rough way through a ball that is longer than this many radii is a tangle, and no journey. */
const TANGLE = 6;
/** A way is smooth, as an orbit or a spiral stair is, if it turns by less than this many radians at a fix on average. */
const SMOOTH = 0.4;
/** A stop goes on after up to this many stray fixes in a row, once it has ten good ones for each. */
const MOST_STRAYS = 5;

/** Replaces each tangle that a receiver draws within `radius` of one place with one fix at its middle. The ends stay. */
function settleWithin(fixes: readonly Fix[], radius: number): Fix[] {
  const settled = [fixes[0]];
  const end = fixes.length - 1;
  const [move, lastMove] = [new Vector3(), new Vector3()];
  for (let first = 1, last = 1; first < end; first = ++last) {
    const middle = fixes[first].position.clone();
    let count = 1;
    let walked = 0;
    let turned = 0;
    for (let next = first + 1; next < end && next - last <= 1 + Math.min(count / 10, MOST_STRAYS); next++) {
      const { position } = fixes[next];
      if (position.distanceTo(middle) > radius) continue;
      const length = move.subVectors(position, fixes[last].position).length();
      walked += length;
      turned += length * move.angleTo(lastMove);
      if (length > 0) lastMove.copy(move);
      middle.lerp(position, 1 / ++count);
      last = next;
    }
    const isTangle = count >= FEWEST_FIXES && walked > TANGLE * radius && turned > SMOOTH * walked;
    if (isTangle) settled.push({ position: middle, time: fixes[(first + last) >> 1].time });
    else for (let index = first; index <= last; index++) settled.push(fixes[index]);
  }
  return [...settled, fixes[end]];
}

/** An unbroken part of a track, without the tangles of its stops. `size` is the diagonal of the whole track's box. */
export function settleStops(fixes: readonly Fix[], size: number): Fix[] {
  let settled = settleWithin(fixes, Math.min(WANDER, size / 4));
  // A wider ball could take real bends with it, so it is used only where they would be too small to see.
  for (const radius of INDOORS)
    if (radius < Math.min(sumOf(lengthsOf(settled), Number) / 100, size / 8)) settled = settleWithin(settled, radius);
  return settled;
}
