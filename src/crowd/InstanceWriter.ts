import {
  type BatchedMesh,
  Box3,
  type BufferAttribute,
  type DataTexture,
  type InstancedMesh,
  Matrix4,
  Sphere,
  Vector3,
} from 'three';
import { wrongType } from '../input/check.js';
import type { SampleBatch } from './SampleBatch.js';

/** A mesh that draws many instances. */
export type CrowdMesh = InstancedMesh | BatchedMesh;

/** Where a `BatchedMesh` keeps what its renderer reads. Its `setMatrixAt` costs more than all our work on an instance. */
interface BatchedStorage {
  _matricesTexture: DataTexture;
  _instanceInfo: unknown[];
}

/** A fingerprint that differs by more than this share has been changed by the user, and not by float32 rounding. */
const RESCALED = 1e-6;

const matrix = /* @__PURE__ */ new Matrix4();
const scale = /* @__PURE__ */ new Vector3();

/** The instance matrices of a mesh: writes poses into them, keeps their scales, and keeps the mesh's bounds true. */
export class InstanceWriter {
  readonly #mesh: CrowdMesh;
  #matrices: Float32Array = new Float32Array(0);
  /** Each instance's scale, and then its fingerprint. Reading them back from float32 at every frame would let them drift. */
  #scales = new Float64Array(0);
  #largestScale = 0;
  #geometryVersion = -1;

  constructor(mesh: CrowdMesh) {
    if (!(mesh as InstancedMesh)?.isInstancedMesh && !(mesh as BatchedMesh)?.isBatchedMesh) {
      wrongType('mesh', mesh, 'an InstancedMesh or a BatchedMesh');
    }
    this.#mesh = mesh;
  }

  /** How many instances there are, with any gaps that deleting some has left in a batch. */
  get count(): number {
    const mesh = this.#mesh;
    if ('isInstancedMesh' in mesh) return Math.min(mesh.count, mesh.instanceMatrix.count);
    return (mesh as unknown as BatchedStorage)._instanceInfo.length;
  }

  /** Gets ready for `write`, and flags the matrices for upload. */
  open(): void {
    const mesh = this.#mesh;
    const store =
      'isInstancedMesh' in mesh ? mesh.instanceMatrix : (mesh as unknown as BatchedStorage)._matricesTexture;
    store.needsUpdate = true;
    this.#matrices = ('array' in store ? store.array : store.image.data) as Float32Array;
    if (this.#scales.length < 4 * this.count) {
      this.#scales = new Float64Array(4 * this.count);
      this.#largestScale = 0;
    }
  }

  /** Puts `count` instances from `first` on where the batch has them, each in its lane and at the scale that it has. */
  write(
    { positions, forwards, ups }: SampleBatch,
    first: number,
    count: number,
    offsets: Float64Array,
    speeds: Float64Array,
  ): void {
    const m = this.#matrices;
    const scales = this.#scales;
    this.#noticeScales(first, first + count);
    for (let i = 0; i < count; i++) {
      const from = 3 * i;
      const index = first + i;
      const at = 16 * index;

      const x = forwards[from];
      const y = forwards[from + 1];
      const z = forwards[from + 2];
      const leftX = ups[from + 1] * z - ups[from + 2] * y;
      const leftY = ups[from + 2] * x - ups[from] * z;
      const leftZ = ups[from] * y - ups[from + 1] * x;
      const forwardLength = Math.sqrt(x * x + y * y + z * z);
      const leftLength = Math.sqrt(leftX * leftX + leftY * leftY + leftZ * leftZ);
      const unit = 1 / (forwardLength * leftLength);
      const turned = speeds[index] < 0 ? -unit : unit;
      const shift = offsets[index] * forwardLength * unit;
      const wide = scales[4 * index] * forwardLength * turned;
      const tall = scales[4 * index + 1] * unit;
      const long = scales[4 * index + 2] * leftLength * turned;
      m[at] = leftX * wide;
      m[at + 1] = leftY * wide;
      m[at + 2] = leftZ * wide;
      m[at + 4] = (y * leftZ - z * leftY) * tall;
      m[at + 5] = (z * leftX - x * leftZ) * tall;
      m[at + 6] = (x * leftY - y * leftX) * tall;
      m[at + 8] = x * long;
      m[at + 9] = y * long;
      m[at + 10] = z * long;
      m[at + 12] = positions[from] + shift * leftX;
      m[at + 13] = positions[from + 1] + shift * leftY;
      m[at + 14] = positions[from + 2] + shift * leftZ;
    }
  }

  /** Gives the mesh bounds that hold wherever in `region` its instances are, so that culling and raycasts find them. */
  enclose(region: Box3): void {
    const mesh = this.#mesh;
    const { geometry } = mesh;
    const version = (geometry.attributes.position as BufferAttribute | undefined)?.version ?? 0;
    if (version !== this.#geometryVersion || !geometry.boundingSphere) geometry.computeBoundingSphere();
    this.#geometryVersion = version;
    const { center, radius } = geometry.boundingSphere as Sphere;
    mesh.boundingBox ??= new Box3();
    mesh.boundingSphere ??= new Sphere();
    scale.x = scale.y = scale.z = (center.length() + Math.abs(radius)) * this.#largestScale;
    mesh.boundingBox.copy(region).expandByVector(scale).getBoundingSphere(mesh.boundingSphere);
  }

  #noticeScales(first: number, end: number): void {
    const m = this.#matrices;
    const scales = this.#scales;
    for (let index = first; index < end; index++) {
      const known = scales[4 * index + 3];
      if (Math.abs(fingerprint(m, 16 * index) - known) > RESCALED * Math.abs(known)) this.#readScale(index);
    }
  }

  #readScale(index: number): void {
    scale.setFromMatrixScale(matrix.fromArray(this.#matrices, 16 * index));
    this.#largestScale = Math.max(this.#largestScale, scale.x, scale.y, scale.z);
    // Which axis a mirror is on shows only while the matrix is not turned. Otherwise it is x, as in three.
    const { 0: x, 5: y, 10: z } = matrix.elements;
    const mirrored = x === scale.x && y === -scale.y ? 'y' : x === scale.x && z === -scale.z ? 'z' : 'x';
    if (matrix.determinant() < 0) scale[mirrored] *= -1;
    scale.toArray(this.#scales, 4 * index);
    this.#scales[4 * index + 3] = fingerprint(this.#matrices, 16 * index);
  }
}

/** One number that a matrix keeps however it is turned, and that a mirror or a change of scale on any axis alters. */
function fingerprint(m: Float32Array, at: number): number {
  const x = m[at] ** 2 + m[at + 1] ** 2 + m[at + 2] ** 2;
  const y = m[at + 4] ** 2 + m[at + 5] ** 2 + m[at + 6] ** 2;
  const z = m[at + 8] ** 2 + m[at + 9] ** 2 + m[at + 10] ** 2;
  const volume =
    m[at] * (m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9]) +
    m[at + 1] * (m[at + 6] * m[at + 8] - m[at + 4] * m[at + 10]) +
    m[at + 2] * (m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8]);
  return (volume < 0 ? -1 : 1) * (x + 1.37 * y + 1.81 * z);
}
