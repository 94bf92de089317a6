import { bisect } from '../math/search.js';
import { refitSpline } from '../spline/refitSpline.js';
import { clipRun, joinRuns, type Run } from '../spline/runs.js';
import { type Edit, indexAfter, untouchedRuns } from './edits.js';
import { shapeOfLeg } from './legShape.js';
import { NATURAL_REACH, NaturalSlopes } from './NaturalSlopes.js';
import type { Origin, PathGeometry, Selection } from './PathGeometry.js';

/** The origin of a geometry that knows the edits that led to it. */
export class EditLog implements Origin {
  readonly path: object;
  readonly #edits: readonly Edit[];

  /** `edits` are the path's latest, in order. There must be one, as a geometry is known by its last. */
  constructor(path: object, edits: readonly Edit[]) {
    this.path = path;
    this.#edits = edits;
  }

  trace(earlier: PathGeometry): ((index: number) => number) | undefined {
    const edits = this.editsSince(earlier);
    return edits && ((index) => indexAfter(edits, index));
  }

  /** The edits that lead here from `earlier`, if they are known. */
  editsSince({ origin }: PathGeometry): Edit[] | undefined {
    const last = #edits in origin ? this.#edits.lastIndexOf(origin.#edits.at(-1) as Edit) : -1;
    return last < 0 ? undefined : this.#edits.slice(last + 1);
  }
}

/** Gives a geometry its spline and its selections, with all that it can share of an earlier one's. */
export function refit(geometry: PathGeometry, earlier: PathGeometry | undefined): void {
  const { natural, tolerance } = geometry.settings;
  const kept = earlier ? legsKept(earlier, geometry) : [];
  const solver = natural ? new NaturalSlopes(geometry) : undefined;
  geometry.spline = refitSpline(geometry, tolerance, earlier?.spline, kept, (leg) => shapeOfLeg(geometry, leg, solver));
  for (const [key, selection] of (kept.length > 0 && earlier?.selections) || [])
    geometry.selections.set(key, reselect(geometry, selection, kept));
}

/** The runs of legs that are just as they were in `earlier`: in shape, and in the waypoints at both ends. */
export function legsKept(earlier: PathGeometry, later: PathGeometry): Run[] {
  const edits = earlier.settings === later.settings && (later.origin as Partial<EditLog>).editsSince?.(earlier);
  if (!edits) return [];
  const reach = later.settings.natural ? NATURAL_REACH + 1 : 1;
  return untouchedRuns(edits, earlier.waypoints.length).flatMap(({ from, to, count }) => {
    // The closing leg is left out, as either end of the list bears on it.
    const most = Math.min(earlier.legCount - from, later.legCount - to) - (later.closed ? 1 : 0);
    const legs = { from, to, count: Math.min(count - 1, most) };
    return trimRun(legs, earlier, later, (stop, inward) => {
      let leg = inward > 0 ? stop - 1 : stop;
      for (let passed = 0; passed < reach && Math.abs(leg - stop) <= legs.count && later.hasLeg(leg + inward); ) {
        leg += inward;
        if (later.moves(leg)) passed++;
      }
      return inward > 0 ? leg + 1 : leg;
    });
  });
}

/** Trims a run of kept legs to the stops that `inward` moves its ends to. An end of an open path stays. */
export function trimRun(
  run: Run,
  earlier: PathGeometry,
  later: PathGeometry,
  inward: (stop: number, direction: number) => number,
): Run[] {
  const { from, to, count } = run;
  if (count <= 0) return [];
  const starts = !later.closed && from === 0 && to === 0;
  const ends = !later.closed && from + count === earlier.legCount && to + count === later.legCount;
  return clipRun(run, starts ? 0 : inward(to, 1), ends ? later.legCount : inward(to + count, -1));
}

/** An earlier geometry's selection, with only the stops outside the `kept` legs tested again. */
function reselect(geometry: PathGeometry, { test, stops: old }: Selection, kept: readonly Run[]): Selection {
  const keep = ({ from, to, count }: Run): number[] => {
    const [first, end] = [from, from + count].map((stop) => bisect(old, stop - 1, -1, old.length - 1) + 1);
    const part = old.slice(first, end);
    for (let i = 0; to !== from && i < part.length; i++) part[i] += to - from;
    return part;
  };
  return {
    test,
    stops: joinRuns(kept, geometry.stopCount, keep, (stop, list) => test(geometry, stop) && list.push(stop)),
  };
}
