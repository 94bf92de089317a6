import { Heading } from '../aim/Heading.js';
import { clamp } from '../core/range.js';
import { angleBetween } from '../math/Quat.js';
import { findInterval } from '../math/search.js';
import { legsKept, trimRun } from '../path/EditLog.js';
import { framesOf } from '../path/PathFrames.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { PathSample } from '../path/PathSample.js';
import { WorkingPose } from '../scene/Pose.js';
import type { Batch } from './Batch.js';
import { fitSpans } from './fitSpans.js';
import { AT_END, AT_START, FROM, INVERSE_LENGTH, SPAN_SIZE, type SpanStore, stretchAt, TO } from './SpanStore.js';
import type { Traffic } from './Traffic.js';

/** A span's greatest errors where it is checked: a share of the path's size, and radians. */
const POSITION_TOLERANCE = 4e-6;
const ANGLE_TOLERANCE = 3e-4;
/** Fitting a leg costs about as much as this many exact poses. */
const FITTING_COST = 200;
/** The easing on a leg depends on the path to either side, for this many times the distance over which a bend is eased. */
const TIGHT_TURN_REACHES = 4;
/** A bend is eased before the inner lane slows to this share of the centre line's pace. At 0 it would fold over. */
const SLOWEST_LANE = 0.05;

const probe = /* @__PURE__ */ new PathSample();
const samples: PathSample[] = [];
const pose = /* @__PURE__ */ new WorkingPose();

/** What a crowd's bends are eased for. */
export interface BendLimits {
  /** Radians a second, at `speed`. */
  readonly turnSpeed: number;
  readonly speed: number;
  /** The greatest offset of a lane. */
  readonly width: number;
}

/**
 * The eased and rolled frames along a geometry, for many instances at once. A leg is fitted with spans only once that
 * has paid for itself, so that a path that is edited every frame is simply sampled.
 */
export class FrameTable {
  readonly geometry: PathGeometry;
  readonly limits: BendLimits;
  readonly store: SpanStore;
  /** How many numbers of the store its spans take. */
  used = 0;
  /** For each instance, the leg and the span on which it was last found. Span 0 is none. */
  legs = new Int32Array(0);
  spans = new Int32Array(0);
  /** The distance along the path at which that span starts. */
  starts = new Float64Array(0);
  /** Three numbers each: an offset, that lane's length for each unit of path at the span's start, and its growth by the end. */
  stretches = new Float64Array(0);
  readonly #heading: Heading;
  /** For each leg, its first span and its last, or 0 until it is fitted. */
  readonly #firsts: Int32Array;
  readonly #lasts: Int32Array;
  /** How often each leg has been sampled without spans. */
  readonly #visits: Uint8Array;
  /** How far a span's positions may be off. */
  readonly #tolerance: number = 0;

