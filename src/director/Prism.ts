import { Vector3 } from 'three';
import { intoView } from '../framing/fit.js';
import type { Outline } from '../framing/Outline.js';
import { Compass } from '../math/Compass.js';

/** Its sides face this many ways, evenly over half a turn. */
const SIDES = 90;

/** The stretch that something covers along a unit direction. */
interface Slab {
  readonly normal: Vector3;
  readonly low: number;
  readonly high: number;
}

const widthOf = ({ low, high }: Slab): number => high - low;

/** The upright prism that closely holds a subject, whichever way that is turned. */
export class Prism {
  /** The middle and the corners of the smallest upright box round it. The last four corners are above the first. */
  readonly centre = new Vector3();
  readonly corners: Vector3[];
  readonly #up: Vector3;
  readonly #sides: Slab[];
  readonly #slabs: Slab[];

  /** The prism reaches a `margin` beyond the subject. Its box does not. */
  constructor(outline: Outline, up: Vector3, margin = 0) {
    const matrix = intoView(new Compass(up).zero, new Vector3());
    const slices = outline.slice(matrix);
    matrix.invert();
    // Two opposite edges of each slice give both its footprint and its height.
    const points = slices.flatMap(([left, right, bottom, top, near, far]) =>
      [near, far].flatMap((z) => [new Vector3(left, bottom, z), new Vector3(right, top, z)]),
    );
    for (const point of points) point.applyMatrix4(matrix);
    const hair = 1e-6 * outline.box.getSize(new Vector3()).length();
    const slabAlong = (normal: Vector3): Slab => {
      let low = Infinity;
      let high = -Infinity;
      for (const point of points) {
        low = Math.min(low, point.dot(normal));
        high = Math.max(high, point.dot(normal));
      }
      return { normal, low: low - hair, high: high + hair };
    };
    const across = new Vector3().setFromMatrixColumn(matrix, 0);
    const sides = Array.from({ length: SIDES }, (_, i) =>
      slabAlong(across.clone().applyAxisAngle(up, (Math.PI * i) / SIDES)),
    );
    const height = slabAlong(up);
    const boxes = sides.slice(0, SIDES / 2).map((side, i) => [side, sides[i + SIDES / 2], height]);
    const areaOf = ([first, second]: Slab[]): number => widthOf(first) * widthOf(second);
    const box = boxes.reduce((best, each) => (areaOf(each) < areaOf(best) ? each : best));
    this.corners = Array.from({ length: 8 }, (_, corner) =>
      box.reduce(
        (sum, slab, i) => sum.addScaledVector(slab.normal, corner & (1 << i) ? slab.high : slab.low),
        new Vector3(),
      ),
    );
    this.centre.lerpVectors(this.corners[0], this.corners[7], 0.5);
    this.#up = up;
    this.#sides = sides;
    this.#slabs = [...sides, height].map(({ normal, low, high }) => ({
      normal,
      low: low - margin,
      high: high + margin,
    }));
  }

  contains(point: Vector3): boolean {
    return this.#slabs.every(({ normal, low, high }) => point.dot(normal) >= low && point.dot(normal) <= high);
  }

  /** The share of the way from a point to another that comes before the prism is left. */
  shareWithin(from: Vector3, to: Vector3): number {
    const shares = this.#slabs.map(({ normal, low, high }) => {
      const [start, end] = [from.dot(normal), to.dot(normal)];
      const [face, leaves] = end > start ? [high, end > high] : [low, end < Math.min(low, start)];
      return leaves ? (face - start) / (end - start) : 1;
    });
    return Math.max(Math.min(...shares), 0);
  }

  /** How wide it looks from a side, as a share of the widest that it can. */
  breadthFrom(side: Vector3): number {
    const across = side.clone().cross(this.#up);
    const alignment = ({ normal }: Slab): number => Math.abs(normal.dot(across));
    const seen = this.#sides.reduce((best, each) => (alignment(each) > alignment(best) ? each : best));
    return widthOf(seen) / Math.max(...this.#sides.map(widthOf));
  }
}
