import { Vector3 } from 'three';
import { Heap } from '../math/Heap.js';
import { SLACK } from './clearance.js';
import { adjoins, type Ball, type Cell, type Cube, type FreeSpace, KEPT, surroundings } from './FreeSpace.js';

/** The distance still to go counts this much more than that gone, which trades a little length for much speed. */
const GREED = 1.1;
/** A cell is narrow, about two clearances across or less, if its side is under this many of the smallest cells'. */
const WIDE = 16;

const centre = /* @__PURE__ */ new Vector3();

/** How far to look for a way, and how hard. */
export interface SearchLimits {
  /** Ways longer than this are of no use. */
  readonly longest: number;
  /** How many cells may be visited. It is not a time, so that the same input gives the same result. */
  readonly effort: number;
  /**
   * A way through a narrow cell counts this many times longer for each halving of its size, as most such cells only line
   * a wall. At the height of either end only one halving counts, as that is where the doors are. Default 1.
   */
  readonly reluctance?: number;
}

/** What a search found. */
export interface SearchResult {
  /** The corners of a way from start to end, and its length: `Infinity` if none was found. */
  corners: Vector3[] | undefined;
  length: number;
  /** How many cells were visited. */
  effort: number;
  /** Whether it looked everywhere that it had to, before its effort ran out. */
  exhausted: boolean;
}

/** A point that has been reached, in a straight line from `previous`. */
interface Visit extends Ball {
  readonly cube: Cube;
  readonly previous: Visit | undefined;
  readonly length: number;
}

/** A cell to try to reach from a neighbour. */
interface Attempt {
  readonly priority: number;
  readonly from: Visit;
  readonly cell: Cell;
}

/** Finds a short clear way. It spreads from both ends, so an end that is shut in is soon found to be. */
export function findWay(space: FreeSpace, { longest, effort, reluctance = 1 }: SearchLimits): SearchResult {
  const { start, end } = space.passage;
  const [atStart, atEnd] = space.ends;
  const forward = new Wavefront(space, atStart, start, end, reluctance);
  const backward = new Wavefront(space, atEnd, end, start, reluctance);
  const result: SearchResult = { corners: undefined, length: Infinity, effort: 0, exhausted: false };
  let shortest = longest;
  while (Math.max(forward.queue.lowest, backward.queue.lowest) < shortest * GREED) {
    result.effort = forward.work + backward.work;
    if (result.effort > effort) return result;
    const cell = (forward.work <= backward.work ? forward : backward).advance();
    const there = cell && forward.visits.get(cell);
    const back = there && backward.visits.get(cell);
    if (!back || there.length + back.length >= shortest) continue;
    result.length = shortest = there.length + back.length;
    result.corners = [...trace(there).reverse(), ...trace(back).slice(1)];
  }
  return { ...result, exhausted: true };
}

function trace(last: Visit): Vector3[] {
  const points: Vector3[] = [];
  for (let visit: Visit | undefined = last; visit; visit = visit.previous) points.push(visit.point);
  return points;
}

/** Lazy Theta* from one end: A* over the cells, where each is joined to the furthest corner back that it can see. */
class Wavefront {
  readonly queue = new Heap<Attempt>();
  readonly visits = new Map<Cell, Visit>();
  work = 0;
  readonly #space: FreeSpace;
  readonly #goal: Vector3;
  readonly #reluctance: number;

  constructor(space: FreeSpace, cube: Cube, point: Vector3, goal: Vector3, reluctance: number) {
    this.#space = space;
    this.#goal = goal;
    this.#reluctance = reluctance;
    this.#offer({ point, gap: space.passage.surfaces.gapAt(point), cube, previous: undefined, length: 0 }, space.root);
  }

  /** Tries the most promising cell, and returns it if it was reached. */
  advance(): Cell | undefined {
    const { from, cell } = this.queue.pop();
    if (this.visits.has(cell)) return;
    const space = this.#space;
    if (!cell.examined) {
      this.work++;
      space.examine(cell);
    }
    const { anchor } = cell;
    if (anchor && !cell.children) {
      this.work++;
      const previous = this.#findCorner(from, anchor);
      if (previous) {
        const length = previous.length + previous.point.distanceTo(anchor.point);
        const visit = { point: anchor.point, gap: anchor.gap, cube: cell, previous, length };
        this.visits.set(cell, visit);
        this.#offer(visit, surroundings(cell));
        return cell;
      }
      if (space.mayPass(from.cube, cell)) space.divide(cell);
    }
    if (cell.children) this.#offer(from, cell);
  }

  /** Queues the undivided cells within `cell` that adjoin a visit's. */
  #offer(from: Visit, cell: Cell): void {
    if (cell.children) {
      for (const child of cell.children) if (adjoins(child, from.cube)) this.#offer(from, child);
    } else if ((cell.anchor || !cell.examined) && !this.visits.has(cell)) {
      const point = cell.anchor?.point ?? this.#space.locate(cell.x, cell.y, cell.z, centre);
      const corner = from.previous ?? from;
      // A cell that is larger than its neighbour may be divided, and its nearer parts must not be kept waiting.
      const via = cell.half > from.cube.half ? from.point : point;
      const estimate = corner.length + corner.point.distanceTo(via) + GREED * via.distanceTo(this.#goal);
      let priority = estimate;
      const smallest = this.#space.isAtEyeLevel(cell) ? WIDE / 2 : 1;
      for (let half = Math.max(cell.half, smallest); half < WIDE; half *= 2) priority *= this.#reluctance;
      this.queue.push({ priority, from, cell });
    }
  }

  #findCorner(from: Visit, anchor: Ball): Visit | undefined {
    if (from.previous && this.#sees(from.previous, anchor)) return from.previous;
    return this.#sees(from, anchor) ? from : undefined;
  }

  #sees(a: Ball, b: Ball): boolean {
    const { surfaces, clearance } = this.#space.passage;
    if (a.point.distanceTo(b.point) <= this.#space.reachOf(a.gap) + this.#space.reachOf(b.gap)) return true;
    return surfaces.isClear([a.point, b.point], Math.min(KEPT * clearance, a.gap) * (1 - SLACK));
  }
}
