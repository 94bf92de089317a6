import type { Vector3 } from 'three';
import { type VectorCubic, vectorAt } from '../math/vectorCubic.js';
import type { KeyStops } from './KeyStops.js';
import { type Gap, KeyRow, type Neighbour, type Spacing } from './keys.js';
import type { PathGeometry } from './PathGeometry.js';

/** Gives the slope at one end of a gap from the `change` over it and that `beside` it, over a `span` above 0. It may spoil `beside`. */
export type SlopeRule = (change: Vector3, beside: Vector3, span: number) => Vector3;

/** A vector that passes through those that some waypoints give, with a continuous rate. */
export interface KeyedVector {
  readonly row: KeyRow<Vector3>;
  cubicOver(gap: Gap<Vector3>): VectorCubic;
}

/** The curve through one field of some stops. An `up` that is filled in between two is a unit vector too. */
export function keyVector(
  geometry: PathGeometry,
  spacing: Spacing,
  stops: KeyStops,
  field: 'up' | 'lookAt',
  rule: SlopeRule,
): KeyedVector {
  const cubicOver = ({ from, to, before, after }: Gap<Vector3>): VectorCubic => {
    const change = to.clone().sub(from);
    const slope = (neighbour: Neighbour<Vector3> | undefined, own: Vector3, side: number): Vector3 =>
      neighbour?.span
        ? rule(change, neighbour.key.clone().sub(own).multiplyScalar(side), neighbour.span)
        : // A target comes to rest for a wait, but an up that did would lag behind the path.
          change.clone().multiplyScalar(!neighbour || field === 'up' ? 1 : 0);
    return [from, to, slope(before, from, -1), slope(after, to, 1)];
  };
  const given = (stop: number): Vector3 => geometry.stop(stop)[field] as Vector3;
  const row = new KeyRow(geometry, spacing, stops, given, (gap, share) => {
    const between = vectorAt(cubicOver(gap), share).clone();
    return field === 'up' ? between.normalize() : between;
  });
  return { row, cubicOver };
}
