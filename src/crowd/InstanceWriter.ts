import { Box3, type BufferAttribute, Matrix4, Sphere, Vector3 } from 'three';
import type { Frame } from '../math/Frame.js';
import { cubicAt } from '../spline/Spline.js';
import { type Batch, INDEX_MASK, SPAN_MASK } from './Batch.js';
import { lengthen, type Slots } from './Slots.js';
import { QW, QX, QY, QZ, type SpanStore, X, Y, Z } from './SpanStore.js';
import type { Traffic } from './Traffic.js';

/** A fingerprint that differs by more than this share has been changed by the user, and not by float32 rounding. */
const RESCALED = 1e-6;

const matrix = /* @__PURE__ */ new Matrix4();
const scale = /* @__PURE__ */ new Vector3();

/** The instance matrices of a mesh: writes poses into them, keeps their scales, and keeps the mesh's bounds true. */
export class InstanceWriter {
  readonly #slots: Slots;
  #matrices: Float32Array = new Float32Array(0);
  /** Each instance's scale, and then its fingerprint. Reading them back from float32 at every frame would let them drift. */
  #scales = new Float64Array(0);
  /** The scale that each slot had when it was first written to. */
  #firstScales = new Float64Array(0);
  #largestScale = 0;
  #geometryVersion = -1;

  constructor(slots: Slots) {
    this.#slots = slots;
  }

