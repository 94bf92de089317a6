import type { BatchedMesh, BufferAttribute, DataTexture, InstancedMesh } from 'three';
import { outOfRange, wrongType } from '../input/check.js';

/** A mesh that draws many instances. */
export type CrowdMesh = InstancedMesh | BatchedMesh;

/** Where a `BatchedMesh` keeps what its renderer reads. Its `setMatrixAt` costs more than all our work on an instance. */
interface BatchedStorage {
  _matricesTexture: DataTexture;
  _instanceInfo: { active: boolean }[];
  _geometryInfo: { active: boolean }[];
}

/** The places for instances in either kind of mesh: which are in use, and which are free to use again. */
export class Slots {
  readonly mesh: CrowdMesh;
  /** 1 for each slot whose instance has been removed. */
  removed: Uint8Array = new Uint8Array(0);
  /** The mesh again, unless it is an `InstancedMesh`. */
  readonly #batched: (BatchedMesh & BatchedStorage) | undefined;
  /** The removed slots are the first `#freeCount` of these. */
  #free = new Int32Array(0);
  #freeCount = 0;

  constructor(mesh: CrowdMesh) {
    if ((mesh as BatchedMesh)?.isBatchedMesh) this.#batched = mesh as BatchedMesh & BatchedStorage;
    else if (!(mesh as InstancedMesh)?.isInstancedMesh) wrongType('mesh', mesh, 'an InstancedMesh or a BatchedMesh');
    this.mesh = mesh;
  }

  /** How many slots the mesh draws from, removed ones included. */
  get count(): number {
    return this.#batched?._instanceInfo.length ?? Math.min((this.mesh as InstancedMesh).count, this.capacity);
  }

  get capacity(): number {
    return this.#batched?.maxInstanceCount ?? (this.mesh as InstancedMesh).instanceMatrix.count;
  }

  /** The instance matrices, which this flags for upload. */
  openMatrices(): Float32Array {
    const store: BufferAttribute | DataTexture =
      this.#batched?._matricesTexture ?? (this.mesh as InstancedMesh).instanceMatrix;
    store.needsUpdate = true;
    if (this.removed.length < this.capacity) {
      this.removed = lengthen(this.removed, new Uint8Array(this.capacity));
      this.#free = lengthen(this.#free, new Int32Array(this.capacity));
    }
    return ('array' in store ? store.array : store.image.data) as Float32Array;
  }

  has(index: number): boolean {
    return this.#exists(index) && !this.removed[index];
  }

  /** Puts a slot to use, a removed one if there is any, and returns its index. */
  take(geometry: number): number {
    const batched = this.#batched;
    if (batched ? !batched._geometryInfo[geometry]?.active : geometry > 0)
      outOfRange('geometry', geometry, 'the id of a geometry in the mesh');
    while (this.#freeCount > 0) {
      const index = this.#free[--this.#freeCount];
      this.removed[index] = 0;
      // The program may have lowered the mesh's count since, or deleted the instance.
      if (!this.#exists(index)) continue;
      batched?.setGeometryIdAt(index, geometry);
      batched?.setVisibleAt(index, true);
      return index;
    }
    if ((batched?.instanceCount ?? this.count) >= this.capacity)
      throw new RangeError(
        `the mesh is full, at its capacity of ${this.capacity} instances: remove one, or make it larger`,
      );
    return batched ? batched.addInstance(geometry) : (this.mesh as InstancedMesh).count++;
  }

  /** Frees a slot that is in use. A `BatchedMesh` keeps it, hidden, as adding an instance to one creates an object. */
  free(index: number): void {
    this.removed[index] = 1;
    this.#free[this.#freeCount++] = index;
    this.#batched?.setVisibleAt(index, false);
  }

  #exists(index: number): boolean {
    return index < this.count && this.#batched?._instanceInfo[index].active !== false;
  }
}

/** Copies an array to the start of a longer one, and returns that. */
export function lengthen<Numbers extends Float64Array | Int32Array | Int8Array | Uint8Array>(
  old: Numbers,
  longer: Numbers,
): Numbers {
  longer.set(old);
  return longer;
}
