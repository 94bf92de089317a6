import { MathUtils, type MeshLambertMaterial, Vector3 } from 'three';
import type { Stage } from '../../shared/Stage.js';
import type { Model } from './Model.js';

const LEAVES = ['#2f7a5b', '#3f9166', '#5ba86b'];

/** From `min` to `max`. It is seeded, so scenery is the same on every visit. */
export function random(min: number, max: number): number {
  return MathUtils.lerp(min, max, MathUtils.seededRandom());
}

export function pick<T>(choices: readonly T[]): T {
  return choices[Math.floor(random(0, choices.length))];
}

/** `count` random points on the ground, from `inner` to `outer` units away from the origin. */
export function scatter(count: number, inner: number, outer: number): Vector3[] {
  return Array.from({ length: count }, () =>
    new Vector3().setFromCylindricalCoords(Math.sqrt(random(inner ** 2, outer ** 2)), random(0, 2 * Math.PI), 0),
  );
}

/** Swaps the stage's tiles for one flat colour. */
export function paintGround({ ground }: Stage, color: string): void {
  (ground.material as MeshLambertMaterial).setValues({ map: null, color });
}

export function addTree(model: Model, { x, y, z }: Vector3, height: number): void {
  const leaves = pick(LEAVES);
  model.column('#6b4a3a', [0.05 * height, 0.05 * height, 0.2 * height], [x, y, z], 4);
  model.column(leaves, [0.3 * height, 0, 0.55 * height], [x, y + 0.18 * height, z], 6);
  model.column(leaves, [0.22 * height, 0, 0.52 * height], [x, y + 0.48 * height, z], 6);
}

/** A ring of mountains, about `distance` from the origin. */
export function addMountains(model: Model, distance: number): void {
  for (const { x, z } of scatter(60, distance, 1.3 * distance)) {
    const height = distance * random(0.03, 0.1);
    model.column('#66759b', [height * random(1.8, 2.6), 0, height], [x, 0, z], 5);
  }
}
