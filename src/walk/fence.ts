import { Box3, Vector3 } from 'three';
import { Surfaces } from '../obstacles/Surfaces.js';

/** A fence reaches from this many eye heights above its floor, to this many. */
const HEIGHTS = [0.3, 1.7];

/**
 * Upright sheets that stand `margin` outside the edges of the floors, at eye height. An eye that keeps clear of them is
 * over a floor, so a walk can be smoothed by the same code as a route through the air.
 */
export function fence(edges: readonly Vector3[][], up: Vector3, eyeHeight: number, margin: number): Surfaces {
  const snap = (length: number): number => Math.round((8 * length) / margin);
  const keyOf = ({ x, y, z }: Vector3): number => snap(x) + Math.PI * snap(y) + Math.E * snap(z);
  const outward = edges.map(([from, to]) => new Vector3().crossVectors(to.clone().sub(from), up).normalize());
  const [leaving, arriving] = [0, 1].map((end) => new Map(edges.map((edge, i) => [keyOf(edge[end]), outward[i]])));
  const positions = edges.flatMap((edge, i) =>
    edge.flatMap((corner, end) => {
      const other = (end ? leaving : arriving).get(keyOf(corner)) ?? outward[i];
      // Two sheets meet in a mitre, which is cut short at a very sharp corner.
      const mitre = outward[i]
        .clone()
        .add(other)
        .divideScalar(Math.max(1 + outward[i].dot(other), 0.3));
      const post = mitre.multiplyScalar(margin).add(corner);
      return HEIGHTS.flatMap((height) =>
        post
          .clone()
          .addScaledVector(up, height * eyeHeight)
          .toArray(),
      );
    }),
  );
  return new Surfaces({
    positions: new Float64Array(positions),
    indices: new Uint32Array(edges.flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((corner) => 4 * i + corner))),
    parts: { starts: [0], boxes: [new Box3().setFromArray(positions)], areOneSided: [false] },
  });
}
