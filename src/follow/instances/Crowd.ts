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
import { wrongType } from '../../core/check.js';
import type { Place } from '../../path/Place.js';

/** A mesh that draws many instances. */
export type CrowdMesh = InstancedMesh | BatchedMesh;

/** Where a `BatchedMesh` keeps what its renderer reads. Its `setMatrixAt` costs more than all our work on an instance. */
interface BatchedStorage {
  _matricesTexture: DataTexture;
  _instanceInfo: unknown[];
}

/** A squared scale that differs by more than this share has been changed by the user, and not by float32 rounding. */
const RESCALED = 1e-5;

const matrix = /* @__PURE__ */ new Matrix4();
const scale = /* @__PURE__ */ new Vector3();

/** The instance matrices of a mesh: writes poses into them, keeps their scales, and keeps the mesh's bounds true. */
export class Crowd {
  readonly #mesh: CrowdMesh;
  #matrices: Float32Array = new Float32Array(0);
  /** Three for each instance. Reading them back from float32 at every frame would let them drift. */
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
    if (this.#scales.length < 3 * this.count) {
      this.#scales = new Float64Array(3 * this.count);
      this.#largestScale = 0;
    }
  }

  /** Puts an instance at a place, in its frame and at the scale that it has. */
  write(index: number, { position, left, up, forward }: Place): void {
    const m = this.#matrices;
    const scales = this.#scales;
    const at = 16 * index;
    for (let axis = 0, column = at; axis < 3; axis++, column += 4) {
      const known = scales[3 * index + axis] ** 2;
      if (Math.abs(m[column] ** 2 + m[column + 1] ** 2 + m[column + 2] ** 2 - known) > RESCALED * known)
        this.#readScale(index);
    }
    const x = scales[3 * index];
    const y = scales[3 * index + 1];
    const z = scales[3 * index + 2];
    m[at] = left.x * x;
    m[at + 1] = left.y * x;
    m[at + 2] = left.z * x;
    m[at + 4] = up.x * y;
    m[at + 5] = up.y * y;
    m[at + 6] = up.z * y;
    m[at + 8] = forward.x * z;
    m[at + 9] = forward.y * z;
    m[at + 10] = forward.z * z;
    m[at + 12] = position.x;
    m[at + 13] = position.y;
    m[at + 14] = position.z;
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

  #readScale(index: number): void {
    scale.setFromMatrixScale(matrix.fromArray(this.#matrices, 16 * index));
    this.#largestScale = Math.max(this.#largestScale, scale.x, scale.y, scale.z);
    if (matrix.determinant() < 0) scale.x = -scale.x;
    scale.toArray(this.#scales, 3 * index);
  }
}
