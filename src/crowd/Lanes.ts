import { Vector3 } from 'three';
import { wrap } from '../core/range.js';
import { IntervalIndex } from '../math/IntervalIndex.js';
import type { PathFrames } from '../path/PathFrames.js';
import { PathSample } from '../path/PathSample.js';
import { stationsOn } from '../path/stations.js';

/*
 * A lane at offset o runs along P + o·left, so for each unit of the path it covers |forward + o·left′|, which is
 * √(1 + o·(BEND + o·SWING)). Each short span of path keeps those two numbers for its start and for its end.
 */
const BEND = 0;
const SWING = 1;
const END = 2;
const SPAN_SIZE = 4;

/** How far from steady the numbers may be along a span, as a share of them; and a turn, in radians, too slight to mind. */
const SAG = 0.004;
const STRAIGHT = 0.003;

/** An update walks through at most about this many spans. The rest of a longer leap is measured on the centre line. */
const SPAN_BUDGET = 4e6;

const probe = /* @__PURE__ */ new PathSample();
const change = /* @__PURE__ */ new Vector3();

/** Travellers along a path, one entry each. */
export interface Traffic {
  /** Along their own lanes. */
  readonly speeds: Float64Array;
  /** To the left of the centre line. */
  readonly offsets: Float64Array;
}

/** Turns distance along any lane beside a path into distance along the path. The path must have some length. */
export class Lanes {
  readonly #index: IntervalIndex;
  readonly #spans: Float64Array;

  constructor(frames: PathFrames) {
    const marks = [0];
    const spans: number[] = [];
    // Halves a span until both numbers change steadily along it.
    const addSpan = (to: number, halvings: number): void => {
      const from = marks[marks.length - 1];
      const step = (to - from) / 200;
      const [start, middle, end] = [from + step, (from + to - step) / 2, to - 2 * step].map((at) =>
        measure(frames, at, step),
      );
      const bend = Math.max(Math.sqrt(start[SWING]), Math.sqrt(end[SWING]), STRAIGHT / (to - from));
      const sag = (part: number): number => Math.abs(middle[part] - (start[part] + end[part]) / 2);
      if (halvings > 0 && (sag(BEND) > SAG * bend || sag(SWING) > 4 * SAG * bend * bend)) {
        addSpan((from + to) / 2, halvings - 1);
        addSpan(to, halvings - 1);
      } else if (to > from) {
        marks.push(to);
        spans.push(...start, ...end);
      }
    };
    for (let leg = 0; leg < frames.geometry.legCount; leg++)
      for (const { distance } of stationsOn(frames.geometry, leg, 2)) addSpan(distance, 4);
    this.#index = new IntervalIndex(Float64Array.from(marks));
    this.#spans = Float64Array.from(spans);
  }

  /** Moves the travellers from `first` up to `end` along their lanes. Past either end of the path they come on at the other. */
  advance(distances: Float64Array, { speeds, offsets }: Traffic, first: number, end: number, delta: number): void {
    const index = this.#index;
    const { marks } = index;
    const spans = this.#spans;
    const mostSpans = Math.ceil(SPAN_BUDGET / speeds.length) + 64;
    const lastSpan = marks.length - 2;
    const length = marks[lastSpan + 1];
    for (let i = first; i < end; i++) {
      const offset = offsets[i];
      let distance = distances[i];
      let travel = speeds[i] * delta;
      if (!(distance >= 0 && distance <= length)) distance = wrap(distance, length);
      for (let span = index.find(distance), left = mostSpans; left > 0 && travel !== 0; left--) {
        const at = span * SPAN_SIZE;
        const from = marks[span];
        const to = marks[span + 1];
        // The lane's length for each unit of path changes steadily across a span.
        const atStart = Math.sqrt(Math.abs(1 + offset * (spans[at + BEND] + offset * spans[at + SWING])));
        const atEnd = Math.sqrt(Math.abs(1 + offset * (spans[at + END + BEND] + offset * spans[at + END + SWING])));
        const growth = (atEnd - atStart) / (to - from);
        const here = atStart + growth * (distance - from);
        const room = travel > 0 ? ((to - distance) * (here + atEnd)) / 2 : ((from - distance) * (here + atStart)) / 2;
        if (Math.abs(travel) < Math.abs(room)) {
          travel = (2 * travel) / (here + Math.sqrt(Math.abs(here * here + 2 * growth * travel)));
          break;
        }
        if (travel > 0) span = span === lastSpan ? 0 : span + 1;
        else span = span === 0 ? lastSpan : span - 1;
        distance = marks[travel > 0 ? span : span + 1];
        travel -= room;
      }
      distance += travel;
      distances[i] = distance >= 0 && distance <= length ? distance : wrap(distance, length);
    }
  }
}

/** `BEND` and `SWING` over a short step from a distance. */
function measure(frames: PathFrames, distance: number, step: number): [number, number] {
  const leftAt = (where: number): Vector3 => {
    frames.geometry.spline.locate(where, probe);
    return frames.orient(probe).left;
  };
  change
    .copy(leftAt(distance))
    .sub(leftAt(distance + step))
    .divideScalar(-step || 1);
  return [2 * change.dot(probe.forward), change.lengthSq()];
}
