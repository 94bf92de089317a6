import { show } from '../../input/check.js';
import { placeOf, type Row } from './Cells.js';
import { parseHeading } from './headings.js';

const BODY = /^(?:(?:body|object|obj|agent|vehicle|robot|drone|track|actor|player|marker|entity) ?(?:id|name)?|id)$/;

/** The columns of a header that may say which body a row is about. */
export const bodyColumnsIn = (header: string[]): number[] =>
  header.flatMap((cell, column) => (BODY.test(parseHeading(cell, column).words) ? column : []));

/** Watches a column of a recording for the rows of several bodies, which would make one path that leaps between them. */
export class BodyWatch {
  readonly #seen = new Set<string>();
  #last = '';
  #lastTime = Number.NEGATIVE_INFINITY;
  /** Whether any two rows share a value, as they never do in a column that only counts the rows. */
  #recurs = false;
  /** Whether the value has ever changed while the time did not move on. */
  #overlaps = false;

  /** A route may well pass one named place twice, so a name that comes back counts only if times overlap too. */
  constructor(
    private readonly column: number,
    private readonly heading: string,
    private readonly holdsNames: boolean,
  ) {}

  /** Takes the next row and its time, and throws once it is plain that there are several bodies. */
  see(row: Row, time: number): void {
    const body = row.cells[this.column];
    if (!body) return;
    const [known, changed] = [this.#seen.has(body), body !== this.#last];
    this.#recurs ||= known;
    this.#overlaps ||= changed && time <= this.#lastTime;
    const comesBack = known && changed;
    if (this.holdsNames ? comesBack && this.#overlaps : comesBack || (this.#recurs && this.#overlaps)) {
      const bodies = [...new Set(this.#seen).add(body)].slice(0, 2).map(show).join(' and ');
      const advice = `keep only the rows of one ${this.heading}`;
      throw new RangeError(`${placeOf(row, this.column, this.heading)} has several bodies, ${bodies}; ${advice}`);
    }
    // The values of a long recording are not all worth keeping: bodies take turns early, or repeat at once.
    if (this.#seen.size < 10_000) this.#seen.add(body);
    [this.#last, this.#lastTime] = [body, time];
  }
}
