import { Vector3 } from 'three';
import { easings } from '../core/easings.js';
import { Memo } from '../math/Memo.js';
import { Quat } from '../math/Quat.js';
import type { TurnAxes } from '../math/Turn.js';
import { type KeyStops, listedStops } from '../path/KeyStops.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { PathSample } from '../path/PathSample.js';
import type { ModelAxes } from '../scene/ModelAxes.js';
import { LookAtSolver } from './LookAtSolver.js';
import type { Placement, Spot } from './Placement.js';
import { planTracking, type Tracking } from './planTracking.js';

const sample = /* @__PURE__ */ new PathSample();
const subject = /* @__PURE__ */ new Vector3();

const isAimed = (geometry: PathGeometry, stop: number): boolean =>
  !!(geometry.stop(stop).quaternion ?? geometry.stop(stop).lookAt);

/** The stops that have an orientation. */
export function aimedStops(geometry: PathGeometry): readonly number[] {
  return geometry.select('aimed', isAimed);
}

/** The orientations that the waypoints ask for. No pace bears on them. */
export class RotationKeys implements KeyStops, TurnAxes {
  readonly up: Vector3;
  readonly nose: ModelAxes;
  readonly placement: Placement;
  readonly tracks: boolean;
  readonly #geometry: PathGeometry;
  readonly #aimed: KeyStops;
  readonly #solver: LookAtSolver;
  readonly #keys = new Memo((stop) => this.#findKey(stop));
  /** How a leg keeps to a point, if the keys on either side both look at one. */
  readonly trackingOn: (leg: number) => Tracking | undefined;
  /** The same between the keys that have a `fov`, which is how far a dolly zoom reaches. */
  readonly dollyOn: (leg: number) => Tracking | undefined;

  /**
   * Unless it `tracks`, the view only turns from key to key. `targetAt` gives the point that is faced from a place. That
   * depends on the timing, so the keys that a timing is planned from go without, and take the middle of each leg's.
   */
  constructor(placement: Placement, nose: ModelAxes, tracks: boolean, targetAt?: (place: PathSample) => Vector3) {
    const { geometry, up } = placement.frames;
    this.up = up;
    this.nose = nose;
    this.placement = placement;
    this.#geometry = geometry;
    this.#aimed = listedStops(geometry, aimedStops(geometry));
    this.tracks = tracks;
    this.trackingOn = this.#trackingsBetween(this.#aimed);
    this.dollyOn = this.#trackingsBetween(listedStops(geometry, geometry.stopsWith('fov')));
    this.#solver = new LookAtSolver(placement, (place) =>
      (this.trackingOn(place.leg)?.looseness ?? 1) < 1
        ? (targetAt?.(place) ?? this.subjectAt(place.leg, 0.5))
        : undefined,
    );
  }

  before(stop: number): number {
    return this.facesAhead(stop) ? stop : this.#aimed.before(stop);
  }

  after(stop: number): number {
    return this.facesAhead(stop - 1) ? stop : this.#aimed.after(stop);
  }

  /** The orientation at a stop that has one, or that lies between two keys with a `lookAt`. */
  at(stop: number): Quat {
    return this.#keys.get(this.#geometry.wrapLeg(stop));
  }

  /** Whether the keys on either side of a leg both face along the path. */
  facesAhead(leg: number): boolean {
    return this.#bothLookAt(leg, 'string');
  }

  /** Whether they both look at a point. */
  hasTargets(leg: number): boolean {
    return this.#bothLookAt(leg, 'object');
  }

  /** The point between those that the keys on either side of a place look at, or the one that there is. */
  subjectAt(leg: number, share: number, ease: (share: number) => number = easings.linear): Vector3 | undefined {
    const from = this.#aimed.before(leg);
    const to = this.#aimed.after(leg + 1);
    const stop = leg + Math.floor(share);
    const first = this.#pointAt(from, from, stop);
    const last = this.#pointAt(to, stop, to);
    return first && last ? subject.lerpVectors(first, last, ease((leg + share - from) / (to - from))) : (first ?? last);
  }

  /** The orientation that faces a point, or else ahead, from a sample that has been placed at a spot. */
  facing(point: Vector3 | undefined, spot: Spot, from: PathSample, target: Quat): Quat {
    // A key that ends a planned pass lies on the leg after it, which has no plan.
    return this.nose.adapt(this.#solver.face(spot, from, point, spot.share % 1 ? undefined : point, target));
  }

  #trackingsBetween(keys: KeyStops): (leg: number) => Tracking | undefined {
    const plans = new Memo((from) =>
      this.tracks && this.#bothLookAt(from, 'object', keys)
        ? planTracking(this.placement, from, keys.after(from + 1))
        : undefined,
    );
    return (leg) => plans.get(keys.before(leg));
  }

  #bothLookAt(leg: number, type: 'string' | 'object', keys = this.#aimed): boolean {
    const geometry = this.#geometry;
    const from = keys.before(leg);
    const to = keys.after(leg + 1);
    return (
      geometry.isOneTake(from, to) &&
      typeof geometry.stop(from).lookAt === type &&
      typeof geometry.stop(to).lookAt === type
    );
  }

  /** The point that a stop looks at, unless there is a cut between two stops. */
  #pointAt(stop: number, from: number, to: number): Vector3 | undefined {
    const lookAt = this.#geometry.isOneTake(from, to) ? this.#geometry.stop(stop).lookAt : undefined;
    return lookAt === 'ahead' ? undefined : lookAt;
  }

  #findKey(stop: number): Quat {
    const geometry = this.#geometry;
    const { quaternion, lookAt = this.subjectAt(stop, 0)?.clone() } = geometry.stop(stop);
    if (quaternion) return new Quat().copy(quaternion);
    const leg = geometry.joins(stop) || stop === 0 ? stop : stop - 1;
    const spot = { distance: geometry.distanceOf(stop), leg, share: stop - leg };
    this.placement.place(spot, sample);
    return this.facing(lookAt === 'ahead' ? undefined : lookAt, spot, sample, new Quat());
  }
}
