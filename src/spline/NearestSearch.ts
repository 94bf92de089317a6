import type { Xyz, XyzTarget } from '../math/types.js';
import { BOX_SIZE, readBox } from './bounds.js';
import { type CubicHit, nearestOnCubic } from './nearestOnCubic.js';
import type { Cursor, Spline } from './Spline.js';

/** A stretch ends where it is this many times as far from the point as it was at `near`. */
const STRETCH = 1.25;

const controls = /* @__PURE__ */ new Float64Array(12);
const hit: CubicHit = { t: 0.5, gapSq: 0.5 };
const best = { leg: 0, t: 0.5, gapSq: 0.5 };
const origin: XyzTarget = { x: 0.5, y: 0.5, z: 0.5 };
const point: XyzTarget = { x: 0.5, y: 0.5, z: 0.5 };
const probe: Cursor = { distance: 0.5, leg: 0, t: 0.5 };
/** The ends of the stretch that is being looked at. */
const start: Cursor = { distance: 0.5, leg: 0, t: 0.5 };
const end: Cursor = { distance: 0.5, leg: 0, t: 0.5 };

/** Finds the exact nearest point on a spline, through a binary tree of boxes round its legs. */
export class NearestSearch {
  /** Least and greatest x, y and z. Node 1 is the root, node n has the children 2n and 2n + 1, and the legs come last. */
  readonly boxes: Float64Array;
  readonly #spline: Spline;
  readonly #firstLeaf: number;

  constructor(spline: Spline) {
    const legCount = spline.legCount;
    const leaves = 2 ** Math.ceil(Math.log2(Math.max(legCount, 2)));
    const boxes = new Float64Array(2 * leaves * BOX_SIZE);
    for (let leg = 0, at = leaves * BOX_SIZE; leg < leaves; leg++, at += BOX_SIZE) {
      if (leg < legCount) readBox(spline, leg, boxes, at);
      else boxes.fill(Infinity, at, at + 3).fill(-Infinity, at + 3, at + BOX_SIZE);
    }
    for (let node = leaves - 1; node > 0; node--) {
      for (let axis = 0, at = node * BOX_SIZE, child = 2 * at; axis < 3; axis++, at++, child++) {
        boxes[at] = Math.min(boxes[child], boxes[child + BOX_SIZE]);
        boxes[at + 3] = Math.max(boxes[child + 3], boxes[child + BOX_SIZE + 3]);
      }
    }
    this.#spline = spline;
    this.#firstLeaf = leaves;
    this.boxes = boxes;
  }

  /** Moves the cursor to the point of the whole spline that is nearest `to`, and returns the squared gap. */
  anywhere(to: Xyz, cursor: Cursor): number {
    setOrigin(to);
    best.gapSq = Infinity;
    this.#descend(1);
    return this.#finish(cursor);
  }

  /** The same, for the nearest point that the cursor can reach without going much further from `to` on the way. */
  nearby(to: Xyz, cursor: Cursor): number {
    setOrigin(to);
    this.#spline.locate(cursor.distance, cursor);
    best.leg = cursor.leg;
    best.t = cursor.t;
    best.gapSq = this.#gapSqAt(cursor);
    this.#walk(cursor, -1, start);
    this.#walk(cursor, 1, end);
    this.#tryBetween(start, cursor);
    this.#tryBetween(cursor, end);
    return this.#finish(cursor);
  }

  /** Tries the spline from one place on to another, which on a closed spline may be past the seam. */
  #tryBetween(first: Cursor, last: Cursor): void {
    const legCount = this.#spline.legCount;
    const lastLeg = last.distance < first.distance ? last.leg + legCount : last.leg;
    for (let leg = first.leg; leg <= lastLeg; leg++)
      this.#tryPart(leg % legCount, leg === first.leg ? first.t : 0, leg === lastLeg ? last.t : 1);
  }

  /** Walks `edge` from a place to where the stretch ends. */
  #walk({ distance }: Cursor, direction: number, edge: Cursor): void {
    const { closed, length } = this.#spline;
    const radius = STRETCH * Math.sqrt(best.gapSq);
    const room = closed ? 0.999 * length : direction > 0 ? length - distance : distance;
    for (let walked = 0; ; ) {
      this.#spline.locate(distance + direction * walked, edge);
      const inside = radius - Math.sqrt(this.#gapSqAt(edge));
      if (inside <= 0 || walked >= room) return;
      // No step as short as `inside` can leave the stretch.
      walked = Math.min(walked + Math.max(inside, radius / 8, room * 1e-9), room);
    }
  }

  #gapSqAt(cursor: Cursor): number {
    const { x, y, z } = this.#spline.position(cursor, point);
    return (x - origin.x) ** 2 + (y - origin.y) ** 2 + (z - origin.z) ** 2;
  }

  #descend(node: number): void {
    if (node >= this.#firstLeaf) {
      this.#tryPart(node - this.#firstLeaf, 0, 1);
      return;
    }
    const earlier = this.#gapSqToBox(2 * node);
    const later = this.#gapSqToBox(2 * node + 1);
    const nearer = later < earlier ? 2 * node + 1 : 2 * node;
    if (Math.min(earlier, later) < best.gapSq) this.#descend(nearer);
    if (Math.max(earlier, later) < best.gapSq) this.#descend(nearer ^ 1);
  }

  #gapSqToBox(node: number): number {
    const boxes = this.boxes;
    const at = node * BOX_SIZE;
    const x = Math.max(boxes[at] - origin.x, 0, origin.x - boxes[at + 3]);
    const y = Math.max(boxes[at + 1] - origin.y, 0, origin.y - boxes[at + 4]);
    const z = Math.max(boxes[at + 2] - origin.z, 0, origin.z - boxes[at + 5]);
    return x * x + y * y + z * z;
  }

  /** Tries a leg between two parameters, as a Bézier cubic about the origin. */
  #tryPart(leg: number, from: number, to: number): void {
    probe.leg = leg;
    for (let side = 0; side < 2; side++) {
      const third = (side ? from - to : to - from) / 3;
      probe.t = side ? to : from;
      this.#spline.position(probe, point);
      controls[9 * side] = point.x - origin.x;
      controls[9 * side + 1] = point.y - origin.y;
      controls[9 * side + 2] = point.z - origin.z;
      const slope = this.#spline.derivative(probe, point);
      controls[3 + 3 * side] = controls[9 * side] + third * slope.x;
      controls[4 + 3 * side] = controls[9 * side + 1] + third * slope.y;
      controls[5 + 3 * side] = controls[9 * side + 2] + third * slope.z;
    }
    nearestOnCubic(controls, hit);
    if (hit.gapSq >= best.gapSq) return;
    best.gapSq = hit.gapSq;
    best.leg = leg;
    best.t = from + hit.t * (to - from);
  }

  #finish(cursor: Cursor): number {
    this.#spline.measure(best.leg, best.t, cursor);
    return best.gapSq;
  }
}

function setOrigin({ x, y, z }: Xyz): void {
  origin.x = x;
  origin.y = y;
  origin.z = z;
}

/** The search over a geometry's spline, for its `derive`. */
export const nearestSearch = ({ spline }: { readonly spline: Spline }): NearestSearch => new NearestSearch(spline);
