import { Box3, Vector3 } from 'three';
import { Surfaces } from '../obstacles/Surfaces.js';

/** A fence reaches from this many eye heights above its floor, to this many. */
const HEIGHTS = [0.3, 1.7];
/** How far a sheet may run on past the end of its edge, in margins. */
const LONGEST_OVERRUN = 1.5;

/**
 * Upright sheets that stand `margin` outside the edges of the floors, at eye height. An eye that keeps clear of them is
 * over a floor, so a walk can be smoothed by the same code as a route through the air.
 */
export function fence(edges: readonly Vector3[][], up: Vector3, eyeHeight: number, margin: number): Surfaces {
  const snap = (length: number): number => Math.round((8 * length) / margin);
  const keyOf = ({ x, y, z }: Vector3): number => snap(x) + Math.PI * snap(y) + Math.E * snap(z);
  const outward = edges.map(([from, to]) => new Vector3().crossVectors(to.clone().sub(from), up).normalize());
  const [leaving, arriving] = [0, 1].map((end) => new Map(edges.map((edge, i) => [keyOf(edge[end]), outward[i]])));
  /** Where the sheet that faces one way ends at a corner, as it runs on to meet the one that faces another. */
  const postAt = (corner: Vector3, own: Vector3, other = own): Vector3 => {
    const overrun = Math.min(Math.tan(own.angleTo(other) / 2), LONGEST_OVERRUN);
    return other.clone().projectOnPlane(own).setLength(overrun).add(own).multiplyScalar(margin).add(corner);
  };
  const sheets = edges.flatMap(([from, to], i) => {
    const [own, next = own] = [outward[i], leaving.get(keyOf(to))];
    const sheet = [postAt(from, own, arriving.get(keyOf(from))), postAt(to, own, next)];
    // At a sharp corner the two stop short of each other, and a third closes the gap.
    return own.angleTo(next) > 2 * Math.atan(LONGEST_OVERRUN) ? [sheet, [sheet[1], postAt(to, next, own)]] : [sheet];
  });
  const positions = sheets
    .flat()
    .flatMap((post) => HEIGHTS.flatMap((height) => [...post.clone().addScaledVector(up, height * eyeHeight)]));
  return new Surfaces({
    positions: new Float64Array(positions),
    indices: new Uint32Array(sheets.flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((corner) => 4 * i + corner))),
    parts: { starts: [0], boxes: [new Box3().setFromArray(positions)], areOneSided: [false] },
  });
}
