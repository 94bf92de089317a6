import { Triangle, Vector2, Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { OffsetCurve } from './OffsetCurve.js';
import type { Profile, Section } from './Profile.js';
import { isBackward, type Ring } from './Ring.js';

const point = /* @__PURE__ */ new Vector3();
const step = /* @__PURE__ */ new Vector3();
const normal = /* @__PURE__ */ new Vector3();
const leftChange = /* @__PURE__ */ new Vector3();
const upChange = /* @__PURE__ */ new Vector3();
const triangle = /* @__PURE__ */ new Triangle();

/** The vertices and triangles of a sweep. After its rings come two spare ones, which `setRange` moves to its ends. */
export class Surface {
  readonly ringSize: number;
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly uvs: Float32Array;
  readonly indices: Uint32Array;
  /** How far along the path each ring is, and each vertex. They differ inside a tight bend. */
  readonly ringDistances: Float64Array;
  readonly vertexDistances: Float64Array;
  /** Where each span's indices start, and then their count. */
  readonly spanStarts: Uint32Array;

  constructor(rings: readonly Ring[], isLoop: boolean, profile: Profile) {
    const isFolded = folds(rings, profile);
    const section = isFolded ? profile.splitAtPath() : profile;
    const ringSize = section.vertices.length;
    const count = rings.length && (rings.length + 2) * ringSize;
    this.ringSize = ringSize;
    this.positions = new Float32Array(3 * count);
    this.normals = new Float32Array(3 * count);
    this.uvs = new Float32Array(2 * count);
    this.ringDistances = new Float64Array(rings.map(({ distance }) => distance));
    this.vertexDistances = new Float64Array(count);
    this.spanStarts = new Uint32Array(rings.length);
    const length = this.ringDistances[rings.length - 1];
    rings.forEach((ring, i) => {
      const before = rings[i - 1]?.joins ? rings[i - 1] : ring;
      const after = ring.joins ? rings[i + 1] : ring;
      if (isLoop && (i === 0 || i === rings.length - 1))
        this.#writeRing(i, ring, rings[rings.length - 2], rings[1], length, section);
      else this.#writeRing(i, ring, before, after, 0, section);
    });
    if (isFolded) this.#unfold(rings, isLoop, section);
    this.indices = this.#join(rings, section, isFolded);
    // The spare rings start as copies of the first two, so that they lie within the mesh's bounds.
    for (const values of [this.positions, this.normals, this.uvs]) {
      const size = values.length / (rings.length + 2);
      values.copyWithin(rings.length * size, 0, 2 * size);
    }
  }

  /**
   * A normal tilts along the path where the surface widens or twists, which the rings on either side show. `lap` is the
   * path's length if the seam lies between those, and otherwise 0.
   */
  #writeRing(i: number, ring: Ring, before: Ring, after: Ring, lap: number, { vertices }: Section): void {
    const { left, up, forward, distance } = ring;
    const run = after.distance - before.distance + lap;
    leftChange.copy(after.left).multiplyScalar(after.width).addScaledVector(before.left, -before.width);
    upChange.copy(after.up).multiplyScalar(after.width).addScaledVector(before.up, -before.width);
    for (let j = 0, at = i * this.ringSize; j < vertices.length; j++, at++) {
      const vertex = vertices[j];
      ring.place(vertex.point, point).toArray(this.positions, 3 * at);
      step.copy(leftChange).multiplyScalar(vertex.point.x).addScaledVector(upChange, vertex.point.y);
      normal.copy(left).multiplyScalar(vertex.normal.x).addScaledVector(up, vertex.normal.y);
      // How far the vertex moves ahead. Inside a tight bend that falls to 0, so how far it swings stands in for it.
      const swing = step.dot(forward);
      const ahead = Math.max(run + swing, -swing);
      if (run > 0) normal.addScaledVector(forward, -step.dot(normal) / ahead).normalize();
      normal.toArray(this.normals, 3 * at);
      this.uvs[2 * at] = vertex.u;
      this.uvs[2 * at + 1] = this.vertexDistances[at] = distance;
    }
  }

  /** Cuts off the loops that the vertices draw inside tight bends. */
  #unfold(rings: readonly Ring[], isLoop: boolean, { vertices }: Section): void {
    const length = this.ringDistances[rings.length - 1];
    vertices.forEach((vertex, j) => {
      const curve = new OffsetCurve(rings, isLoop, vertex.point);
      for (let i = 0, at = j; i < rings.length; i++, at += this.ringSize) {
        curve.pointAt(i).toArray(this.positions, 3 * at);
        this.uvs[2 * at + 1] = this.vertexDistances[at] = clamp(curve.distanceAt(i), 0, length);
      }
    });
  }

  /**
   * Lists the triangles. After a fold, any that still face backwards lie under others and are left out, unless they
   * help to keep a closed profile watertight.
   */
  #join(rings: readonly Ring[], { edges, isClosed }: Section, isFolded: boolean): Uint32Array {
    const { ringSize } = this;
    const indices = new Uint32Array(6 * edges.length * Math.max(rings.length - 1, 0));
    let count = 0;
    const add = (a: number, b: number, c: number): void => {
      if (isFolded && !this.#shows(a, b, c, isClosed)) return;
      indices[count++] = a;
      indices[count++] = b;
      indices[count++] = c;
    };
    for (let span = 0; span < rings.length - 1; span++) {
      for (let edge = 0; rings[span].joins && edge < edges.length; edge++) {
        const at = span * ringSize + edges[edge];
        add(at, at + 1, at + ringSize);
        add(at + 1, at + ringSize + 1, at + ringSize);
      }
      this.spanStarts[span + 1] = count;
    }
    return indices.subarray(0, count);
  }

  #shows(a: number, b: number, c: number, fromEitherSide: boolean): boolean {
    const { positions, normals } = this;
    triangle.a.fromArray(positions, 3 * a);
    triangle.b.fromArray(positions, 3 * b);
    triangle.c.fromArray(positions, 3 * c);
    if (fromEitherSide) return triangle.getArea() > 0;
    normal
      .fromArray(normals, 3 * a)
      .add(step.fromArray(normals, 3 * b))
      .add(step.fromArray(normals, 3 * c));
    return triangle.isFrontFacing(normal.negate());
  }
}

/** Whether any corner of the profile's box ever runs backwards. If none does, no point within it can. */
function folds(rings: readonly Ring[], { box: { min, max } }: Profile): boolean {
  const corners = [min, max, new Vector2(min.x, max.y), new Vector2(max.x, min.y)];
  for (let i = 1; i < rings.length; i++) {
    const from = rings[i - 1];
    for (const corner of from.joins ? corners : [])
      if (isBackward(rings[i].place(corner, step).sub(from.place(corner, point)), from, rings[i])) return true;
  }
  return false;
}
