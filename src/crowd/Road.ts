import { Box3, Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { Quat } from '../math/Quat.js';
import { slerp } from '../math/slerp.js';
import { geometryOf } from '../path/BasePath.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { WaypointPath } from '../path/WaypointPath.js';
import { WorkingPose } from '../scene/Pose.js';
import { advance, type Stride } from './advance.js';
import { Batch } from './Batch.js';
import { type BendLimits, FrameTable } from './FrameTable.js';
import { SpanStore } from './SpanStore.js';
import type { CrowdSettings } from './settings.js';
import type { Traffic } from './Traffic.js';

/** The bends are eased afresh once an instance is this many times as fast as they allow for. */
const FASTER = 1.2;
/** The seconds over which instances then go over to the new frames. */
const FADE_SECONDS = 0.5;
/** The store is emptied once it holds this many numbers, and this many times those that are in use. */
const SMALL_STORE = 1e5;
const WASTE = 3;

const extent = /* @__PURE__ */ new Vector3();
const pose = /* @__PURE__ */ new WorkingPose();
const fadingPose = /* @__PURE__ */ new WorkingPose();

/**
 * The frames that a crowd rides. Bends are eased for its fastest and widest instance, and when those change, the old
 * frames fade into the new.
 */
export class Road {
  readonly bounds = new Box3();
  readonly store = new SpanStore();
  table: FrameTable;
  /** The frames that were in use before the limits last changed, and the seconds for which they still count. */
  #fading: FrameTable | undefined;
  #secondsLeft = 0;
  /** Until something has moved, the limits may change at once, either way. */
  #hasMoved = false;
  /** While the path is a point, each instance's rotation from when it last had some length. */
  #lastRotations: Quat[] | undefined;

  /** The path must have a waypoint. */
  constructor(path: WaypointPath) {
    path.getBounds(this.bounds);
    this.table = this.#tableOn(geometryOf(path), { turnSpeed: Infinity, speed: 0, width: 0 });
  }

  /** Takes in an edit of the path. The distances of `traffic` must still be those from before it. */
  follow(path: WaypointPath, traffic: Traffic): void {
    const geometry = geometryOf(path);
    if (geometry.spline.length > 0) this.#lastRotations = undefined;
    else if (this.table.geometry.spline.length > 0) this.#lastRotations = this.#rotationsOf(traffic);
    path.getBounds(this.bounds);
    this.#replaceTables(geometry, this.table.limits, this.#fading);
  }

  /** Eases the bends afresh, if the greatest speed and offset now call for that. */
  prepare({ fastest, widest }: Traffic, { turnSpeed, lanes }: CrowdSettings, delta: number): void {
    const { geometry, limits } = this.table;
    let width = widest;
    for (let lane = 0; lane < lanes.length; lane++) width = Math.max(width, Math.abs(lanes[lane]));
    this.#secondsLeft -= Math.abs(delta);
    if (this.#secondsLeft <= 0) this.#fading = undefined;
    if (!this.#hasMoved) {
      if (turnSpeed !== limits.turnSpeed || fastest !== limits.speed || width !== limits.width)
        this.#replaceTables(geometry, { turnSpeed, speed: fastest, width });
      this.#hasMoved = delta !== 0 && fastest > 0;
    } else if (
      !this.#fading &&
      (turnSpeed !== limits.turnSpeed || fastest > FASTER * limits.speed || width > limits.width)
    ) {
      this.#secondsLeft = FADE_SECONDS;
      const raised = { turnSpeed, speed: Math.max(fastest, limits.speed), width: Math.max(width, limits.width) };
      this.#replaceTables(geometry, raised, this.table);
    }
  }

  /** Makes room for this many instances. */
  reserve(count: number): void {
    this.table.reserve(count);
    this.#fading?.reserve(count);
  }

  /** Moves a batch's instances on, and finds the centre line's pose for each. */
  advance(batch: Batch, traffic: Traffic, stride: Stride): void {
    const { store } = this;
    const last = this.#lastRotations;
    advance(batch, traffic, this.table, stride);
    for (let i = 0; (this.#fading || last) && i < batch.size; i++) {
      const { quaternion } = store.read(batch, i, pose);
      if (last) {
        quaternion.copy(last[batch.indices[i]] ?? quaternion);
      } else {
        this.#fading?.locate(batch, i, traffic);
        const share = smoothstep(this.#secondsLeft / FADE_SECONDS);
        slerp(quaternion, store.read(batch, i, fadingPose).quaternion, share, quaternion);
      }
      store.hold(batch, i, pose);
    }
  }

  /** Spans that are no longer used pile up in the store. When it is emptied, no table can keep any. */
  #replaceTables(geometry: PathGeometry, limits: BendLimits, fading?: FrameTable): void {
    const { store, table } = this;
    const keeps = store.size < SMALL_STORE + WASTE * (table.used + (fading?.used ?? 0));
    if (!keeps) store.clear();
    this.table = this.#tableOn(geometry, limits, keeps && limits === table.limits ? table : undefined);
    if (!fading || (keeps && fading.geometry === geometry)) this.#fading = fading;
    else this.#fading = this.#tableOn(geometry, fading.limits, keeps ? fading : undefined);
  }

  #tableOn(geometry: PathGeometry, limits: BendLimits, earlier?: FrameTable): FrameTable {
    const { x, y, z } = this.bounds.getSize(extent);
    return new FrameTable(geometry, Math.max(x, y, z), limits, this.store, earlier);
  }

  #rotationsOf(traffic: Traffic): Quat[] {
    const { count } = traffic;
    const rotations: Quat[] = [];
    const [batch, noneRemoved] = [new Batch(), new Uint8Array(count)];
    this.reserve(count);
    for (let next = 0; next < count; ) {
      next = batch.gather(next, count, noneRemoved);
      this.advance(batch, traffic, { delta: 0, repeats: true });
      for (let i = 0; i < batch.size; i++) rotations.push(new Quat().copy(this.store.read(batch, i, pose).quaternion));
    }
    return rotations;
  }
}
