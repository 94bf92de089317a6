import { Box3 } from 'three';
import { wrap } from '../core/range.js';
import { checkSigned, LARGEST, wrongType } from '../input/check.js';
import { type OptionTable, readOptions } from '../input/options.js';
import type { AnyCurve } from '../path/fitCurve.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { PlaceMap } from '../path/PlaceMap.js';
import { asPath, type WaypointPath } from '../path/WaypointPath.js';
import { DEFAULT_SECONDS } from '../shot/timing/choosePace.js';
import { type CrowdMesh, InstanceWriter } from './InstanceWriter.js';
import { Lanes } from './Lanes.js';
import { BATCH_SIZE, SampleBatch } from './SampleBatch.js';

/** Options of `PathInstances`. They give the first values of its arrays. */
export interface PathInstancesOptions {
  /** Units a second along each instance's own lane. Default: the path's length in 10 s. */
  speed?: number;
  /** How far each lane is to the left of the path. Instances take them in turn. Default `[0]`. */
  lanes?: readonly number[];
}

const OPTIONS: OptionTable<{ speed: number | undefined; lanes: readonly number[] }> = {
  speed: { read: checkSigned },
  lanes: {
    default: [0],
    read: (given, label) =>
      Array.isArray(given) && given.length > 0
        ? given.map((lane, i) => checkSigned(lane, `${label}[${i}]`))
        : wrongType(label, given, 'an array of one or more offsets'),
  },
};

const region = /* @__PURE__ */ new Box3();

/** Moves every instance of a mesh along a path, which lies in the mesh's own coordinates. Instances face +Z. */
export class PathInstances {
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  readonly mesh: CrowdMesh;
  readonly path: WaypointPath;
  /** Each instance's speed along its own lane, in units a second. Below 0 it turns round and drives the other way. */
  speeds = new Float64Array(0);
  /** How far each instance is to the left of the path. */
  offsets = new Float64Array(0);
  #distances = new Float64Array(0);
  readonly #writer: InstanceWriter;
  readonly #speed: number | undefined;
  readonly #laneOffsets: readonly number[];
  /** The geometry that the distances count on, and what has been worked out from it. */
  #geometry: PathGeometry | undefined;
  #batch: SampleBatch | undefined;
  #lanes: Lanes | undefined;

  constructor(mesh: CrowdMesh, path: AnyCurve, options: PathInstancesOptions = {}) {
    ({ speed: this.#speed, lanes: this.#laneOffsets } = readOptions(OPTIONS, options));
    this.#writer = new InstanceWriter(mesh);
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
    const { count } = this.#writer;
    const geometry = this.#catchUp();
    if (!geometry) return;
    const widest = this.#survey(count);
    const { frames } = geometry;
    this.#batch ??= new SampleBatch(frames);
    const hasLanes = widest > 0 && geometry.spline.length > 0;
    if (hasLanes) this.#lanes ??= new Lanes(frames);
    this.#writer.open();
    for (let first = 0; first < count; first += BATCH_SIZE) {
      const size = Math.min(BATCH_SIZE, count - first);
      if (hasLanes) this.#lanes?.advance(this.#distances, this, first, first + size, delta);
      else this.#advance(geometry.spline.length, first, first + size, delta);
      this.#batch.fill(this.#distances, first, size);
      this.#writer.write(this.#batch, first, size, this.offsets, this.speeds);
    }
    this.#writer.enclose(this.path.getBounds(region).expandByScalar(widest));
  }

  /** Takes in any edit of the path, and then any new instances. An empty path has no geometry. */
  #catchUp(): PathGeometry | undefined {
    const { geometry } = this.path;
    if (geometry && geometry !== this.#geometry) this.#follow(geometry);
    if (this.#writer.count > this.#distances.length) this.#grow(this.#writer.count);
    return geometry;
  }

  /** Moves instances along the centre line. */
  #advance(length: number, first: number, end: number, delta: number): void {
    const distances = this.#distances;
    const { speeds } = this;
    for (let i = first; i < end; i++) {
      const distance = distances[i] + speeds[i] * delta;
      distances[i] = distance >= 0 && distance <= length ? distance : wrap(distance, length) || 0;
    }
  }

  /** Refuses a bad number in the arrays before anything has moved, and returns the widest offset. */
  #survey(count: number): number {
    const distances = this.#distances;
    const { speeds, offsets } = this;
    let widest = 0;
    for (let i = 0; i < count; i++) {
      const offset = Math.abs(offsets[i]);
      if (!(Math.abs(distances[i]) + Math.abs(speeds[i]) + offset <= 3 * LARGEST)) this.#refuse(i);
      widest = Math.max(widest, offset);
    }
    return widest;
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
  #follow(geometry: PathGeometry): void {
    const before = this.#geometry;
    const distances = this.#distances;
    const { length } = geometry.spline;
    this.#geometry = geometry;
    this.#batch = this.#lanes = undefined;
    const oldLength = before?.spline.length;
    if (before && oldLength) {
      const places = new PlaceMap(before, geometry);
      distances.forEach((distance, index) => {
        if (Number.isFinite(distance))
          distances[index] = places.distance(distance === oldLength ? distance : wrap(distance, oldLength));
      });
    } else if (distances.every((distance) => distance === 0)) {
      for (let index = 0; index < distances.length; index++)
        distances[index] = length * this.#spread(index, 0, distances.length);
      if (this.speeds.every((speed) => speed === 0)) this.speeds.fill(this.#speed ?? length / DEFAULT_SECONDS);
    }
  }
}
