import { EventDispatcher } from 'three';
import { checkSigned, checkWhole } from '../input/check.js';
import { declareOptions, readChanges, readOptions } from '../input/options.js';
import { PlaceMap } from '../path/PlaceMap.js';
import { asPath, type PathInput, type WaypointPath } from '../path/WaypointPath.js';
import { defaultForward } from '../scene/facing.js';
import { axesOf, type ModelAxes } from '../scene/ModelAxes.js';
import { DEFAULT_SECONDS } from '../timing/choosePace.js';
import type { Stride } from './advance.js';
import { Batch } from './Batch.js';
import { CarFollowing } from './CarFollowing.js';
import { InstanceWriter } from './InstanceWriter.js';
import { LaneChanges } from './LaneChanges.js';
import { Road } from './Road.js';
import { type CrowdMesh, Slots } from './Slots.js';
import {
  CROWD_OPTIONS,
  type CrowdSettings,
  checkSpawn,
  type PathInstancesOptions,
  type PathInstancesProperties,
  type SpawnOptions,
} from './settings.js';
import { Traffic } from './Traffic.js';

/** The events of `PathInstances`. */
export interface PathInstancesEventMap {
  /** With `loop: 'once'`, an instance has reached the end of the path. It is removed after its listeners have run. */
  arrived: { index: number };
}

const NO_OPTIONS: SpawnOptions = {};
const batch = /* @__PURE__ */ new Batch();
const stride: Stride = { delta: 0, repeats: true };

export interface PathInstances extends PathInstancesProperties {}

/**
 * Moves every instance of a mesh along a path, which lies in the mesh's own coordinates. It keeps each instance's
 * scale, and the mesh's bounds for culling and raycasts. Instances that you add to the mesh yourself are spread along
 * the path. With at least as many instances as legs, they are placed to within 1e-5 of the path's size and 0.05°.
 */
