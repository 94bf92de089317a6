import { clamp } from '../core/range.js';
import { bisect } from '../math/search.js';
import { PIECE_COUNT, PIECE_SIZE, PIECES, rowSize, START } from './LegStore.js';
import { type Cursor, parameterAt, Spline } from './Spline.js';

/** More buckets mean less bisection. A short row can afford many for each piece. */
const FEWEST_PER_PIECE = 2;
const MOST_PER_PIECE = 16;
const AFFORDABLE = 12_000;

/** Finds a piece by its distance. */
interface PieceIndex {
  /** Where each piece starts, and then where the last one ends. */
  readonly marks: Float64Array;
  /** For each piece, where it is in the spline's `data`, and its leg. */
  readonly pieces: Int32Array;
  /** For each of some evenly spaced buckets, the last piece that starts before it. There are `scale` to a unit. */
  readonly buckets: Int32Array;
  readonly scale: number;
}

/** A spline that finds any distance in constant time. Its index costs more than an edit, so it is built only once it will pay. */
export class IndexedSpline extends Spline {
  #index: PieceIndex | undefined;
  #lookups = 0;

  override locate(distance: number, cursor: Cursor): void {
    if (this.#index && distance >= 0 && distance < this.length) {
      const { marks, pieces, buckets, scale } = this.#index;
      const bucket = (distance * scale) | 0;
      const piece = bisect(marks, distance, buckets[bucket], buckets[bucket + 1]);
      cursor.t = parameterAt(this.data, pieces[2 * piece], distance - marks[piece]);
      cursor.leg = pieces[2 * piece + 1];
      cursor.distance = distance;
    } else {
      super.locate(distance, cursor);
      if (this.#lookups++ === 2 * this.legCount) this.#index = indexOf(this);
    }
  }
}

function indexOf({ data, rows, legStarts, length }: Spline): PieceIndex {
  const count = rows.reduce((sum, row) => sum + data[row + PIECE_COUNT], 0);
  const marks = new Float64Array(count + 1).fill(length, count);
  const pieces = new Int32Array(2 * count);
  const buckets = new Int32Array(clamp(AFFORDABLE, count * FEWEST_PER_PIECE, count * MOST_PER_PIECE) + 2);
  const scale = length > 1e-290 ? (buckets.length - 2) / length : 0;
  for (let leg = 0, piece = 0; leg < rows.length; leg++) {
    for (let at = rows[leg] + PIECES, end = rows[leg] + rowSize(data, rows[leg]); at < end; at += PIECE_SIZE, piece++) {
      marks[piece] = legStarts[leg] + data[at + START];
      pieces[2 * piece] = at;
      pieces[2 * piece + 1] = leg;
      buckets[((marks[piece] * scale) | 0) + 1] = piece;
    }
  }
  for (let i = 1; i < buckets.length; i++) buckets[i] = Math.max(buckets[i - 1], buckets[i]);
  return { marks, pieces, buckets, scale };
}