  /** Gets ready to write to the mesh's matrices. */
  open(): void {
    this.#matrices = this.#slots.openMatrices();
    const count = this.#matrices.length / 16;
    if (this.#scales.length >= 4 * count) return;
    this.#scales = lengthen(this.#scales, new Float64Array(4 * count));
    this.#firstScales = lengthen(this.#firstScales, new Float64Array(3 * count));
  }

  /** Puts the instances of a batch in their lanes, each at the scale that it has. `model` has their axes, unless they face +Z. */
  write(batch: Batch, { data }: SpanStore, traffic: Traffic, model: Frame | undefined): void {
    const misses = this.#writeAtKnownScales(batch, data, traffic, model);
    for (let miss = 0; miss < misses; miss++) this.#readScale(batch.indices[batch.missed[miss]]);
    if (misses > 0) this.#writeAtKnownScales(batch, data, traffic, model);
  }

  /** Shrinks an instance to a point, which is neither drawn nor hit. */
  hide(index: number): void {
    this.#matrices.fill(0, 16 * index, 16 * index + 12);
  }

  /** Hides an instance until the next `write`, which gives it back the scale that it had. */
  conceal(index: number): void {
    this.hide(index);
    this.#scales[4 * index + 3] = 0;
  }

  /** About how wide the widest instance is. */
  get width(): number {
    const { geometry } = this.#slots.mesh;
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    const { x, z } = (geometry.boundingBox as Box3).getSize(scale);
    return (Math.min(x, z) || Math.max(x, z) || 1) * (this.#largestScale || 1);
  }

  /** Gives a slot that is hidden the scale that it first had, so that no instance passes its own on to the next. */
  show(index: number): void {
    if (fingerprint(this.#matrices, 16 * index) !== 0) return;
    if (scale.fromArray(this.#firstScales, 3 * index).lengthSq() === 0) scale.setScalar(1);
    matrix
      .identity()
      .scale(scale)
      .toArray(this.#matrices, 16 * index);
  }

  /** Gives the mesh bounds that hold wherever its instances are within `margin` of `region`, so that culling and raycasts find them. */
  enclose(region: Box3, margin: number): void {
    const { mesh } = this.#slots;
    const { geometry } = mesh;
    const version = (geometry.attributes.position as BufferAttribute | undefined)?.version ?? 0;
    if (version !== this.#geometryVersion || !geometry.boundingSphere) geometry.computeBoundingSphere();
    this.#geometryVersion = version;
    const { center, radius } = geometry.boundingSphere as Sphere;
    mesh.boundingBox ??= new Box3();
    mesh.boundingSphere ??= new Sphere();
    scale.x = scale.y = scale.z = margin + (center.length() + Math.abs(radius)) * this.#largestScale;
    mesh.boundingBox.copy(region).expandByVector(scale).getBoundingSphere(mesh.boundingSphere);
  }

  /** Leaves out each instance that the program has given another scale. Lists those in `missed`, and counts them. */
  #writeAtKnownScales(batch: Batch, data: Float64Array, traffic: Traffic, model: Frame | undefined): number {
    const { indices, spans, shares, size, missed } = batch;
    const { offsets, heights, facings } = traffic;
    const hasOffsets = traffic.widest > 0;
    const hasHeights = traffic.highest > 0;
    const m = this.#matrices;
    const scales = this.#scales;
    let misses = 0;
    for (let i = 0; i < size; i++) {
      const index = indices[i] & INDEX_MASK;
      const at = 16 * index;
      const own = 4 * index;
      const known = scales[own + 3];
      if (Math.abs(fingerprint(m, at) - known) > RESCALED * Math.abs(known)) {
        missed[misses++] = i;
        continue;
      }
      const span = spans[i] & SPAN_MASK;
      const share = shares[i];
      const x = cubicAt(data, span + QX, share);
      const y = cubicAt(data, span + QY, share);
      const z = cubicAt(data, span + QZ, share);
      const w = cubicAt(data, span + QW, share);
      let atX = cubicAt(data, span + X, share);
      let atY = cubicAt(data, span + Y, share);
      let atZ = cubicAt(data, span + Z, share);

      // The frame's axes, each of length `half`.
      const half = (x * x + y * y + z * z + w * w) / 2;
      const unit = 1 / half;
      const leftX = half - y * y - z * z;
      const leftY = x * y + w * z;
      const leftZ = x * z - w * y;
      const upX = x * y - w * z;
      const upY = half - x * x - z * z;
      const upZ = y * z + w * x;
      const aheadX = x * z + w * y;
      const aheadY = y * z - w * x;
      const aheadZ = half - x * x - y * y;
      if (hasOffsets) {
        const offset = offsets[index] * unit;
        atX += offset * leftX;
        atY += offset * leftY;
        atZ += offset * leftZ;
      }
      if (hasHeights) {
        const height = heights[index] * unit;
        atX += height * upX;
        atY += height * upY;
        atZ += height * upZ;
      }

      const turned = facings[index] * unit;
      m[at + 12] = atX;
      m[at + 13] = atY;
      m[at + 14] = atZ;
      if (model) {
        for (let axis = 0; axis < 3; axis++) {
          const length = scales[own + axis];
          const left = model.left.getComponent(axis) * length * turned;
          const up = model.up.getComponent(axis) * length * unit;
          const ahead = model.forward.getComponent(axis) * length * turned;
          m[at + 4 * axis] = left * leftX + up * upX + ahead * aheadX;
          m[at + 4 * axis + 1] = left * leftY + up * upY + ahead * aheadY;
          m[at + 4 * axis + 2] = left * leftZ + up * upZ + ahead * aheadZ;
        }
        continue;
      }
      const wide = scales[own] * turned;
      const tall = scales[own + 1] * unit;
      const long = scales[own + 2] * turned;
      m[at] = leftX * wide;
      m[at + 1] = leftY * wide;
      m[at + 2] = leftZ * wide;
      m[at + 4] = upX * tall;
      m[at + 5] = upY * tall;
      m[at + 6] = upZ * tall;
      m[at + 8] = aheadX * long;
      m[at + 9] = aheadY * long;
      m[at + 10] = aheadZ * long;
    }
    return misses;
  }

  #readScale(index: number): void {
    scale.setFromMatrixScale(matrix.fromArray(this.#matrices, 16 * index));
    this.#largestScale = Math.max(this.#largestScale, scale.x, scale.y, scale.z);
    // Which axis a mirror is on shows only while the matrix is not turned. Otherwise it is x, as in three.
    const { 0: x, 5: y, 10: z } = matrix.elements;
    const mirrored = x === scale.x && y === -scale.y ? 'y' : x === scale.x && z === -scale.z ? 'z' : 'x';
    if (matrix.determinant() < 0) scale[mirrored] *= -1;
    const first = this.#firstScales;
    if (!(first[3 * index] || first[3 * index + 1] || first[3 * index + 2])) scale.toArray(first, 3 * index);
    scale.toArray(this.#scales, 4 * index);
    this.#scales[4 * index + 3] = fingerprint(this.#matrices, 16 * index);
  }
}

/** One number that a matrix keeps however it is turned, and that a mirror or a change of scale on any axis alters. */
function fingerprint(m: Float32Array, at: number): number {
  const ax = m[at];
  const ay = m[at + 1];
  const az = m[at + 2];
  const bx = m[at + 4];
  const by = m[at + 5];
  const bz = m[at + 6];
  const cx = m[at + 8];
  const cy = m[at + 9];
  const cz = m[at + 10];
  const volume = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
  const size =
    ax * ax + ay * ay + az * az + 1.37 * (bx * bx + by * by + bz * bz) + 1.81 * (cx * cx + cy * cy + cz * cz);
  return volume < 0 ? -size : size;
}
