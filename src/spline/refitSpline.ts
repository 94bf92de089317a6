import { IndexedSpline } from './IndexedSpline.js';
import { LENGTH, type LegShape, LegStore, rowSize } from './LegStore.js';
import { joinRuns, type Run } from './runs.js';
import type { Spline } from './Spline.js';

/** A store keeps room for edits: this share of its legs, and this many numbers more. */
const SPARE_SHARE = 0.2;
const SPARE = 2000;
/** About how many numbers a leg takes. */
const USUAL_ROW = 130;

/** A spline that measures only the legs that an edit has changed. It shares those in `kept` with `earlier`. */
export function refitSpline(
  { legCount, closed }: Pick<Spline, 'legCount' | 'closed'>,
  tolerance: number,
  earlier: Spline | undefined,
  kept: readonly Run[],
  shapeOf: (leg: number) => LegShape,
): Spline {
  const old = kept.length > 0 ? earlier : undefined;
  // A full store is left behind, with the rows that no later spline will need.
  const shares = old && old.data.length - old.store.size > SPARE / 2;
  const capacity = old ? old.data.length : USUAL_ROW * legCount + SPARE;
  const store = shares ? old.store : new LegStore(capacity, tolerance);
  const rows = joinRuns(
    kept,
    legCount,
    ({ from, count }) => {
      const { rows, data } = old as Spline;
      const part = rows.slice(from, from + count);
      return shares ? part : part.map((row) => copyRow(data, row, store));
    },
    (leg, list) => list.push(store.add(shapeOf(leg))),
  );
  const wanted = (1 + SPARE_SHARE) * store.size + SPARE;
  if (!shares && Math.abs(store.data.length - wanted) > 0.75 * (wanted - store.size)) store.resize(wanted);
  const lengths = joinRuns(
    kept,
    legCount,
    ({ from, count }) => (old as Spline).legLengths.slice(from, from + count),
    (leg, list) => list.push(store.data[rows[leg] + LENGTH]),
  );
  return new IndexedSpline(store, rows, lengths, closed);
}

function copyRow(data: Float64Array, row: number, store: LegStore): number {
  const size = rowSize(data, row);
  const at = store.reserve(size);
  store.data.set(data.subarray(row, row + size), at);
  return at;
}
