import { BufferAttribute, type BufferGeometry, Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { clamp, wrap } from '../core/range.js';
import { bisect } from '../math/search.js';
import type { Surface } from './Surface.js';

/** The update range of each attribute. three's `addUpdateRange` would create an object on every frame. */
const uploads = /* @__PURE__ */ new WeakMap<BufferAttribute, { start: number; count: number }>();
const normal = /* @__PURE__ */ new Vector3();

/** An end of the range, which cuts a span short. */
class End {
  /** The part of the geometry's index that has that span. */
  start = 0;
  stop = 0;
  /** The first vertex of the ring that is cut off, and of the spare ring that stands in for it. */
  ring = 0;
  spare = 0;
}

/**
 * Draws a stretch of a surface. Whole spans are chosen by the draw range, and the span at each end is joined to a spare
 * ring at the exact distance. For a stretch across a closed path's seam, the index is rotated to start elsewhere.
 */
export class DrawnRange {
  readonly #geometry: BufferGeometry;
  readonly #surface: Surface;
  readonly #closed: boolean;
  readonly #tail = new End();
  readonly #head = new End();
  /** Which of the surface's indices comes first in the geometry's. */
  #firstIndex = 0;

  /** Gives the geometry the surface's triangles. */
  constructor(geometry: BufferGeometry, surface: Surface, closed: boolean) {
    this.#geometry = geometry;
    this.#surface = surface;
    this.#closed = closed;
    geometry.setIndex(new BufferAttribute(surface.indices.slice(), 1));
  }

  set(wantedFrom: number, wantedTo: number): void {
    const { ringDistances, indices } = this.#surface;
    const length = ringDistances[ringDistances.length - 1] ?? 0;
    let from = Number.isFinite(wantedFrom) && this.#closed ? wantedFrom : clamp(wantedFrom, 0, length);
    let to = Number.isFinite(wantedTo) && this.#closed ? wantedTo : clamp(wantedTo, 0, length);
    const isWhole = to - from >= length;
    if (this.#closed) {
      from = wrap(from, length);
      to = wrap(to, length);
      if (to < from) to += length;
    }
    const { start: oldTail, stop: oldTailStop } = this.#tail;
    const { start: oldHead, stop: oldHeadStop } = this.#head;
    this.#tail.start = this.#tail.stop = this.#head.start = this.#head.stop = 0;
    if (isWhole || !(from < to && indices.length > 0)) this.#geometry.setDrawRange(0, isWhole ? Infinity : 0);
    else this.#cut(from, to, length);
    this.#write(oldTail, oldTailStop);
    this.#write(oldHead, oldHeadStop);
    this.#write(this.#tail.start, this.#tail.stop);
    this.#write(this.#head.start, this.#head.stop);
  }

  /** `to` may be on the next lap. */
  #cut(from: number, to: number, length: number): void {
    const geometry = this.#geometry;
    const tail = this.#tail;
    const head = this.#head;
    const { ringDistances, spanStarts, indices } = this.#surface;
    const laps = to > length ? 1 : 0;
    const first = bisect(ringDistances, from, 0, ringDistances.length - 2);
    let last = bisect(ringDistances, to - laps * length, 0, ringDistances.length - 2);
    while (last > 0 && ringDistances[last] === to - laps * length) last--;
    const count = spanStarts[last + 1] + laps * indices.length - spanStarts[first];
    // Only when both ends are on one span, with all the rest between them, is that span needed twice.
    if (count > (geometry.index as BufferAttribute).count) {
      geometry.dispose();
      geometry.setIndex(new BufferAttribute(new Uint32Array(count), 1));
    }
    const mustRotate = wrap(spanStarts[first] - this.#firstIndex, indices.length) + count > indices.length;
    if (mustRotate) this.#firstIndex = spanStarts[first];
    tail.start = wrap(spanStarts[first] - this.#firstIndex, indices.length);
    tail.stop = tail.start + spanStarts[first + 1] - spanStarts[first];
    head.stop = tail.start + count;
    head.start = head.stop - (spanStarts[last + 1] - spanStarts[last]);
    this.#placeEnd(tail, first, 0, from);
    this.#placeEnd(head, last, 1, to - laps * length);
    if (mustRotate) this.#write(0, Math.max(count, indices.length));
    geometry.setDrawRange(tail.start, count);
  }

  /** Puts a spare ring at a distance on a span, in place of the span's first ring (`side` 0) or its second (1). */
  #placeEnd(end: End, span: number, side: number, distance: number): void {
    const { ringSize, ringDistances, vertexDistances } = this.#surface;
    const { attributes } = this.#geometry;
    end.ring = (span + side) * ringSize;
    end.spare = (ringDistances.length + side) * ringSize;
    for (const name in attributes) {
      const attribute = attributes[name] as BufferAttribute;
      const { array, itemSize } = attribute;
      for (let j = 0, at = span * ringSize; j < ringSize; j++, at++) {
        const run = vertexDistances[at + ringSize] - vertexDistances[at];
        const share = run > 0 ? clamp((distance - vertexDistances[at]) / run, 0, 1) : side;
        const spare = (end.spare + j) * itemSize;
        for (let part = 0, from = at * itemSize; part < itemSize; part++, from++)
          array[spare + part] = lerp(array[from], array[from + ringSize * itemSize], share);
        if (name === 'normal') normal.fromArray(array, spare).normalize().toArray(array, spare);
      }
      upload(attribute, end.spare, end.spare + ringSize);
    }
  }

  /** Brings a part of the geometry's index up to date. */
  #write(start: number, stop: number): void {
    const { indices, ringSize } = this.#surface;
    const index = this.#geometry.index as BufferAttribute;
    const tail = this.#tail;
    const head = this.#head;
    for (let at = start; at < stop; at++) {
      let vertex = at < Math.max(indices.length, head.stop) ? indices[(at + this.#firstIndex) % indices.length] : 0;
      if (at >= tail.start && at < tail.stop && vertex < tail.ring + ringSize) vertex += tail.spare - tail.ring;
      else if (at >= head.start && at < head.stop && vertex >= head.ring) vertex += head.spare - head.ring;
      if (index.array[at] === vertex) continue;
      index.array[at] = vertex;
      upload(index, at, at + 1);
    }
  }
}

/** Has some items of an attribute uploaded, along with any that are waiting to be. */
function upload(attribute: BufferAttribute, first: number, end: number): void {
  const { updateRanges, itemSize } = attribute;
  const range = uploads.get(attribute) ?? { start: 0, count: 0 };
  const isWaiting = updateRanges.includes(range);
  const stop = Math.max(end * itemSize, isWaiting ? range.start + range.count : 0);
  range.start = Math.min(first * itemSize, isWaiting ? range.start : Infinity);
  range.count = stop - range.start;
  if (!isWaiting) updateRanges.push(range);
  uploads.set(attribute, range);
  attribute.needsUpdate = true;
}
