import { lerp } from '../core/lerp.js';
import { clamp, wrap } from '../core/range.js';
import { type Batch, INDEX_MASK, SPAN_MASK } from './Batch.js';
import type { FrameTable } from './FrameTable.js';
import { AT_END, AT_START, FROM, INVERSE_LENGTH, stretchAt, TO } from './SpanStore.js';
import type { Traffic } from './Traffic.js';

/** An update walks through at most about this many spans. The rest of a longer leap is measured on the centre line. */
const SPAN_BUDGET = 4e6;

/** The seconds of one update. Instances stop at an end of the path, unless it `repeats`. */
export interface Stride {
  delta: number;
  repeats: boolean;
}

/** Moves a batch's instances along their lanes, and finds the centre line's pose for each. */
export function advance(batch: Batch, traffic: Traffic, table: FrameTable, stride: Stride): void {
  const { indices, size, missed } = batch;
  // With under one instance a leg, poses are worked out exactly: spans would take more room than the crowd.
  if (traffic.count < table.geometry.legCount) {
    for (let i = 0; i < size; i++) walk(indices[i], traffic, table, stride);
    table.locateExactly(batch, traffic.distances, 0, size);
    return;
  }
  const misses = advanceWithinSpans(batch, traffic, table, stride);
  for (let miss = 0; miss < misses; miss++) {
    walk(indices[missed[miss]], traffic, table, stride);
    table.locate(batch, missed[miss], traffic);
  }
}

/** Moves the instances that stay on the span where they were last found. Lists the rest in `missed`, and counts them. */
function advanceWithinSpans(batch: Batch, traffic: Traffic, table: FrameTable, { delta }: Stride): number {
  const { indices, size, spans: found, shares, missed } = batch;
  const { distances, currentSpeeds, offsets } = traffic;
  const { spans, starts, stretches } = table;
  const { data } = table.store;
  const hasLanes = traffic.widest > 0;
  let misses = 0;
  for (let i = 0; i < size; i++) {
    const index = indices[i] & INDEX_MASK;
    const span = spans[index] & SPAN_MASK;
    const distance = distances[index];
    const rate = data[span + INVERSE_LENGTH];
    const share = (distance - starts[index]) * rate;
    let move = currentSpeeds[index] * delta;
    if (hasLanes) {
      if (!(stretches[3 * index] === offsets[index] && share > 0 && share < 1)) {
        missed[misses++] = i;
        continue;
      }
      const growth = stretches[3 * index + 2];
      move = moveFor(move, stretches[3 * index + 1] + growth * share, growth * rate);
    }
    const reached = share + move * rate;
    found[i] = span;
    shares[i] = reached;
    if (reached > 0 && reached < 1) distances[index] = distance + move;
    else missed[misses++] = i;
  }
  return misses;
}

/** Moves an instance along its lane, span by span. */
function walk(index: number, traffic: Traffic, table: FrameTable, { delta, repeats }: Stride): void {
  const { distances } = traffic;
  const { spline } = table.geometry;
  const { legStarts } = spline;
  const offset = traffic.offsets[index];
  let travel = traffic.currentSpeeds[index] * delta;
  if (offset !== 0 && travel !== 0 && spline.length > 0) {
    keepOnPath(index, distances, spline.length, repeats);
    table.seek(index, distances, true);
    let along = distances[index] - legStarts[table.legs[index]];
    for (let left = SPAN_BUDGET / traffic.count + 64; left > 0; left--) {
      const { data } = table.store;
      const span = table.spans[index];
      const passed = along - data[span + FROM];
      const atStart = stretchAt(data, span + AT_START, offset);
      const atEnd = stretchAt(data, span + AT_END, offset);
      const growth = (atEnd - atStart) * data[span + INVERSE_LENGTH];
      const here = atStart + growth * passed;
      const room = (travel > 0 ? (data[span + TO] - along) * (here + atEnd) : -passed * (here + atStart)) / 2;
      if (Math.abs(travel) <= Math.abs(room)) {
        travel = moveFor(travel, here, growth) || room;
        break;
      }
      travel -= room;
      if (!table.step(index, travel > 0 ? 1 : -1, repeats)) {
        // It has run off an end, and `keepOnPath` will put it exactly there.
        travel *= Infinity;
        break;
      }
      along = table.store.data[table.spans[index] + (travel > 0 ? FROM : TO)];
    }
    distances[index] = legStarts[table.legs[index]] + along;
  }
  distances[index] += travel;
  keepOnPath(index, distances, spline.length, repeats);
}

/** The length of an instance's lane over a signed distance along the path. Beyond `most`, the centre line stands in for it. */
export function laneLength(index: number, traffic: Traffic, table: FrameTable, distance: number, most: number): number {
  const { legs, spans } = table;
  const ownLeg = legs[index];
  const ownSpan = spans[index];
  const offset = traffic.offsets[index];
  const direction = distance < 0 ? -1 : 1;
  table.seek(index, traffic.distances, true);
  let along = traffic.distances[index] - table.geometry.spline.legStarts[legs[index]];
  let left = Math.abs(distance);
  let length = 0;
  for (;;) {
    const { data } = table.store;
    const span = spans[index];
    const part = Math.min(left, Math.abs(data[span + (direction > 0 ? TO : FROM)] - along));
    const middle = (along + (direction * part) / 2 - data[span + FROM]) * data[span + INVERSE_LENGTH];
    length += part * lerp(stretchAt(data, span + AT_START, offset), stretchAt(data, span + AT_END, offset), middle);
    left -= part;
    if (!(left > 0 && length < most)) break;
    table.step(index, direction, true);
    along = table.store.data[spans[index] + (direction > 0 ? FROM : TO)];
  }
  legs[index] = ownLeg;
  spans[index] = ownSpan;
  return length + left;
}

/** How far along the path a travel along a lane goes, where the lane is `stretch` times as long and that grows steadily. */
function moveFor(travel: number, stretch: number, growth: number): number {
  return (2 * travel) / (stretch + Math.sqrt(stretch * stretch + 2 * growth * travel));
}

/** Wraps or clamps an instance's distance onto a path of this length. */
export function keepOnPath(index: number, distances: Float64Array, length: number, repeats: boolean): void {
  const distance = distances[index];
  if (distance < 0 || distance > length)
    distances[index] = repeats ? wrap(distance, length) || 0 : clamp(distance, 0, length);
}
