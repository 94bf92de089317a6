import { Vector3 } from 'three';
import type { PathGeometry } from '../path/PathGeometry.js';

/** A leg, or the part of it between two parameters, as the four control points whose hull holds it. */
export class Bezier {
  readonly points: readonly Vector3[];
  readonly leg: number;
  readonly from: number;
  readonly to: number;
  readonly #geometry: PathGeometry;

  constructor(geometry: PathGeometry, leg: number, from = 0, to = 1) {
    const { spline } = geometry;
    const [start, end] = [from, to].map((t) => ({ leg, t, distance: 0 }));
    const first = spline.position(start, new Vector3());
    const last = spline.position(end, new Vector3());
    const third = (to - from) / 3;
    this.points = [
      first,
      spline.derivative(start, new Vector3()).multiplyScalar(third).add(first),
      spline.derivative(end, new Vector3()).multiplyScalar(-third).add(last),
      last,
    ];
    this.leg = leg;
    this.from = from;
    this.to = to;
    this.#geometry = geometry;
  }

  /** All the legs of a path. A cut or a turn on the spot stays at the waypoint that it leaves. */
  static legsOf(geometry: PathGeometry): Bezier[] {
    return Array.from({ length: geometry.legCount }, (_, leg) => new Bezier(geometry, leg));
  }

  /** The leg's parameter halfway through. */
  get middle(): number {
    return (this.from + this.to) / 2;
  }

  /** The length of the control polygon, which is at least that of the curve. */
  get size(): number {
    const [a, b, c, d] = this.points;
    return a.distanceTo(b) + b.distanceTo(c) + c.distanceTo(d);
  }

  halves(): Bezier[] {
    const { leg, from, middle, to } = this;
    return [new Bezier(this.#geometry, leg, from, middle), new Bezier(this.#geometry, leg, middle, to)];
  }

  /** The point at the leg's parameter. */
  pointAt(t: number): Vector3 {
    return this.#geometry.spline.position({ leg: this.leg, t, distance: 0 }, new Vector3());
  }

  /** How far along the path the leg's parameter is. */
  distanceAt(t: number): number {
    const cursor = { leg: this.leg, t, distance: 0 };
    this.#geometry.spline.measure(this.leg, t, cursor);
    return cursor.distance;
  }
}
