import { Vector3 } from 'three';
import type { Bezier } from './Bezier.js';
import { bulgeOf } from './distances.js';
import type { Layer, Surfaces } from './Surfaces.js';

/** Surfaces touch if they are within this share of the scenery's size, as vertices are 32-bit. */
const TOUCHING = 1e-7;
/** A gap in a floor is only a crack, up to this share of the scenery's size. */
const CRACK = 3e-6;

/** A place at which a curve's height above the ground is checked, and roughly its leg's parameter there. */
export interface Station {
  readonly t: number;
  readonly point: Vector3;
}

/** The surfaces, seen from above. */
export class Ground {
  readonly up: Vector3;
  readonly #surfaces: Surfaces;
  readonly #size: number;
  readonly #headroom: number;
  /** Two level directions, at an angle to anything that is likely to be built. */
  readonly #ways: Vector3[];

  constructor(surfaces: Surfaces, up: Vector3, headroom: number) {
    this.#surfaces = surfaces;
    this.#size = surfaces.bounds.getSize(new Vector3()).length();
    this.#headroom = headroom;
    this.up = up;
    const across = new Vector3(Math.E, Math.SQRT2, Math.PI).cross(up).setLength(this.#size);
    this.#ways = [across, across.clone().cross(up)];
  }

  /**
   * The ground at a point: the first surface below it, or the one that buries it. A hill buries a point, as it faces
   * up and comes down to the point's level somewhere. A bridge, a ceiling or an upper storey does not.
   */
  at(point: Vector3): Layer | undefined {
    let ground = this.#choose(point);
    if (this.#facesUp(ground)) return ground;
    // The point may be over a crack, so the ground just to either side of it is tried.
    for (const way of this.#ways) {
      const [one, other] = [CRACK, -CRACK].map((step) => this.#choose(point.clone().addScaledVector(way, step)));
      if (one && other && Math.max(one.height, other.height) < (ground?.height ?? Infinity)) ground = one;
    }
    return ground;
  }

  #choose(point: Vector3): Layer | undefined {
    const slack = TOUCHING * this.#size;
    // Where two faces touch, as at the rim of an arch, the underside comes first.
    const rank = ({ height, normal }: Layer): number => height + Math.sign(normal.dot(this.up)) * slack;
    const layers = this.#surfaces.layersAt(point, this.up).sort((a, b) => rank(a) - rank(b));
    const below = layers.filter((layer) => rank(layer) <= 2 * slack).length;
    // Over a hole in a building's floor, its roof is not the ground.
    if (below === 0 && this.#facesUp(layers[1]) && this.#facesDown(layers[0]) && layers[0].foot <= slack) return;
    let ground = layers[below - 1];
    // Where rubble pokes through a floor, an underside lies just over it, though the point is in open air.
    const floor = layers[below - 2];
    if (
      this.#facesDown(ground) &&
      this.#facesDown(layers[below]) &&
      floor &&
      ground.height - floor.height < this.#headroom
    )
      ground = floor;
    for (const layer of layers.slice(below)) {
      const standing = this.#facesUp(ground);
      const facesUp = this.#facesUp(layer);
      if (standing && (!facesUp || layer.foot > Math.max(0, ground.height) + slack)) break;
      if (standing && this.#isStorey(point, ground, layer)) break;
      if (facesUp) ground = layer;
    }
    return ground ?? layers[0];
  }

  /** Whether there is nothing under a point, and a ceiling with headroom over it. */
  isInVoid(point: Vector3): boolean {
    const [lowest] = this.#surfaces.layersAt(point, this.up);
    return this.#facesDown(lowest) && lowest.height > this.#headroom;
  }

  #facesUp(layer: Layer | undefined): boolean {
    return !!layer && layer.normal.dot(this.up) > 0;
  }

  #facesDown(layer: Layer | undefined): boolean {
    return !!layer && layer.normal.dot(this.up) < 0;
  }

  /** Whether two layers are floors of one mesh with room between them, and not the bottom and top of a solid. */
  #isStorey(point: Vector3, lower: Layer, upper: Layer): boolean {
    if (lower.foot !== upper.foot || upper.height - lower.height <= this.#headroom) return false;
    // Layers of one mesh share its bottom and its top. With up reversed, `foot` gives the top.
    const inverted = this.#surfaces.layersAt(point, this.up.clone().negate());
    const topOf = (layer: Layer): number | undefined => inverted.find(({ height }) => height === -layer.height)?.foot;
    if (topOf(lower) !== topOf(upper)) return false;
    const middle = point.clone().addScaledVector(this.up, (lower.height + upper.height) / 2);
    return this.#ways.some((way) => !this.#surfaces.depthToward(middle, way.clone().add(middle)));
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
    // A station stands to each side of an edge, so that both sides of a step are seen.
    const beside = (TOUCHING * this.#size) / points[0].distanceTo(points[3]);
    const shares = edges
      .filter((share, i) => !(share - edges[i - 1] < 2 * beside))
      .flatMap((share) => [share - beside, share + beside])
      .filter((share) => share > 0 && share < 1);
    return [0, ...shares, 1].map((share) => ({
      t: from + share * (to - from),
      point: points[0].clone().lerp(points[3], share),
    }));
  }
}
