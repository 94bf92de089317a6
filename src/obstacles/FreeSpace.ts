import { Quaternion, Vector3 } from 'three';
import type { Surfaces } from './Surfaces.js';

// Lengths in clearances.
/** A point with this gap is called roomy. The search misses no way that goes only through roomy points. */
const ROOMY = 4 / 3;
/** The gap that a way keeps, which leaves a little for the spline that follows it. */
export const KEPT = 1.05;
/** The side of the smallest cells: the centres of two that each hold a roomy point see one another. */
const FINEST = 0.26;
/** A cell's anchor that is moved out from a wall stands at least this far from it. */
const STAND_OFF = 2;

const nearest = /* @__PURE__ */ new Vector3();
const centre = /* @__PURE__ */ new Vector3();
const away = /* @__PURE__ */ new Vector3();

/** What a route must keep clear of, and by how much. */
export interface Room {
  readonly surfaces: Surfaces;
  readonly clearance: number;
  readonly up: Vector3;
  /** For a route that keeps to the ground, this moves a point up or down to its right height. */
  readonly settle?: (point: Vector3) => Vector3;
}

/** The two ends of a leg, in its room. */
export interface Passage extends Room {
  readonly start: Vector3;
  readonly end: Vector3;
}

/** A point, and how far it is from the nearest surface. */
export interface Ball {
  readonly point: Vector3;
  readonly gap: number;
}

/** A cube, by its centre and half its side, counted in halves of the smallest side. */
export interface Cube {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly half: number;
}

/** A cube of an octree. Once examined it has an anchor or children, or else it is blocked. */
export interface Cell extends Cube {
  readonly parent: Cell | undefined;
  examined: boolean;
  /** A point from which every roomy point of the cell is in clear view. */
  anchor: Ball | undefined;
  children: Cell[] | undefined;
}

function createCell(x: number, y: number, z: number, half: number, parent?: Cell): Cell {
  return { x, y, z, half, parent, examined: false, anchor: undefined, children: undefined };
}

/**
 * The room between the surfaces, as an octree that is divided only where a search asks. If `level`, it is a quadtree on
 * a sheet that runs from the height of the start to that of the end.
 */
export class FreeSpace {
  readonly root: Cell;
  readonly passage: Passage;
  readonly #level: boolean;
  /** The tree has its origin at the start and Y up. These are its unit and its rotation in the world. */
  readonly #unit: number;
  readonly #turn: Quaternion;
  /** The passage's end, in the tree's coordinates. */
  readonly #end: Vector3;

