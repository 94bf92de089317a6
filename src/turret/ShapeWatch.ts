import { Matrix4, type Object3D, Vector3 } from 'three';
import { localMatrix } from '../scene/sceneGraph.js';

const NO_PIVOT = /* @__PURE__ */ new Vector3();

// Offsets of the vectors that are noted for each part.
const SCALE = 0;
const PIVOT = 3;
const POSITION = 6;
const PART_SIZE = 9;

/** An object between the base and the muzzle that the turret does not turn, as it was seen. */
interface Link {
  readonly object: Object3D;
  readonly parent: Object3D | null;
  readonly matrix: Matrix4;
}

/**
 * Notices when a turret changes shape, as when its barrel recoils or a part is scaled, so that users have no refresh
 * call to make. The parts' rotations are no change of shape, and nor is the base's place, which is read every frame.
 */
export class ShapeWatch {
  readonly #base: Object3D;
  readonly #barrel: Object3D;
  readonly #barrelParent: Object3D | null;
  readonly #links: Link[] | null;
  /** The base's vectors and then the barrel's, side by side in memory. */
  readonly #seen: number[];

  /** `nodes` lead down from the base, which is left out, to the muzzle. */
  constructor(base: Object3D, barrel: Object3D, nodes: Object3D[]) {
    const links = nodes
      .filter((object) => object !== barrel)
      .map((object) => ({ object, parent: object.parent, matrix: new Matrix4().copy(localMatrix(object)) }));
    this.#base = base;
    this.#barrel = barrel;
    this.#barrelParent = barrel.parent;
    this.#links = links.length > 0 ? links : null;
    this.#seen = [base, barrel].flatMap(({ scale, pivot, position }) => [
      ...scale,
      ...(pivot ?? NO_PIVOT),
      ...position,
    ]);
  }

  /** Whether anything differs from when the watch was made. */
  changed(): boolean {
    const base = this.#base;
    const barrel = this.#barrel;
    const seen = this.#seen;
    if (!matches(base.scale, seen, SCALE) || !matches(base.pivot ?? NO_PIVOT, seen, PIVOT)) return true;
    const isBarrelSame =
      barrel === base ||
      (barrel.parent === this.#barrelParent &&
        matches(barrel.scale, seen, PART_SIZE + SCALE) &&
        matches(barrel.pivot ?? NO_PIVOT, seen, PART_SIZE + PIVOT) &&
        matches(barrel.position, seen, PART_SIZE + POSITION));
    return !isBarrelSame || this.#links?.some(hasMoved) === true;
  }
}

function hasMoved({ object, parent, matrix }: Link): boolean {
  return object.parent !== parent || !matrix.equals(localMatrix(object));
}

function matches({ x, y, z }: Vector3, seen: number[], at: number): boolean {
  return x === seen[at] && y === seen[at + 1] && z === seen[at + 2];
}
