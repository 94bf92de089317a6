import { Box3, Vector3 } from 'three';
import { wrap } from '../core/range.js';
import { Itinerary } from '../follow/Itinerary.js';
import { DEFAULT_SECONDS } from '../follow/timing/choosePace.js';
import { checkKeys, checkSigned, LARGEST, wrongType } from '../input/check.js';
import { Ruler } from '../math/Ruler.js';
import type { Course } from '../path/Course.js';
import type { AnyCurve } from '../path/fitCurve.js';
import { asPath, type WaypointPath } from '../path/WaypointPath.js';
import { BATCH_SIZE, beginBatches, sampleBatch } from './batch.js';
import { type CrowdMesh, InstanceWriter } from './InstanceWriter.js';
import { Lanes } from './Lanes.js';

/** Options of `PathInstances`. They give the first values of its arrays. */
export interface PathInstancesOptions {
  /** Units a second along each instance's own lane. Default: the path's length in 10 s. */
  speed?: number;
  /** How far each lane is to the left of the path. Instances take them in turn. Default `[0]`. */
  lanes?: readonly number[];
}

/** An update walks through at most about this many spans of lane, so that a huge delta still returns at once. */
const SPAN_BUDGET = 4e6;

const region = /* @__PURE__ */ new Box3();
const margin = /* @__PURE__ */ new Vector3();

/** Moves every instance of a mesh along a path, which lies in the mesh's own coordinates. Instances face +Z. */
export class PathInstances {
  readonly mesh: CrowdMesh;
  readonly path: WaypointPath;
  /** Each instance's speed along its own lane, in units a second. Below 0 it turns round and drives the other way. */
  speeds = new Float64Array(0);
  /** How far each instance is to the left of the path. */
  offsets = new Float64Array(0);
  #distances = new Float64Array(0);
  readonly #crowd: InstanceWriter;
  readonly #speed: number | undefined;
  readonly #laneOffsets: readonly number[];
  #course: Course | undefined;
  #itinerary: Itinerary | undefined;
  #lanes: Lanes | undefined;
  readonly #frame = { delta: 0, widest: 0 };

  constructor(mesh: CrowdMesh, path: AnyCurve, options: PathInstancesOptions = {}) {
    checkKeys(options, 'options', ['speed', 'lanes']);
    const { speed, lanes = [0] } = options;
    if (!Array.isArray(lanes) || lanes.length === 0) wrongType('lanes', lanes, 'an array of one or more offsets');
    this.#speed = speed === undefined ? speed : checkSigned(speed, 'speed');
    this.#laneOffsets = lanes.map((lane, i) => checkSigned(lane, `lanes[${i}]`));
    this.#crowd = new InstanceWriter(mesh);
    this.mesh = mesh;
    this.path = asPath(path);
    this.update(0);
  }

  /** How far along the path each instance is. Like the other two arrays, it is replaced if the mesh gains instances. */
  get distances(): Float64Array {
    this.#catchUp();
    return this.#distances;
  }

