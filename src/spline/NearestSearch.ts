import { findTurns, terms, turns } from '../math/polynomial.js';
import type { Xyz, XyzTarget } from '../math/types.js';
import { END } from './LegStore.js';
import { type Cursor, cubicAt, type Spline } from './Spline.js';

/** A box is six numbers: the least x, y and z, and then the greatest. */
export const BOX_SIZE = 6;
/** A stretch ends where it is this many times as far from the point as it was at `near`. */
const STRETCH = 1.25;
/** A leg that can be nearer only by rounding is passed over. Seen from the centre of a ring, that is all of them. */
const TIE = 1 - 1e-12;

const best = { leg: 0, t: 0.5, gapSq: 0.5 };
/** The point that is being searched from. */
const origin = /* @__PURE__ */ new Float64Array(3);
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
    for (let node = 2 * leaves - 1; node > 0; node--) {
      for (let axis = 0, at = node * BOX_SIZE, child = 2 * node * BOX_SIZE; axis < 3; axis++, at++, child++) {
        boxes[at] = node < leaves ? Math.min(boxes[child], boxes[child + BOX_SIZE]) : Infinity;
        boxes[at + 3] = node < leaves ? Math.max(boxes[child + 3], boxes[child + BOX_SIZE + 3]) : -Infinity;
        if (node >= leaves && node < leaves + legCount) measureAxis(spline, node - leaves, axis, boxes, at);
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
    return (x - origin[0]) ** 2 + (y - origin[1]) ** 2 + (z - origin[2]) ** 2;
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
    let gapSq = 0;
    for (let axis = 0, at = node * BOX_SIZE; axis < 3; axis++, at++)
      gapSq += Math.max(boxes[at] - origin[axis], 0, origin[axis] - boxes[at + 3]) ** 2;
    return gapSq;
  }

  /** Tries a leg between two parameters. */
  #tryPart(leg: number, from: number, to: number): void {
    if (!this.#mayBeNearer(leg)) return;
    probe.leg = leg;
    for (let i = 0, count = findTurns(6, from, to); i < count; i++) {
      probe.t = turns[i];
      const gapSq = this.#gapSqAt(probe);
      if (gapSq >= best.gapSq) continue;
      best.gapSq = gapSq;
      best.leg = leg;
      best.t = probe.t;
    }
  }

  /** Whether a cheap bound lets a leg come nearer than the best so far. It leaves the squared gap, a sextic, in `terms`. */
  #mayBeNearer(leg: number): boolean {
    const { data, rows } = this.#spline;
    for (let power = 0; power < 7; power++) terms[power] = 0;
    for (let axis = 0, at = rows[leg]; axis < 3; axis++, at += 4) {
      const offset = data[at] - origin[axis];
      const slope = data[at + 1];
      const square = data[at + 2];
      const cube = data[at + 3];
      terms[0] += offset * offset;
      terms[1] += 2 * offset * slope;
      terms[2] += 2 * offset * square + slope * slope;
      terms[3] += 2 * (offset * cube + slope * square);
      terms[4] += 2 * slope * cube + square * square;
      terms[5] += 2 * square * cube;
      terms[6] += cube * cube;
    }
    // On 0..1, a polynomial never falls below the least partial sum of its factors.
    for (let power = 0, sum = 0; power < 7; power++) {
      sum += terms[power];
      if (sum < TIE * best.gapSq) return true;
    }
    return false;
  }

  #finish(cursor: Cursor): number {
    this.#spline.measure(best.leg, best.t, cursor);
    return best.gapSq;
  }
}

/** Widens a box along one axis to hold a leg, whose extremes are at its ends or where its derivative is 0. */
function measureAxis({ data, rows }: Spline, leg: number, axis: number, boxes: Float64Array, at: number): void {
  const cubic = rows[leg] + 4 * axis;
  for (let power = 1; power < 4; power++) terms[power] = data[cubic + power];
  for (let i = 0, count = findTurns(3, 0, 1); i < count; i++) {
    const value = turns[i] < 1 ? cubicAt(data, cubic, turns[i]) : data[rows[leg] + END + axis];
    boxes[at] = Math.min(boxes[at], value);
    boxes[at + 3] = Math.max(boxes[at + 3], value);
  }
}

function setOrigin({ x, y, z }: Xyz): void {
  origin[0] = x;
  origin[1] = y;
  origin[2] = z;
}

/** The search over a geometry's spline, for `derive`. */
export const nearestSearch = ({ spline }: { readonly spline: Spline }): NearestSearch => new NearestSearch(spline);
