import type { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { spaceEvenly } from '../math/polyline.js';
import type { Bezier } from '../obstacles/Bezier.js';
import type { Surfaces } from '../obstacles/Surfaces.js';
import type { Walker } from './buildNavMesh.js';

// Lengths in eye heights.
/** The floor is probed for between these two depths below the eye. */
const PROBE_DEPTHS = [0.25, 1.7];
/** The distance between probes along a walk, and along a rough plan of one. */
const STRIDE = 0.07;
const LONG_STRIDE = 0.25;
/** Steps are smoothed over this many strides each way. */
const GLIDE = 4;
/** How far the eye may be from its height over a flat floor. */
const TOLERANCE = 0.025;

/** The height of a walker's eye over the real floors. */
export class EyeLevel {
  readonly #surfaces: Surfaces;
  readonly #up: Vector3;
  readonly #walker: Walker;

  constructor(surfaces: Surfaces, up: Vector3, walker: Walker) {
    this.#surfaces = surfaces;
    this.#up = up;
    this.#walker = walker;
  }

  /** Moves a point that is about at eye height up or down to just that. */
  readonly settle = (point: Vector3): Vector3 => point.addScaledVector(this.#up, this.#lackAt(point));

  /** Points at eye height over some corners and between them. Only the first corner's height need be known. */
  strideOver(corners: readonly Vector3[]): Vector3[] {
    const stride = LONG_STRIDE * this.#walker.eyeHeight;
    const later = corners.slice(1).flatMap((corner, i) => spaceEvenly([corners[i], corner], stride).slice(1));
    return this.#settleEach([corners[0].clone(), ...later]);
  }

  /** Points at eye height at short, even steps along a line, smoothed so that stairs become a slope. */
  glideOver(line: readonly Vector3[]): Vector3[] {
    const points = this.#settleEach(spaceEvenly(line, STRIDE * this.#walker.eyeHeight));
    const heights = points.map((point) => point.dot(this.#up));
    const last = points.length - 1;
    // Mirrored through each end, so that the ends keep their heights.
    const heightAt = (i: number): number => {
      const end = clamp(i, 0, last);
      return 2 * heights[end] - heights[clamp(2 * end - i, 0, last)];
    };
    return points.map((point, i) => {
      let sum = 0;
      for (let k = -GLIDE; k <= GLIDE; k++) sum += (GLIDE + 1 - Math.abs(k)) * heightAt(i + k);
      return point.addScaledVector(this.#up, sum / (GLIDE + 1) ** 2 - heights[i]);
    });
  }

  /** The parameter at which a curve is furthest from eye height, if that is more than gliding over the steps there explains. */
  findWrongHeight(curve: Bezier): number | undefined {
    const { eyeHeight, step } = this.#walker;
    const count = Math.floor(curve.size / (2 * STRIDE * eyeHeight));
    let [found, worst]: [number | undefined, number] = [undefined, TOLERANCE * eyeHeight];
    for (let i = 1; i < count; i++) {
      const point = curve.pointAt(i / count);
      const lack = this.#lackAt(point, Infinity);
      if (Math.abs(lack) <= worst) continue;
      const along = curve
        .pointAt((i + 0.5) / count)
        .sub(point)
        .projectOnPlane(this.#up)
        .setLength(GLIDE * STRIDE * eyeHeight);
      const nearby = [-1, 1].map((way) => this.#lackAt(point.clone().addScaledVector(along, way)));
      const error = Math.max(Math.min(lack, ...nearby), -Math.max(lack, ...nearby), Math.abs(lack) - 0.8 * step);
      if (error > worst) [found, worst] = [i / count, error];
    }
    return found;
  }

  /** Settles each point from the height of the one before, and so keeps to one storey. */
  #settleEach(points: Vector3[]): Vector3[] {
    const up = this.#up;
    let height = points[0].dot(up);
    for (const point of points) height = this.settle(point.addScaledVector(up, height - point.dot(up))).dot(up);
    return points;
  }

  /** How far a point is below eye height, or `otherwise` if there is no floor. The probe is a ball, so it spans a crack. */
  #lackAt(point: Vector3, otherwise = 0): number {
    const { eyeHeight, radius } = this.#walker;
    const [from, to] = PROBE_DEPTHS.map((depth) => point.clone().addScaledVector(this.#up, -depth * eyeHeight));
    const drop = PROBE_DEPTHS[0] * eyeHeight + this.#surfaces.cast(from, to, radius / 4) + radius / 4;
    return drop < Infinity ? eyeHeight - drop : otherwise;
  }
}
