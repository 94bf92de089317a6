import { hermite, type PointInput, WaypointPath } from 'three-path-follower';

/** A path through points. With `tension` and `bias` both 0, it is three's own Catmull-Rom curve. */
export function pathThrough(points: PointInput[], tension: number, bias: number): WaypointPath {
  return new WaypointPath(points, { tension, bias });
}

/** The same on plain numbers: from `b` at t = 0 to `c` at t = 1. `a` and `d` only set the slopes. */
export function valueBetween([a, b, c, d]: number[], t: number, tension: number, bias: number): number {
  return hermite(a, b, c, d, t, tension, bias);
}
