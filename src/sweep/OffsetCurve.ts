import { type Vector2, Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { wrap } from '../core/range.js';
import { isBackward, type Ring } from './Ring.js';

/** A crossing is looked for within this many offsets of a fold, which is enough for a corner of 165°, and in this many steps. */
const REACH = 8;
const MOST_STEPS = 400;
/** Where the path winds by more radians than this, it is a tangle, and what a loop covers may be covered by nothing else. */
const MOST_TURN = 3.5;

const incoming = /* @__PURE__ */ new Vector3();
const outgoing = /* @__PURE__ */ new Vector3();
const between = /* @__PURE__ */ new Vector3();
const axis = /* @__PURE__ */ new Vector3();
const product = /* @__PURE__ */ new Vector3();

/**
 * The line that one point of the profile draws along the rings. Inside a bend that is tighter than its offset it would
 * run backwards and cross itself, so that loop is cut off. On a closed path, indices count on past either end.
 */
export class OffsetCurve {
  readonly #rings: readonly Ring[];
  readonly #point: Vector2;
  readonly #points: Vector3[];
  /** How far along the path each point has been moved. */
  readonly #shifts: Float64Array;
  /** Whether each span still runs backwards. */
  readonly #backward: boolean[];
  /** The rings and the length of one lap. */
  readonly #count: number;
  readonly #length: number;

  constructor(rings: readonly Ring[], isLoop: boolean, point: Vector2) {
    const count = isLoop ? rings.length - 1 : rings.length;
    this.#rings = rings;
    this.#point = point;
    this.#count = count;
    this.#length = rings[rings.length - 1].distance;
    this.#points = rings.map((ring) => ring.place(point, new Vector3()));
    this.#shifts = new Float64Array(count);
    this.#backward = rings
      .slice(0, count)
      .map((ring, i) => ring.joins && isBackward(this.#stepOf(i, between), ring, rings[i + 1]));
    // Starting on a span that goes forwards keeps a fold at the seam in one piece.
    const start = this.#backward.indexOf(false);
    for (let first = start + 1; first <= start + count; first++) {
      if (!this.#backward[wrap(first, count)]) continue;
      let last = first;
      while (last < start + count && this.#backward[wrap(last + 1, count)]) last++;
      if (!this.#trim(first, last)) for (let i = start < 0 ? first : first + 1; i <= last; i++) this.#pinch(i);
      first = last;
    }
  }

  pointAt(i: number): Vector3 {
    return this.#points[wrap(i, this.#count)];
  }

  /** How far along the path a ring's point is. */
  distanceAt(i: number): number {
    return this.#ringDistance(i) + this.#shifts[wrap(i, this.#count)];
  }

  #ringAt(i: number): Ring {
    return this.#rings[wrap(i, this.#count)];
  }

  #ringDistance(i: number): number {
    return this.#ringAt(i).distance + Math.floor(i / this.#count) * this.#length;
  }

  #offsetOf(i: number, target: Vector3): Vector3 {
    return target.subVectors(this.pointAt(i), this.#ringAt(i).position);
  }

  #stepOf(span: number, target: Vector3): Vector3 {
    return target.subVectors(this.pointAt(span + 1), this.pointAt(span));
  }

  /** The nearest span on one side of another that goes forwards, or NaN if a cut or an end comes first. */
  #beside(span: number, side: number): number {
    for (let i = span + side; Math.abs(i - span) < MOST_STEPS && this.#ringAt(i).joins; i += side)
      if (!this.#backward[wrap(i, this.#count)] && !this.pointAt(i).equals(this.pointAt(i + 1))) return i;
    return NaN;
  }

  /** Finds where the curve crosses itself round some backward spans, seen along the axis that it swings about, and cuts it there. */
  #trim(first: number, last: number): boolean {
    const offset = this.#offsetOf(first, between).length();
    axis.set(0, 0, 0);
    for (let i = first; i <= last; i++) axis.add(this.#offsetOf(i, product).cross(this.#offsetOf(i + 1, between)));
    let before = this.#beside(first, -1);
    let after = this.#beside(last, 1);
    for (let step = 0; step < MOST_STEPS && before < first && after > last && after - before < this.#count; step++) {
      const back = this.#ringDistance(first) - this.#ringDistance(before + 1);
      if (Math.max(back, this.#ringDistance(after) - this.#ringDistance(last + 1)) > REACH * offset) break;
      between.subVectors(this.pointAt(after), this.pointAt(before));
      const turn = product.crossVectors(this.#stepOf(before, incoming), this.#stepOf(after, outgoing)).dot(axis);
      // The shares of the two spans at which their lines meet. Lines that do not converge send both searches outward.
      const early = turn > 0 ? product.crossVectors(between, outgoing).dot(axis) / turn : -1;
      const late = turn > 0 ? product.crossVectors(between, incoming).dot(axis) / turn : 2;
      if (early >= 0 && early <= 1 && late >= 0 && late <= 1) return this.#cut(before, early, after, late, offset);
      if (early < 0 || (early > 1 && late <= 1)) before = this.#beside(before, Math.sign(early));
      if (late > 1 || (late < 0 && early >= 0)) after = this.#beside(after, Math.sign(late));
    }
    return false;
  }

  /** Gathers the points between a share of one span and a share of another onto their crossing, if the road covers them. */
  #cut(before: number, early: number, after: number, late: number, offset: number): boolean {
    incoming.multiplyScalar(early).add(this.pointAt(before));
    outgoing.multiplyScalar(late).add(this.pointAt(after));
    // On a slope one side passes over the other. Further apart than the offset, they are two levels and no mitre.
    if (incoming.distanceTo(outgoing) > offset) return false;
    const crossing = incoming.lerp(outgoing, 0.5);
    let turn = 0;
    for (let i = before + 1; i < after; i++) turn += this.#ringAt(i).forward.angleTo(this.#ringAt(i + 1).forward);
    if (turn > MOST_TURN) return false;
    const from = lerp(this.distanceAt(before), this.distanceAt(before + 1), early);
    const to = lerp(this.distanceAt(after), this.distanceAt(after + 1), late);
    for (let i = before + 1; i <= after; i++) {
      this.pointAt(i).copy(crossing);
      this.#shifts[wrap(i, this.#count)] =
        lerp(from, to, (i - before - 1) / (after - before - 1)) - this.#ringDistance(i);
      this.#backward[wrap(i, this.#count)] = false;
    }
    return true;
  }

  /**
   * Where there is no mitre, as in a hairpin with parallel sides, a point stops at the centre of the bend. Its x and y
   * shrink by how far each leads into the bend, so that a road stays level across, even if the bend is tilted.
   */
  #pinch(i: number): void {
    const before = this.#ringAt(i - 1);
    const ring = this.#ringAt(i);
    const after = this.#ringAt(i + 1);
    const inward = axis.subVectors(after.forward, before.forward).projectOnPlane(ring.forward);
    const radius = after.position.distanceTo(before.position) / inward.length();
    const excess = this.#offsetOf(i, between).dot(inward.normalize()) - radius;
    if (!(excess > 0)) return;
    const { x, y } = this.#point;
    const byX = Math.max(ring.width * x * ring.left.dot(inward), 0);
    const byY = Math.max(ring.width * y * ring.up.dot(inward), 0);
    const shrink = excess / (byX * byX + byY * byY);
    ring.place({ x: x * (1 - shrink * byX), y: y * (1 - shrink * byY) }, this.pointAt(i));
  }
}