  /** `size` is that of the path's bounds. It takes over the legs of `earlier` that an edit has left alone, and so spoils it. */
  constructor(geometry: PathGeometry, size: number, limits: BendLimits, store: SpanStore, earlier?: FrameTable) {
    const { turnSpeed, speed, width } = limits;
    this.geometry = geometry;
    this.limits = limits;
    this.store = store;
    // At a speed of 1, the turn speed is a limit in radians for each unit of path.
    const mostTurn = Math.min(turnSpeed / speed, (1 - SLOWEST_LANE) / width);
    this.#heading = new Heading(framesOf(geometry), {
      lookAhead: 0,
      wheelbase: 0,
      isFlat: false,
      isCamera: false,
      turnSpeed: mostTurn,
      cruise: 1,
      speedAt: () => 1,
      // The inner lane must keep going forwards. Its radius is less by its offset, and mid-corner the frame is askew too.
      spreadFor: ({ sharp }, exactAt) => {
        const turn = sharp ? angleBetween(exactAt(sharp[0], -1), exactAt(sharp[1], 1)) : 0;
        return 1 / (1 / mostTurn + width / Math.cos(turn / 2));
      },
    });
    this.#firsts = new Int32Array(geometry.legCount);
    this.#lasts = new Int32Array(geometry.legCount);
    this.#visits = new Uint8Array(geometry.legCount);
    this.#tolerance = POSITION_TOLERANCE * size;
    // An edit changes rolled or climbing frames far along the path, so only upright ones can be kept.
    if (
      earlier &&
      earlier.#tolerance < 2 * this.#tolerance &&
      earlier.#heading.reach === this.#heading.reach &&
      [earlier.geometry, geometry].every(isUpright)
    ) {
      this.#tolerance = Math.max(this.#tolerance, earlier.#tolerance);
      this.#takeOver(earlier);
    }
  }

  /** Makes room for this many instances. */
  reserve(count: number): void {
    if (count <= this.legs.length) return;
    this.legs = new Int32Array(count);
    this.spans = new Int32Array(count);
    this.starts = new Float64Array(count);
    this.stretches = new Float64Array(3 * count);
  }

  /** Works out the centre line's pose for the places in a batch from `first` up to `end`. */
  locateExactly(batch: Batch, distances: Float64Array, first: number, end: number): void {
    this.#place(batch, distances, first, end);
    for (let i = first; i < end; i++) {
      this.spans[batch.indices[i]] = 0;
      this.store.hold(batch, i, this.#poseOf(samples[i]));
    }
  }

  /** Finds the centre line's pose for a place in a batch, on a span if its leg has them. */
  locate(batch: Batch, i: number, { distances, offsets }: Traffic): void {
    const index = batch.indices[i];
    const { spline } = this.geometry;
    if (!this.seek(index, distances, false)) {
      this.locateExactly(batch, distances, i, i + 1);
      return;
    }
    const { data } = this.store;
    const span = this.spans[index];
    batch.spans[i] = span;
    this.starts[index] = spline.legStarts[this.legs[index]] + data[span + FROM];
    batch.shares[i] = (distances[index] - this.starts[index]) * data[span + INVERSE_LENGTH];
    this.stretches[3 * index] = offsets[index];
    this.stretches[3 * index + 1] = stretchAt(data, span + AT_START, offsets[index]);
    this.stretches[3 * index + 2] = stretchAt(data, span + AT_END, offsets[index]) - this.stretches[3 * index + 1];
  }

  /** Finds an instance's leg and span. Returns false if that leg is not yet worth fitting, unless it `must` be. */
  seek(index: number, distances: Float64Array, must: boolean): boolean {
    const { legStarts, legLengths } = this.geometry.spline;
    let leg = findInterval(legStarts, distances[index], this.legs[index]);
    while (leg > 0 && legLengths[leg] === 0) leg--;
    this.legs[index] = leg;
    if (this.#firsts[leg] === 0) {
      if (!(must || (legLengths[leg] > 0 && ++this.#visits[leg] > FITTING_COST))) return false;
      this.#fit(leg);
    }
    const { data } = this.store;
    const along = distances[index] - legStarts[leg];
    const first = this.#firsts[leg];
    const last = this.#lasts[leg];
    let span = this.spans[index];
    if (span < first || span > last) span = 2 * along < legLengths[leg] ? first : last;
    while (span > first && along < data[span + FROM]) span -= SPAN_SIZE;
    while (span < last && along >= data[span + TO]) span += SPAN_SIZE;
    this.spans[index] = span;
    return true;
  }

  /** Puts an instance on the next span (`direction` 1) or the one before (−1). Returns false at an end, unless it `repeats`. */
  step(index: number, direction: number, repeats: boolean): boolean {
    let leg = this.legs[index];
    if (this.spans[index] !== (direction > 0 ? this.#lasts : this.#firsts)[leg]) {
      this.spans[index] += direction * SPAN_SIZE;
      return true;
    }
    const { legStarts, legLengths, legCount, length } = this.geometry.spline;
    if (!repeats && (direction > 0 ? legStarts[leg + 1] === length : legStarts[leg] === 0)) return false;
    do leg = (leg + direction + legCount) % legCount;
    while (legLengths[leg] === 0);
    if (this.#firsts[leg] === 0) this.#fit(leg);
    this.legs[index] = leg;
    this.spans[index] = (direction > 0 ? this.#firsts : this.#lasts)[leg];
    return true;
  }

  #fit(leg: number): void {
    const { geometry, store } = this;
    const { width } = this.limits;
    const start = geometry.distanceOf(leg);
    const length = geometry.legLength(leg);
    // No span could be held to less than the rounding of its coordinates.
    const tolerance = this.#tolerance + 1e-14 * (geometry.stop(leg).position.length() + start);
    const exactAt = (distance: number): WorkingPose => {
      geometry.locateOnLeg(leg, distance < length ? start + distance : Infinity, probe);
      geometry.spline.position(probe, probe.position);
      return this.#poseOf(probe);
    };
    // An error of angle moves the outer lanes, so a wide road is held to less.
    const angleTolerance = clamp(tolerance / width, ANGLE_TOLERANCE / 100, ANGLE_TOLERANCE);
    this.#firsts[leg] = store.size;
    fitSpans({ length, tolerance, angleTolerance, width, exactAt }, store);
    this.#lasts[leg] = store.size - SPAN_SIZE;
    this.used += this.#lasts[leg] - this.#firsts[leg];
  }

  /** Finds only the positions. A loop that also found the rotations would be too long to compile as a whole. */
  #place({ indices }: Batch, distances: Float64Array, first: number, end: number): void {
    const { spline } = this.geometry;
    while (samples.length < end) samples.push(new PathSample());
    for (let i = first; i < end; i++) {
      spline.locate(distances[indices[i]], samples[i]);
      spline.position(samples[i], samples[i].position);
    }
  }

  #poseOf(sample: PathSample): WorkingPose {
    const { frames } = this.#heading;
    pose.position.copy(sample.position);
    if (frames.roll) this.#heading.face(sample).lean(frames.rollAt(sample)).toQuaternion(pose.quaternion);
    else this.#heading.rotationAt(sample, pose.quaternion);
    return pose;
  }

  /** Keeps the spans of the legs that an edit has left alone, and each instance's place on them. */
  #takeOver(earlier: FrameTable): void {
    const { geometry } = this;
    // A bend reaches over the leg on either side. A tight turn shares its room with others, and so depends on more.
    const margin = TIGHT_TURN_REACHES * this.#heading.reach;
    const pastBends = (stop: number, inward: number): number => {
      const beside =
        inward > 0 ? (geometry.nextMovingLeg(stop - 1, 1) ?? stop) + 1 : (geometry.nextMovingLeg(stop, -1) ?? stop - 1);
      const leg = findInterval(geometry.spline.legStarts, geometry.distanceOf(beside) + inward * margin);
      return inward > 0 ? leg + 1 : leg;
    };
    const legsNow = new Int32Array(earlier.geometry.legCount).fill(-1);
    for (const run of legsKept(earlier.geometry, geometry))
      for (const { from, to, count } of trimRun(run, earlier.geometry, geometry, pastBends))
        for (let i = 0; i < count; i++) {
          legsNow[from + i] = to + i;
          this.#firsts[to + i] = earlier.#firsts[from + i];
          this.#lasts[to + i] = earlier.#lasts[from + i];
          this.used += this.#lasts[to + i] - this.#firsts[to + i];
          this.#visits[to + i] = earlier.#visits[from + i];
        }

    ({ legs: this.legs, spans: this.spans, starts: this.starts, stretches: this.stretches } = earlier);
    const { legs, spans, starts } = this;
    const { legStarts } = geometry.spline;
    const { data } = this.store;
    for (let index = 0; index < legs.length; index++) {
      const leg = legsNow[legs[index]];
      if (leg < 0) spans[index] = 0;
      else starts[index] = legStarts[leg] + data[spans[index] + FROM];
      legs[index] = Math.max(leg, 0);
    }
  }
}

/** Whether every frame is simply upright: there is no climb, and no waypoint says which way is top. */
function isUpright(geometry: PathGeometry): boolean {
  const { roll, horizon } = framesOf(geometry);
  return !roll && horizon.isUpright;
}
