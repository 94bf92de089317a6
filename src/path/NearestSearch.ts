import { type Box3, Vector3 } from 'three';
import { cubeTerm, hermiteBetween, squareTerm } from '../core/cubic.js';
import { type CubicHit, nearestOnCubic } from '../spline/nearestOnCubic.js';
import type { Spline } from '../spline/Spline.js';
import { Place } from './Place.js';

/** A stretch ends where it is this many times as far from the point as it was at `near`. */
const STRETCH = 1.25;
const BOX = 6;

const controls = /* @__PURE__ */ new Float64Array(12);
const hit: CubicHit = { t: 0.5, gapSq: 0.5 };
const best = { leg: 0, t: 0.5, gapSq: 0.5 };
const origin = /* @__PURE__ */ new Vector3();
const slope = /* @__PURE__ */ new Vector3();
/** The ends of the part of a leg that is being looked at. */
const from = /* @__PURE__ */ new Place();
const to = /* @__PURE__ */ new Place();
const start = /* @__PURE__ */ new Place();
const end = /* @__PURE__ */ new Place();

/** Finds the exact nearest point on a spline, through a binary tree of boxes round its legs. */
export class NearestSearch {
  /** The squared gap to the point last found. */
  gapSq = 0;
  readonly #spline: Spline;
  /** Least and greatest x, y and z. Node n has the children 2n and 2n + 1, and the leaves are the legs, in order. */
  readonly #boxes: Float64Array;
  readonly #firstLeaf: number;

  constructor(spline: Spline) {
    this.#spline = spline;
    this.#firstLeaf = 2 ** Math.ceil(Math.log2(spline.legCount));
    const boxes = new Float64Array(2 * this.#firstLeaf * BOX);
    origin.set(0, 0, 0);
    for (let node = 2 * this.#firstLeaf - 1; node > 0; node--) {
      const leg = node - this.#firstLeaf;
      if (leg >= 0 && leg < spline.legCount) this.#loadLeg(leg);
      for (let axis = 0, at = node * BOX; axis < 3; axis++, at++) {
        if (leg < 0) {
          const child = at + node * BOX;
          boxes[at] = Math.min(boxes[child], boxes[child + BOX]);
          boxes[at + 3] = Math.max(boxes[child + 3], boxes[child + BOX + 3]);
        } else if (leg < spline.legCount) {
          boundAxis(axis, boxes, at);
        } else {
          boxes[at] = Infinity;
          boxes[at + 3] = -Infinity;
        }
      }
    }
    this.#boxes = boxes;
  }

  /** The tightest box round the spline. */
  bounds(target: Box3): Box3 {
    target.min.fromArray(this.#boxes, BOX);
    target.max.fromArray(this.#boxes, BOX + 3);
    return target;
  }

  /** Moves `place` to the point of the whole spline that is nearest `point`. */
  anywhere(point: Vector3, place: Place): void {
    origin.copy(point);
    best.gapSq = Infinity;
    this.#descend(1);
    this.#finish(place);
  }

  /** Moves `place` to the nearest point that it can reach without going much further from `point` on the way. */
  nearby(point: Vector3, place: Place): void {
    const spline = this.#spline;
    origin.copy(point);
    spline.locate(place);
    this.#walk(place, -1, start);
    this.#walk(place, 1, end);
    best.leg = place.leg;
    best.t = place.t;
    best.gapSq = this.#measureGap(place).gapSq;
    this.#tryBetween(start, place);
    this.#tryBetween(place, end);
    this.#finish(place);
  }

  /** Tries the spline from one place on to another, which on a closed spline may be past the seam. */
  #tryBetween(first: Place, last: Place): void {
    const { legCount } = this.#spline;
    const lastLeg = last.distance < first.distance ? last.leg + legCount : last.leg;
    for (let leg = first.leg; leg <= lastLeg; leg++) {
      from.t = leg === first.leg ? first.t : 0;
      to.t = leg === lastLeg ? last.t : 1;
      this.#loadPart(leg % legCount);
      this.#tryPart();
    }
  }

  /** Walks `edge` from `place` to where the stretch ends. */
  #walk(place: Place, direction: number, edge: Place): void {
    const spline = this.#spline;
    const radius = STRETCH * Math.sqrt(this.#measureGap(place).gapSq);
    const room = spline.closed
      ? 0.999 * spline.length
      : direction > 0
        ? spline.length - place.distance
        : place.distance;
    for (let walked = 0; ; ) {
      edge.distance = place.distance + direction * walked;
      spline.locate(edge);
      const inside = radius - Math.sqrt(this.#measureGap(edge).gapSq);
      if (inside <= 0 || walked >= room) return;
      // No step as short as `inside` can leave the stretch.
      walked = Math.min(walked + Math.max(inside, radius / 8, room * 1e-9), room);
    }
  }

  /** Sets `gapSq` for a located place. */
  #measureGap(place: Place): this {
    const { x, y, z } = this.#spline.position(place, place.position);
    this.gapSq = (x - origin.x) ** 2 + (y - origin.y) ** 2 + (z - origin.z) ** 2;
    return this;
  }

  #descend(node: number): void {
    if (node >= this.#firstLeaf) {
      this.#loadLeg(node - this.#firstLeaf);
      this.#tryPart();
      return;
    }
    const earlier = this.#gapSqToBox(2 * node);
    const later = this.#gapSqToBox(2 * node + 1);
    const nearer = later < earlier ? 2 * node + 1 : 2 * node;
    if (Math.min(earlier, later) < best.gapSq) this.#descend(nearer);
    if (Math.max(earlier, later) < best.gapSq) this.#descend(nearer ^ 1);
  }

  #gapSqToBox(node: number): number {
    const boxes = this.#boxes;
    const at = node * BOX;
    const x = Math.max(boxes[at] - origin.x, 0, origin.x - boxes[at + 3]);
    const y = Math.max(boxes[at + 1] - origin.y, 0, origin.y - boxes[at + 4]);
    const z = Math.max(boxes[at + 2] - origin.z, 0, origin.z - boxes[at + 5]);
    return x * x + y * y + z * z;
  }

