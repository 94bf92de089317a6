import { type Object3D, Vector3 } from 'three';
import type { PointInput } from '../../input/points.js';
import type { Quat } from '../../math/Quat.js';
import type { PathSample } from '../../path/PathSample.js';
import { readPointIn } from '../../scene/livePoint.js';
import { LookAtSolver, STEEP_VIEW } from '../../shot/aim/LookAtSolver.js';
import type { Shot } from '../../shot/Shot.js';
import type { TimeSample } from '../../shot/TimeSample.js';

const sight = /* @__PURE__ */ new Vector3();

/** Turns the pose to face the live `lookAt`. It remembers where that was when the view became steep. */
export class LiveAim {
  /** The point, in the path's coordinates, as it was last read. */
  readonly point = new Vector3();
  /** The point when the view became steep, or when it was last shown if it was not. */
  readonly #anchor = new Vector3();
  /** How steep the view last shown was, as a sine; NaN after a jump. */
  #steepness = Number.NaN;
  #shot: Shot | undefined;
  #solver: LookAtSolver | undefined;

  /** Reads the point ahead of posing, so that a bad one stops a call before anything changes. */
  read(lookAt: Object3D | PointInput, space: Object3D | null): void {
    this.point.copy(readPointIn(space, lookAt, 'lookAt', sight));
  }

  /** Takes the point to have been standing where it is, as after a jump in time. */
  forget(): void {
    this.#steepness = Number.NaN;
  }

  /** Notes that the view from a position is about to be shown. */
  #show(position: Vector3, up: Vector3): void {
    const before = this.#steepness;
    const steepness = Math.abs(sight.subVectors(this.point, position).dot(up)) / sight.length() || 0;
    // Taking the point at the very instant of the crossing makes the pass the same at every frame rate.
    if (steepness <= STEEP_VIEW || Number.isNaN(before)) this.#anchor.copy(this.point);
    else if (before <= STEEP_VIEW) this.#anchor.lerp(this.point, (STEEP_VIEW - before) / (steepness - before));
    this.#steepness = steepness;
  }

  /** The orientation from where the shot has placed a sample. Only one that is `shown` is remembered. */
  apply(shot: Shot, time: TimeSample, place: PathSample, shown: boolean, target: Quat): void {
    if (shown) this.#show(place.position, shot.frames.up);
    if (shot !== this.#shot || !this.#solver) this.#solver = new LookAtSolver(shot.placement);
    this.#shot = shot;
    const anchor = this.#steepness > STEEP_VIEW ? this.#anchor : this.point;
    shot.axes.adapt(this.#solver.face(time, place, this.point, anchor, target));
  }
}
