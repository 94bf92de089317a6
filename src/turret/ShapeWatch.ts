import { Matrix4, type Object3D, type Vector3 } from 'three';
import { localMatrix } from '../scene/sceneGraph.js';

/**
 * Notices when a turret changes shape, as when its barrel recoils or a part is scaled, so that users have no refresh
 * call to make. Each watch minds one object and leads to the next, from the base down to the muzzle.
 */
export class ShapeWatch {
  readonly #object: Object3D;
  readonly #next: ShapeWatch | null;
  /** Null for the base, which may go anywhere: its place is read every frame. */
  readonly #parent: Object3D | null;
  /** Null for the objects that the turret turns, whose rotation is no change of shape. */
  readonly #matrix: Matrix4 | null;
  /** Scale, pivot and position, side by side in memory. */
  readonly #seen: number[];

  /** Each of `nodes` is the parent of the next. */
  constructor(nodes: Object3D[], barrel: Object3D, index = 0) {
    const object = nodes[index];
    const { scale, pivot, position } = object;
    this.#object = object;
    this.#next = index + 1 < nodes.length ? new ShapeWatch(nodes, barrel, index + 1) : null;
    this.#parent = index === 0 ? null : object.parent;
    this.#matrix = index === 0 || object === barrel ? null : new Matrix4().copy(localMatrix(object));
    this.#seen = [...scale, ...(pivot ?? [0, 0, 0]), ...position];
  }

  /** Whether anything differs from when the watch was made. */
  changed(): boolean {
    for (let watch: ShapeWatch | null = this; watch !== null; watch = watch.#next) {
      if (!watch.#same()) return true;
    }
    return false;
  }

  #same(): boolean {
    const object = this.#object;
    const seen = this.#seen;
    if (this.#parent !== null && this.#parent !== object.parent) return false;
    if (this.#matrix !== null) return this.#matrix.equals(localMatrix(object));
    const { scale, pivot } = object;
    if (!matches(scale, seen, 0)) return false;
    if (pivot ? !matches(pivot, seen, 3) : seen[3] !== 0 || seen[4] !== 0 || seen[5] !== 0) return false;
    return this.#parent === null || matches(object.position, seen, 6);
  }
}

function matches({ x, y, z }: Vector3, seen: number[], at: number): boolean {
  return x === seen[at] && y === seen[at + 1] && z === seen[at + 2];
}
