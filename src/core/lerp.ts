import { cosine } from './easings.js';

/** Blends from `a` (exactly, at t = 0) to `b` (exactly, at t = 1). Extrapolates outside 0..1. */
export function lerp(a: number, b: number, t: number): number {
  return (1 - t) * a + t * b;
}

/** `lerp` that starts and ends at rest. Outside 0..1 it folds back. */
export function lerpCosine(a: number, b: number, t: number): number {
  return lerp(a, b, cosine(t));
}

/** Blends the corners of a square, named by their (u, v): along `u`, then `v`. */
export function bilerp(v00: number, v10: number, v01: number, v11: number, u: number, v: number): number {
  return lerp(lerp(v00, v10, u), lerp(v01, v11, u), v);
}

/** Blends the corners of a cube, named by their (u, v, w): along `u`, then `v`, then `w`. */
export function trilerp(
  v000: number,
  v100: number,
  v010: number,
  v110: number,
  v001: number,
  v101: number,
  v011: number,
  v111: number,
  u: number,
  v: number,
  w: number,
): number {
  return lerp(bilerp(v000, v100, v010, v110, u, v), bilerp(v001, v101, v011, v111, u, v), w);
}