  #loadLeg(leg: number): void {
    from.t = 0;
    to.t = 1;
    this.#loadPart(leg);
  }

  /** Loads the Bézier controls, relative to `origin`, of a leg between the parameters of `from` and `to`. */
  #loadPart(leg: number): void {
    for (let side = 0; side < 2; side++) {
      const edge = side ? to : from;
      const third = (side ? from.t - to.t : to.t - from.t) / 3;
      edge.leg = leg;
      const { x, y, z } = this.#spline.position(edge, edge.position).sub(origin);
      this.#spline.derivative(edge, slope);
      controls[9 * side] = x;
      controls[9 * side + 1] = y;
      controls[9 * side + 2] = z;
      controls[3 + 3 * side] = x + third * slope.x;
      controls[4 + 3 * side] = y + third * slope.y;
      controls[5 + 3 * side] = z + third * slope.z;
    }
  }

  #tryPart(): void {
    nearestOnCubic(controls, hit);
    if (hit.gapSq >= best.gapSq) return;
    best.gapSq = hit.gapSq;
    best.leg = from.leg;
    best.t = from.t + hit.t * (to.t - from.t);
  }

  #finish(place: Place): void {
    place.leg = best.leg;
    place.t = best.t;
    this.gapSq = best.gapSq;
    this.#spline.arcs.measure(place);
    this.#spline.position(place, place.position);
  }
}

/** Writes the least and greatest value of the loaded cubic on one axis: at an end, or where its derivative is zero. */
function boundAxis(axis: number, boxes: Float64Array, at: number): void {
  const first = controls[axis];
  const last = controls[9 + axis];
  const m0 = 3 * (controls[3 + axis] - first);
  const m1 = 3 * (last - controls[6 + axis]);
  const square = squareTerm(last - first, m0, m1);
  const cube = cubeTerm(last - first, m0, m1);
  // This form of the quadratic formula loses no digits, and a root that is NaN or infinite just fails the range test.
  const q = -(square + (square < 0 ? -1 : 1) * Math.sqrt(square * square - 3 * cube * m0));
  const valueAt = (t: number): number => (t > 0 && t < 1 ? hermiteBetween(first, last, m0, m1, t) : first);
  const values = [first, last, valueAt(q / (3 * cube)), valueAt(m0 / q)];
  boxes[at] = Math.min(...values);
  boxes[at + 3] = Math.max(...values);
}