  /** Moves every instance on by `delta` seconds. One that runs off an end of an open path comes on at the other. */
  update(delta: number): void {
    checkSigned(delta, 'delta');
    const { count } = this.#crowd;
    const course = this.#catchUp();
    if (!course) return;
    this.#frame.delta = delta;
    this.#survey(count);
    const lanes = this.#frame.widest > 0 && course.spline.length > 0 ? this.#lanesOf(course, count) : undefined;
    this.#crowd.open();
    beginBatches(course);
    for (let first = 0; first < count; first += BATCH_SIZE) {
      const size = Math.min(BATCH_SIZE, count - first);
      if (lanes) lanes.advance(this.#distances, this, first, first + size, this.#frame);
      else this.#advance(course, first, first + size);
      sampleBatch(course, this.#distances, first, size);
      this.#crowd.write(first, size, this.offsets, this.speeds);
    }
    margin.x = margin.y = margin.z = this.#frame.widest;
    this.#crowd.enclose(course.nearest.bounds(region).expandByVector(margin));
  }

  /** Takes in any edit of the path, and then any new instances. An empty path has no course. */
  #catchUp(): Course | undefined {
    const course = this.path.ids.length > 0 ? this.path.course : undefined;
    if (course && course !== this.#course) this.#follow(course);
    if (this.#crowd.count > this.#distances.length) this.#grow(this.#crowd.count);
    return course;
  }

  #lanesOf(course: Course, count: number): Lanes {
    this.#lanes ??= new Lanes(course);
    this.#lanes.mostSpans = Math.ceil(SPAN_BUDGET / count) + 64;
    return this.#lanes;
  }

  /** Moves instances along the centre line. */
  #advance(course: Course, first: number, end: number): void {
    const { length } = course.spline;
    const distances = this.#distances;
    const { speeds } = this;
    const { delta } = this.#frame;
    for (let i = first; i < end; i++) {
      const distance = distances[i] + speeds[i] * delta;
      distances[i] = distance >= 0 && distance <= length ? distance : wrap(distance, length) || 0;
    }
  }

  /** Refuses a bad number in the arrays before anything has moved, and finds the widest offset. */
  #survey(count: number): void {
    const distances = this.#distances;
    const { speeds, offsets } = this;
    let widest = 0;
    for (let i = 0; i < count; i++) {
      const offset = Math.abs(offsets[i]);
      if (!(Math.abs(distances[i]) + Math.abs(speeds[i]) + offset <= 3 * LARGEST)) this.#refuse(i);
      widest = Math.max(widest, offset);
    }
    this.#frame.widest = widest;
  }

  #refuse(index: number): void {
    for (const name of ['distances', 'speeds', 'offsets'] as const) checkSigned(this[name][index], `${name}[${index}]`);
  }

  /** Makes room for more instances, and spreads the new ones evenly. */
  #grow(count: number): void {
    const had = this.#distances.length;
    const { length } = this.path;
    const grown = (old: Float64Array, first: (index: number) => number): Float64Array<ArrayBuffer> =>
      new Float64Array(count).map((_, index) => (index < had ? old[index] : first(index)));
    this.#distances = grown(this.#distances, (index) => length * this.#spread(index, had, count));
    this.speeds = grown(this.speeds, () => this.#speed ?? length / DEFAULT_SECONDS);
    this.offsets = grown(this.offsets, (index) => this.#laneOffsets[index % this.#laneOffsets.length]);
  }

  /** The share of the path at which a new instance starts: evenly spaced within its lane, and staggered across lanes. */
  #spread(index: number, had: number, count: number): number {
    const lanes = Math.min(this.#laneOffsets.length, count - had);
    const inItsLane = Math.ceil((count - had - ((index - had) % lanes)) / lanes);
    return (index - had + (had && 0.5)) / (lanes * inItsLane);
  }

  /** Keeps each instance's place through an edit. If the path had no length before, it spreads them afresh. */
  #follow(course: Course): void {
    const before = this.#itinerary;
    const distances = this.#distances;
    const { length } = course.spline;
    this.#itinerary = new Itinerary(this.path);
    this.#course = course;
    this.#lanes = undefined;
    const oldLength = before?.distances[before.distances.length - 1];
    if (before && oldLength) {
      const later = before.distancesIn(this.#itinerary);
      const legs = new Ruler(before.distances);
      distances.forEach((distance, index) => {
        if (!Number.isFinite(distance)) return;
        legs.sought = distance === oldLength ? distance : wrap(distance, oldLength);
        distances[index] = before.carry(legs.sought, legs.find(), later);
      });
    } else if (distances.every((distance) => distance === 0)) {
      for (let index = 0; index < distances.length; index++)
        distances[index] = length * this.#spread(index, 0, distances.length);
      if (this.speeds.every((speed) => speed === 0)) this.speeds.fill(this.#speed ?? length / DEFAULT_SECONDS);
    }
  }
}
