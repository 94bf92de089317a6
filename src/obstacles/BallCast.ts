import { type Triangle, Vector3 } from 'three';
import { isOverTriangle } from './distances.js';

const normal = /* @__PURE__ */ new Vector3();
const edge = /* @__PURE__ */ new Vector3();
const offset = /* @__PURE__ */ new Vector3();
const point = /* @__PURE__ */ new Vector3();

/** Works out how far a ball gets along a line, from the triangles that are passed to `add` after `start`. */
export class BallCast {
  readonly from = new Vector3();
  readonly direction = new Vector3();
  length = 0;
  radius = 0;
  /** The first triangle that its centre goes through, or −1, how far along that is, and whether from behind. */
  crossed = -1;
  crossing = Infinity;
  isFromBehind = false;
  /** Where it first touches a triangle that it goes through. */
  #blocked = Infinity;
  /** For each triangle that it touches, where that starts and ends. Only the first `#size` numbers are in use. */
  readonly #touches: number[] = [];
  #size = 0;
  /** Where it starts and stops touching the triangle that is being added. */
  #first = 0;
  #last = 0;

  start(from: Vector3, to: Vector3, radius: number): void {
    this.from.copy(from);
    this.length = this.direction.subVectors(to, from).length();
    this.direction.normalize();
    this.radius = radius;
    this.crossed = -1;
    this.crossing = this.#blocked = Infinity;
    this.#size = 0;
  }

  /** The distance at which it is stopped, or `Infinity`. What it touches as it starts stops it only if it would go through. */
  get distance(): number {
    const touches = this.#touches;
    // The touches that overlap the start, or one another from there, are passed. Each one found restarts the loop.
    let free = 0;
    let stopped = Infinity;
    for (let at = 0; at < this.#size; at += 2) {
      if (touches[at + 1] <= free) continue;
      if (touches[at] > free) stopped = Math.min(stopped, touches[at]);
      else {
        free = touches[at + 1];
        stopped = Infinity;
        at = -2;
      }
    }
    stopped = Math.min(stopped, this.#blocked);
    return stopped <= this.length ? stopped : Infinity;
  }

  add(triangle: Triangle, index: number): void {
    const { from, direction, length, radius } = this;
    const { a, b, c } = triangle;
    const height = offset.subVectors(from, a).dot(triangle.getNormal(normal));
    const climb = direction.dot(normal);
    const endHeight = height + climb * length;
    if (Math.min(height, endHeight) > radius || Math.max(height, endHeight) < -radius) return;
    const crossing = -height / climb;
    const crosses = crossing > 1e-9 * length && crossing <= length && this.#isOver(triangle, crossing);
    this.#first = crosses ? crossing : Infinity;
    this.#last = crosses ? crossing : -Infinity;
    if (radius > 0) {
      // The ball's centre touches where it meets a face, a cylinder round an edge or a sphere round a corner.
      for (let side = -1; side <= 1; side += 2)
        if (climb !== 0 && this.#isOver(triangle, (side * radius - height) / climb))
          this.#note((side * radius - height) / climb);
      this.#addEdge(a, b);
      this.#addEdge(b, c);
      this.#addEdge(c, a);
    }
    if (this.#first <= this.#last) {
      this.#touches[this.#size++] = this.#first;
      this.#touches[this.#size++] = this.#last;
    }
    if (!crosses) return;
    this.#blocked = Math.min(this.#blocked, Math.max(this.#first, 0));
    if (crossing >= this.crossing) return;
    this.crossing = crossing;
    this.crossed = index;
    this.isFromBehind = climb > 0;
  }

  #isOver(triangle: Triangle, distance: number): boolean {
    return isOverTriangle(point.copy(this.from).addScaledVector(this.direction, distance), triangle);
  }

  /** Tries an edge, and the corner that it starts on. */
  #addEdge(start: Vector3, end: Vector3): void {
    const edgeSq = edge.subVectors(end, start).lengthSq();
    const ahead = offset.subVectors(this.from, start).dot(this.direction);
    const outside = offset.lengthSq() - this.radius ** 2;
    const along = offset.dot(edge);
    const slant = this.direction.dot(edge);
    const square = 1 - (slant * slant) / edgeSq;
    const linear = ahead - (along * slant) / edgeSq;
    const onCylinder = linear * linear - square * (outside - (along * along) / edgeSq);
    const onSphere = ahead * ahead - outside;
    for (let side = -1; side <= 1; side += 2) {
      if (onSphere >= 0) this.#note(side * Math.sqrt(onSphere) - ahead);
      const distance =
        onCylinder >= 0 && square > 1e-12 ? (side * Math.sqrt(onCylinder) - linear) / square : Number.NaN;
      if (along + distance * slant >= 0 && along + distance * slant <= edgeSq) this.#note(distance);
    }
  }

  #note(distance: number): void {
    this.#first = Math.min(this.#first, distance);
    this.#last = Math.max(this.#last, distance);
  }
}
