import type { Object3D, Vector3Like } from 'three';
import { localMatrix } from './sceneGraph.js';

const NO_PIVOT = { x: 0, y: 0, z: 0 };

/**
 * Notices when a turret changes shape, as when its barrel recoils or a part is scaled, so that users have no refresh
 * call to make. It ignores the rotations that the turret writes, and the base's position, which is read every frame.
 */
export class ShapeWatch {
  /** From the base down to the muzzle, each the parent of the next. */
  readonly #nodes: Object3D[];
  readonly #barrel: Object3D;
  /** The numbers last seen, in the order that they are visited. */
  readonly #seen: number[] = [];
  #cursor = 0;
  #differs = false;

  constructor(nodes: Object3D[], barrel: Object3D) {
    this.#nodes = nodes;
    this.#barrel = barrel;
    this.changed();
  }

  /** Whether anything differs from the last call. */
  changed(): boolean {
    const nodes = this.#nodes;
    this.#cursor = 0;
    this.#differs = false;
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      if (i > 0 && node.parent !== nodes[i - 1]) return true;
      if (i > 0 && node !== this.#barrel) {
        this.#visitAll(localMatrix(node).elements);
      } else {
        if (i > 0) this.#visit(node.position);
        this.#visit(node.scale);
        this.#visit(node.pivot ?? NO_PIVOT);
      }
    }
    return this.#differs;
  }

  #visit({ x, y, z }: Vector3Like): void {
    const seen = this.#seen;
    const at = this.#cursor;
    this.#cursor = at + 3;
    if (seen[at] === x && seen[at + 1] === y && seen[at + 2] === z) return;
    seen[at] = x;
    seen[at + 1] = y;
    seen[at + 2] = z;
    this.#differs = true;
  }

  #visitAll(values: number[]): void {
    const seen = this.#seen;
    const at = this.#cursor;
    this.#cursor = at + values.length;
    for (let i = 0; i < values.length; i++) {
      if (seen[at + i] === values[i]) continue;
      seen[at + i] = values[i];
      this.#differs = true;
    }
  }
}
