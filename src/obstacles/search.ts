import { Vector3 } from 'three';
import { SLACK } from './clearance.js';
import { adjoins, type Ball, type Cell, type Cube, FreeSpace, KEPT, type Passage, surroundings } from './FreeSpace.js';
import { Heap } from './Heap.js';

/** The distance still to go counts this much more than that gone, which trades a little length for much speed. */
const GREED = 1.1;
/** Cells up to this half side are narrow: two clearances across. */
const NARROW = 8;

const centre = /* @__PURE__ */ new Vector3();

/** What kind of way to look for, and how hard. */
export interface SearchLimits {
  readonly level: boolean;
  /** Ways longer than this are of no use. */
  readonly longest: number;
  /** How many cells may be visited. It is not a time, so that the same input gives the same result. */
  readonly effort: number;
}

/** The corners of a way from start to end. Without one, `exhausted` tells whether there is none or the effort ran out. */
export interface SearchResult {
  readonly corners: Vector3[] | undefined;
  readonly exhausted: boolean;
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
export function findWay(passage: Passage, { level, longest, effort }: SearchLimits): SearchResult {
  const space = new FreeSpace(passage, level);
  const [atStart, atEnd] = space.ends;
  const delay = level ? 0.02 : 0.15;
  const forward = new Wavefront(passage, space, atStart, passage.start, passage.end, delay);
  const backward = new Wavefront(passage, space, atEnd, passage.end, passage.start, delay);
  let corners: Vector3[] | undefined;
  let shortest = longest;
  while (Math.max(forward.queue.lowest, backward.queue.lowest) < shortest * GREED) {
    if (forward.work + backward.work > effort) return { corners, exhausted: false };
    const cell = (forward.work <= backward.work ? forward : backward).advance();
    const there = cell && forward.visits.get(cell);
    const back = there && backward.visits.get(cell);
    if (!back || there.length + back.length >= shortest) continue;
    shortest = there.length + back.length;
    corners = [...trace(there).reverse(), ...trace(back).slice(1)];
  }
  return { corners, exhausted: true };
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
  readonly #passage: Passage;
  readonly #space: FreeSpace;
  readonly #goal: Vector3;
  readonly #delay: number;

  /** Each halving below a narrow cell puts it off by the share `delay`, as most such cells only line a wall. */
  constructor(passage: Passage, space: FreeSpace, cube: Cube, point: Vector3, goal: Vector3, delay: number) {
    this.#passage = passage;
    this.#space = space;
    this.#goal = goal;
    this.#delay = delay;
    this.#offer({ point, gap: passage.surfaces.gapAt(point), cube, previous: undefined, length: 0 }, space.root);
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
      const previous = [from.previous, from].find((visit) => visit && this.#sees(visit, anchor));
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
      const halvings = cell.half < NARROW ? Math.log2(NARROW / cell.half) : 0;
      this.queue.push({ priority: estimate * (1 + this.#delay * halvings), from, cell });
    }
  }

  #sees(a: Ball, b: Ball): boolean {
    const { surfaces, clearance } = this.#passage;
    if (a.point.distanceTo(b.point) <= this.#space.reachOf(a.gap) + this.#space.reachOf(b.gap)) return true;
    return surfaces.isClear([a.point, b.point], Math.min(KEPT * clearance, a.gap) * (1 - SLACK));
  }
}
