import type { Vector3 } from 'three';
import { bisect } from './search.js';

/** The length of the straight lines through some points. */
export function polylineLength(points: readonly Vector3[]): number {
  return points.reduce((sum, point, i) => sum + point.distanceTo(points[i - 1] ?? point), 0);
}

/** How far along those lines each point is. */
export function distancesAlong(points: readonly Vector3[]): number[] {
  let length = 0;
  return points.map((point, i) => (length += point.distanceTo(points[i - 1] ?? point)));
}

/** The point at a place on those lines, given the rising place of each of their points. */
export function pointAlong(points: readonly Vector3[], places: readonly number[], place: number): Vector3 {
  const i = bisect(places, place, 0, points.length - 2);
  return points[i].clone().lerp(points[i + 1], (place - places[i]) / (places[i + 1] - places[i]) || 0);
}

/** Points along a line that are equally far apart, and about `spacing`. The two ends are among them. */
export function spaceEvenly(line: readonly Vector3[], spacing: number): Vector3[] {
  const distances = distancesAlong(line);
  const length = distances[line.length - 1];
  const count = Math.max(1, Math.round(length / spacing));
  return Array.from({ length: count + 1 }, (_, step) => pointAlong(line, distances, (length * step) / count));
}
