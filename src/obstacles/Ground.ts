import type { Vector3 } from 'three';
import type { Bezier } from './Bezier.js';
import { bulgeOf, type Layer, type Surfaces } from './Surfaces.js';

/** A station is this share of a chord to one side of an edge, so that both sides of a step are seen. */
const BESIDE = 1e-7;

/** A place on a curve, and about what its leg's parameter is there. */
export interface Station {
  readonly t: number;
  readonly point: Vector3;
}

/** The surfaces, seen from above. */
export class Ground {
  readonly up: Vector3;
  readonly #surfaces: Surfaces;

  constructor(surfaces: Surfaces, up: Vector3) {
    this.#surfaces = surfaces;
    this.up = up;
  }

  /**
   * The ground at a point: the first surface below it, or the one that buries it. A hill buries a point, as it faces
   * up and comes down to the point's level somewhere. A bridge or a ceiling does not.
   */
  at(point: Vector3): Layer | undefined {
    const layers = this.#surfaces.layersAt(point, this.up);
    const below = layers.filter(({ height }) => height <= 0).length;
    let ground = layers[below - 1];
    for (const layer of layers.slice(below)) {
      const standing = ground?.normal.dot(this.up) > 0;
      if (layer.normal.dot(this.up) > 0 && (!standing || layer.foot <= Math.max(0, ground.height))) ground = layer;
      else if (standing) break;
    }
    return ground ?? layers[0];
  }

  /**
   * The places where a curve's height above the ground can be least or greatest. Within `flatness`, the curve is a row
   * of chords, and along a chord that height is linear between the edges of triangles.
   */
  stationsOn(curve: Bezier, flatness: number): Station[] {
    const { points, from, to } = curve;
    if (bulgeOf(points) > flatness && to - from > 1e-3)
      return curve.halves().flatMap((half) => this.stationsOn(half, flatness));
    const edges = this.#surfaces.edgesUnder(points[0], points[3], this.up).sort((a, b) => a - b);
    const shares = edges
      .filter((share, i) => !(share - edges[i - 1] < BESIDE))
      .flatMap((share) => [share - BESIDE, share + BESIDE])
      .filter((share) => share > 0 && share < 1);
    return [0, ...shares, 1].map((share) => ({
      t: from + share * (to - from),
      point: points[0].clone().lerp(points[3], share),
    }));
  }
}
