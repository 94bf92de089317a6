import { Matrix4, type Object3D, type Vector3 } from 'three';
import { localMatrix } from '../scene/sceneGraph.js';

// Offsets of the vectors in one flat array, which is quicker to compare on every update than three's vectors.
const BASE_SCALE = 0;
const BARREL_SCALE = 3;
const BARREL_POSITION = 6;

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
  readonly #basePivot: Vector3 | undefined;
  readonly #barrelPivot: Vector3 | undefined;
  readonly #links: Link[] | null;
  readonly #seen: number[] = [];

  /** `nodes` lead down from the base, which is left out, to the muzzle. */
  constructor(base: Object3D, barrel: Object3D, nodes: Object3D[]) {
    const links = nodes
      .filter((object) => object !== barrel)
      .map((object) => ({ object, parent: object.parent, matrix: new Matrix4().copy(localMatrix(object)) }));
    this.#base = base;
    this.#barrel = barrel;
    this.#barrelParent = barrel.parent;
    this.#links = links.length > 0 ? links : null;
    this.#basePivot = base.pivot?.clone();
    this.#barrelPivot = barrel.pivot?.clone();
    base.scale.toArray(this.#seen, BASE_SCALE);
    barrel.scale.toArray(this.#seen, BARREL_SCALE);
    barrel.position.toArray(this.#seen, BARREL_POSITION);
  }

  /** Whether anything differs from when the watch was made. */
  changed(): boolean {
    const base = this.#base;
    const barrel = this.#barrel;
    const seen = this.#seen;
    if (!matches(base.scale, seen, BASE_SCALE) || !hasPivot(base, this.#basePivot)) return true;
    const isBarrelSame =
      barrel === base ||
      (barrel.parent === this.#barrelParent &&
        matches(barrel.scale, seen, BARREL_SCALE) &&
        hasPivot(barrel, this.#barrelPivot) &&
        matches(barrel.position, seen, BARREL_POSITION));
    return !isBarrelSame || this.#links?.some(hasMoved) === true;
  }
}

function hasMoved({ object, parent, matrix }: Link): boolean {
  return object.parent !== parent || !matrix.equals(localMatrix(object));
}

function hasPivot({ pivot }: Object3D, seen: Vector3 | undefined): boolean {
  return pivot && seen ? pivot.equals(seen) : !pivot && !seen;
}

function matches({ x, y, z }: Vector3, seen: number[], at: number): boolean {
  return x === seen[at] && y === seen[at + 1] && z === seen[at + 2];
}