  constructor(passage: Passage, level: boolean) {
    const { surfaces, start, end, clearance, up } = passage;
    const span = surfaces.bounds.clone().expandByPoint(start).expandByPoint(end).getSize(centre).length();
    this.passage = passage;
    this.#level = level;
    this.#unit = (FINEST * clearance) / 2;
    this.#turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), up);
    this.#end = end.clone().sub(start).applyQuaternion(this.#turn.clone().invert()).divideScalar(this.#unit);
    this.root = createCell(0, 0, 0, 2 ** Math.ceil(Math.log2((span + 4 * clearance) / this.#unit)));
  }

  /** Small cubes round the start and the end. */
  get ends(): Cube[] {
    const { x, y, z } = this.#end;
    return [createCell(0, 0, 0, 4), createCell(x, this.#level ? 0 : y, z, 4)];
  }

  /** Whether a cube has the height of the start or the end in it. */
  isAtEyeLevel({ y, half }: Cube): boolean {
    return this.#level || y === half || Math.abs(y - this.#end.y) < half;
  }

  /** Where a place in the tree is in the world. */
  locate(x: number, y: number, z: number, target: Vector3): Vector3 {
    target.set(x, y, z);
    if (this.#level) {
      const fromStart = Math.sqrt(x * x + z * z);
      const fromEnd = Math.sqrt((x - this.#end.x) ** 2 + (z - this.#end.z) ** 2);
      target.y = (this.#end.y * fromStart) / (fromStart + fromEnd) || 0;
    }
    return target.multiplyScalar(this.#unit).applyQuaternion(this.#turn).add(this.passage.start);
  }

  /** Gives a cell an anchor, or divides it, or finds that it has no roomy point. */
  examine(cell: Cell): void {
    const { surfaces, clearance, up } = this.passage;
    cell.examined = true;
    const radius = cell.half * this.#unit * Math.sqrt(this.#level ? 2 : 3);
    const gap = surfaces.gapAt(this.locate(cell.x, cell.y, cell.z, centre), nearest);
    if (gap + radius < ROOMY * clearance) return;
    const roomyReach = this.reachOf(ROOMY * clearance);
    if (radius <= this.reachOf(gap) + roomyReach) {
      cell.anchor = { point: centre.clone(), gap };
      return;
    }
    // A cell beside a wall may all be in view from further out, which saves dividing it.
    away.subVectors(centre, nearest);
    if (this.#level) away.projectOnPlane(up);
    const shift = Math.max(STAND_OFF * clearance - gap, radius / 2);
    if (shift + radius <= this.reachOf(gap + shift) + roomyReach) {
      const point = centre.clone().add(away.setLength(shift));
      const wider = surfaces.gapAt(point);
      if (shift + radius <= this.reachOf(wider) + roomyReach) cell.anchor = { point, gap: wider };
    }
    if (!cell.anchor) this.divide(cell);
  }

  /** Gives a cell children, unless it is of the smallest size. */
  divide(cell: Cell): void {
    if (cell.half === 1) return;
    const half = cell.half / 2;
    cell.children = [];
    for (let corner = 0; corner < (this.#level ? 4 : 8); corner++) {
      const x = cell.x + (corner % 2 ? half : -half);
      const z = cell.z + (corner % 4 > 1 ? half : -half);
      const y = this.#level ? 0 : cell.y + (corner > 3 ? half : -half);
      cell.children.push(createCell(x, y, z, half, cell));
    }
  }

  /**
   * Two points with nothing nearer than their gaps see each other, with room to pass, if their reaches together span
   * the distance.
   */
  reachOf(gap: number): number {
    const kept = KEPT * this.passage.clearance;
    return gap < kept ? -Infinity : Math.sqrt(gap * gap - kept * kept);
  }

  /** Whether the place where two cubes touch might have a roomy point. */
  mayPass(a: Cube, b: Cube): boolean {
    const low = new Vector3(a.x, a.y, a.z).subScalar(a.half).max(centre.set(b.x, b.y, b.z).subScalar(b.half));
    const high = new Vector3(a.x, a.y, a.z).addScalar(a.half).min(centre.set(b.x, b.y, b.z).addScalar(b.half));
    if (this.#level) low.y = high.y = 0;
    const radius = (low.distanceTo(high) * this.#unit) / 2;
    const { x, y, z } = low.lerp(high, 0.5);
    return this.passage.surfaces.gapAt(this.locate(x, y, z, centre)) + radius >= ROOMY * this.passage.clearance;
  }
}

/** Whether two cubes overlap or share some of a face. */
export function adjoins(a: Cube, b: Cube): boolean {
  const reach = a.half + b.half;
  const x = Math.abs(a.x - b.x);
  const y = Math.abs(a.y - b.y);
  const z = Math.abs(a.z - b.z);
  return x <= reach && y <= reach && z <= reach && +(x === reach) + +(y === reach) + +(z === reach) < 2;
}

/** The smallest cell that holds a cell and all its neighbours. */
export function surroundings(cell: Cell): Cell {
  let outer = cell;
  while (outer.parent) {
    const offset = Math.max(Math.abs(outer.x - cell.x), Math.abs(outer.y - cell.y), Math.abs(outer.z - cell.z));
    if (offset + cell.half < outer.half) break;
    outer = outer.parent;
  }
  return outer;
}