export class PathInstances extends EventDispatcher<PathInstancesEventMap> {
  static readonly #options = /* @__PURE__ */ declareOptions(PathInstances, CROWD_OPTIONS, {
    speed: ({ settings, path }) => settings.speed ?? path.length / DEFAULT_SECONDS,
    forward: ({ settings, mesh }) => settings.forward ?? Object.freeze(defaultForward(mesh)),
  });
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  /** The mesh whose instances are moved. */
  readonly mesh: CrowdMesh;
  /** The path, in the mesh's own coordinates. Editing it keeps each instance's place. */
  readonly path: WaypointPath;
  /** @internal */
  settings: CrowdSettings;
  readonly #slots: Slots;
  readonly #writer: InstanceWriter;
  readonly #traffic = new Traffic();
  readonly #laneChanges = new LaneChanges();
  /** There is one only while `gap` is above 0. */
  #following: CarFollowing | undefined;
  /** The frames along the path. There are none until the path has a waypoint. */
  #road: Road | undefined;
  #axes: ModelAxes | undefined;
  #nextLane = 0;
  /** The instance whose `arrived` event is being sent. */
  #arriving: number | undefined;

  /** The mesh's instances start evenly spread. One with none starts empty. */
  constructor(mesh: CrowdMesh, path: PathInput, options: PathInstancesOptions = {}) {
    super();
    this.settings = readOptions(PathInstances.#options, options);
    this.#slots = new Slots(mesh);
    this.#writer = new InstanceWriter(this.#slots);
    this.mesh = mesh;
    this.path = asPath(path);
    this.#fitModel();
    this.#fitGap();
    this.#traffic.reserve(this.#slots.count || this.#slots.capacity);
    this.update(0);
  }

  /** How far along the path each instance is. Like the other arrays, it is replaced if the mesh outgrows it. */
  get distances(): Float64Array {
    return this.#catchUp().distances;
  }

  /**
   * Each instance's speed along its own lane, in units a second. Below 0 it turns round and drives the other way. At 0
   * it keeps its heading.
   */
  get speeds(): Float64Array {
    return this.#catchUp().speeds;
  }

  /** To read only: each instance's speed in the last update. It differs from `speeds` only under a `gap`. */
  get currentSpeeds(): Float64Array {
    const traffic = this.#catchUp();
    return this.#following?.speedsIn(traffic) ?? traffic.speeds;
  }

  /**
   * How far each instance is to the left of the path. Change one a little on each frame, and the instance points into
   * the lane change.
   */
  get offsets(): Float64Array {
    return this.#catchUp().offsets;
  }

  /** How far each instance is above the path, along its frame's up. */
  get heights(): Float64Array {
    return this.#catchUp().heights;
  }

  /** Changes several options at once, all or none. An equal value costs nothing. */
  set(options: PathInstancesOptions): this {
    const changes = readChanges(CROWD_OPTIONS, this.settings, options);
    if (!changes) return this;
    const { speeds, offsets, count } = this.#catchUp();
    this.settings = { ...this.settings, ...changes };
    if ('speed' in changes) speeds.fill(this.speed, 0, count);
    if ('forward' in changes) this.#fitModel();
    this.#fitGap();
    const { lanes } = changes;
    for (let index = 0; lanes && index < count; index++) offsets[index] = lanes[index % lanes.length];
    return this;
  }

  /** Whether there is an instance at an index. */
  has(index: number): boolean {
    return Number.isInteger(index) && index >= 0 && this.#slots.has(index);
  }

  /**
   * Adds an instance, and returns its index, which holds until it is removed. Throws a `RangeError` if the mesh is
   * full. It reuses a removed instance's slot, with that slot's colour and first scale, so `mesh.count` counts slots
   * and not living instances.
   */
  spawn(options: SpawnOptions = NO_OPTIONS): number {
    checkSpawn(options);
    const traffic = this.#catchUp();
    const index = this.#slots.take(options.geometry ?? 0);
    const { lanes } = this.settings;
    const speed = options.speed ?? this.speed;
    if (index >= traffic.distances.length) traffic.reserve(this.#slots.capacity);
    traffic.count = Math.max(traffic.count, index + 1);
    traffic.distances[index] = options.distance ?? (speed < 0 ? this.path.length : 0);
    traffic.speeds[index] = speed;
    traffic.offsets[index] = options.offset ?? lanes[this.#nextLane % lanes.length];
    traffic.heights[index] = options.height ?? 0;
    traffic.facings[index] = speed < 0 ? -1 : 1;
    if (options.offset == null) this.#nextLane = (this.#nextLane + 1) % lanes.length;
    traffic.widest = Math.max(traffic.widest, Math.abs(traffic.offsets[index]));
    traffic.highest = Math.max(traffic.highest, Math.abs(traffic.heights[index]));
    this.#laneChanges.spawn(index, traffic);
    this.#following?.spawn(index, traffic);
    this.#writer.open();
    this.#writer.show(index);
    this.#prepareStep(0);
    if (this.#road) this.#move(this.#road, index, index + 1);
    return index;
  }

  /** Removes an instance, which is then neither drawn nor hit by rays. Returns false if there was none at that index. */
  remove(index: number): boolean {
    if (!this.#slots.has(checkWhole(index, 'index', 0, this.#slots.capacity - 1))) return false;
    this.#catchUp();
    this.#writer.open();
    this.#writer.hide(index);
    this.#slots.free(index);
    if (this.#arriving === index) this.#arriving = undefined;
    return true;
  }

  /**
   * Moves every instance on by `delta` seconds. A number in the arrays that is not finite is refused before any moves.
   * Part of a huge step is measured on the centre line, so that the call returns at once.
   */
  update(delta: number): void {
    checkSigned(delta, 'delta');
    const traffic = this.#catchUp();
    const road = this.#road;
    if (!road || !this.path.geometry) return;
    const { count } = this.#slots;
    this.#writer.open();
    traffic.survey(count, this.#slots.removed);
    road.prepare(traffic, this.settings, delta);
    this.#prepareStep(delta);
    const following = this.#following;
    if (following && delta !== 0 && this.path.length > 0) {
      following.queues.arrange(traffic, this.#slots, this.settings.lanes, this.#writer.width, this.path.length, stride);
      following.plan(traffic, road.table, this.settings.gap, stride);
    }
    this.#laneChanges.watch(traffic, count, this.#slots.removed, this.settings.turnSpeed, delta);
    this.#move(road, 0, count);
    for (let index = 0; following?.waiting && index < count; index++)
      if (following.isWaiting(index)) this.#writer.conceal(index);
    if (this.settings.loop === 'once' && delta > 0 && this.#arriving === undefined) this.#sendArrivals(count);
  }

  #prepareStep(delta: number): void {
    const traffic = this.#traffic;
    stride.delta = delta;
    stride.repeats = this.settings.loop === 'repeat';
    this.#road?.reserve(traffic.distances.length);
    traffic.currentSpeeds = this.#following?.speedsIn(traffic) ?? traffic.speeds;
  }

  #move(road: Road, first: number, end: number): void {
    const traffic = this.#traffic;
    for (let next = first; next < end; ) {
      next = batch.gather(next, end, this.#slots.removed);
      road.advance(batch, traffic, stride);
      this.#laneChanges.steer(batch, road.store, traffic);
      this.#writer.write(batch, road.store, traffic, this.#axes);
    }
    this.#writer.enclose(road.bounds, traffic.widest + traffic.highest);
  }

  #sendArrivals(count: number): void {
    let { distances, currentSpeeds: speeds } = this;
    let { length } = this.path;
    for (let index = 0; index < count; index++) {
      const isAtEnd = speeds[index] > 0 ? distances[index] >= length : speeds[index] < 0 && distances[index] <= 0;
      if (!(isAtEnd && this.#slots.has(index))) continue;
      this.#arriving = index;
      try {
        this.dispatchEvent({ type: 'arrived', index });
      } finally {
        // A listener that removed it may have spawned another in its slot.
        if (this.#arriving === index) this.remove(index);
        this.#arriving = undefined;
      }
      // It may also have edited the path.
      ({ distances, currentSpeeds: speeds } = this);
      length = this.path.length;
    }
  }

  /** Takes in any edit of the path, and then any instances that the program has added to the mesh. */
  #catchUp(): Traffic {
    const traffic = this.#traffic;
    const { geometry } = this.path;
    if (geometry && geometry !== this.#road?.table.geometry) this.#follow();
    const { count, capacity } = this.#slots;
    if (count > traffic.distances.length) traffic.reserve(capacity);
    if (count > traffic.count) traffic.admit(count, this.path.length, this.speed, this.settings.lanes);
    return traffic;
  }

  /** Keeps each instance's place through an edit. If the path had no length before, they start afresh. */
  #follow(): void {
    const traffic = this.#traffic;
    const before = this.#road?.table.geometry;
    this.#road?.follow(this.path, traffic);
    this.#road ??= new Road(this.path);
    if (before?.spline.length) {
      traffic.carry(new PlaceMap(before, this.#road.table.geometry), before.spline.length);
      return;
    }
    if (this.settings.loop === 'repeat') traffic.spreadOut(this.path.length, this.settings.lanes.length);
    if (traffic.speeds.every((speed) => speed === 0)) traffic.speeds.fill(this.speed, 0, traffic.count);
  }

  #fitGap(): void {
    this.#following = this.settings.gap > 0 ? (this.#following ?? new CarFollowing()) : undefined;
  }

  #fitModel(): void {
    this.#axes = this.settings.forward && axesOf(this.mesh, this.settings.forward);
  }
}
