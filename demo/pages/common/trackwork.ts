import { CanvasTexture, MeshLambertMaterial, RepeatWrapping, Vector3 } from 'three';
import type { WaypointPath } from 'three-path-follower';
import type { Model } from './Model.js';

/** Paint for a sweep, whose u runs across it and whose v is in metres. `lines` and `thickness` are shares of its width. */
export function dashedLines(lines: number[], thickness: number, period: number): MeshLambertMaterial {
  const canvas = new OffscreenCanvas(1024, 64);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  for (const line of lines) pen.fillRect(1024 * (line - thickness / 2), 0, 1024 * thickness, 32);
  const map = Object.assign(new CanvasTexture(canvas), { wrapT: RepeatWrapping, anisotropy: 8 });
  map.repeat.y = 1 / period;
  return new MeshLambertMaterial({ map, emissive: '#b9bfce', transparent: true, depthWrite: false });
}

/** Distances along the path, evenly spread and about `spacing` apart. */
export function every(spacing: number, path: WaypointPath): number[] {
  const count = Math.round(path.length / spacing);
  return Array.from({ length: count }, (_, i) => (i * path.length) / count);
}

/** A test of whether a point is within `reach` of the ground plan of a stretch of path that is lower than `below`. */
export function footprint(path: WaypointPath, reach: number): (point: Vector3, below?: number) => boolean {
  const track = every(1, path).map((distance) => path.getPointAtDistance(distance));
  return (point, below = Infinity) =>
    track.some(({ x, y, z }) => y < below && Math.hypot(x - point.x, z - point.z) < reach);
}

/** Pillars, and how they meet the path: `depth` is from the path to their tops, and `clearance` from other stretches. */
export type Pillars = Record<'spacing' | 'radius' | 'depth' | 'clearance', number>;

/** Props the path up, except where it is upside down or another stretch runs beneath. */
export function addPillars(model: Model, path: WaypointPath, { spacing, radius, depth, clearance }: Pillars): void {
  const isOverTrack = footprint(path, clearance);
  for (const distance of every(spacing, path)) {
    const down = new Vector3(0, -1, 0).applyQuaternion(path.getFrameAtDistance(distance));
    const top = path.getPointAtDistance(distance).addScaledVector(down, depth);
    if (down.y > -0.1 || isOverTrack(top, top.y - 4)) continue;
    model.column('#e9e4dc', [radius, radius, top.y], [top.x, 0, top.z]);
    model.column('#a7a9b4', [radius + 0.5, radius + 0.3, 0.4], [top.x, 0, top.z]);
  }
}
