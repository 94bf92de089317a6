import { Vector3 } from 'three';
import { Memo } from '../math/Memo.js';
import { Quat } from '../math/Quat.js';
import type { TurnAxes } from '../math/Turn.js';
import { type KeyStops, listedStops } from '../path/KeyStops.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { PathSample } from '../path/PathSample.js';
import { samePosition } from '../path/waypoint.js';
import type { ModelAxes } from '../scene/ModelAxes.js';
import { LookAtSolver } from './LookAtSolver.js';
import type { Placement, Spot } from './Placement.js';

const sample = /* @__PURE__ */ new PathSample();

const subject = /* @__PURE__ */ new Vector3();
const isAimed = (geometry: PathGeometry, stop: number): boolean =>
  !!(geometry.stop(stop).quaternion ?? geometry.stop(stop).lookAt);

/** A waypoint's `lookAt`. */
export type LookAt = Vector3 | 'ahead';

/** The stops that have an orientation. */
export function aimedStops(geometry: PathGeometry): readonly number[] {
  return geometry.select('aimed', isAimed);
}

/** The orientations that the waypoints ask for. No timing bears on them. */
export class RotationKeys implements KeyStops, TurnAxes {
  readonly up: Vector3;
  readonly nose: ModelAxes;
  readonly placement: Placement;
  readonly #geometry: PathGeometry;
  readonly #aimed: KeyStops;
  readonly #holdsSubjects: boolean;
  readonly #solver: LookAtSolver;
  readonly #keys = new Memo((stop) => this.#findKey(stop));

  /** With `holdsSubjects`, a point that two keys in a row look at stays dead centre between them. */
  constructor(placement: Placement, nose: ModelAxes, holdsSubjects: boolean) {
    const { geometry, up } = placement.frames;
    this.up = up;
    this.nose = nose;
    this.placement = placement;
    this.#geometry = geometry;
    this.#aimed = listedStops(geometry, aimedStops(geometry));
    this.#holdsSubjects = holdsSubjects;
    this.#solver = new LookAtSolver(placement, (leg) => this.aimOn(leg));
  }

  before(stop: number): number {
    return this.#sharedAim(stop) ? stop : this.#aimed.before(stop);
  }

  after(stop: number): number {
    return this.#sharedAim(stop - 1) ? stop : this.#aimed.after(stop);
  }

  /** The orientation at a stop that has one. */
  at(stop: number): Quat {
    return this.#keys.get(this.#geometry.wrapLeg(stop));
  }

  /** What a leg faces all along, if it does not blend: a point that stays dead centre, or the path ahead. */
  aimOn(leg: number): LookAt | undefined {
    return this.#geometry.joins(leg) && !this.#geometry.endOfLeg(leg).spin ? this.#sharedAim(leg) : undefined;
  }

  /** The point between those that the keys on either side of a spot look at, or the one that there is. */
  subjectAt({ leg, share }: Spot, ease: (share: number) => number): Vector3 | undefined {
    const from = this.#aimed.before(leg);
    const to = this.#aimed.after(leg + 1);
    const stop = leg + Math.floor(share);
    const first = this.#pointAt(from, from, stop);
    const last = this.#pointAt(to, stop, to);
    return first && last ? subject.lerpVectors(first, last, ease((leg + share - from) / (to - from))) : (first ?? last);
  }

  /** The orientation that faces an aim from a sample that has been placed at a spot. */
  facing(aim: LookAt, spot: Spot, from: PathSample, target: Quat): Quat {
    const { placement, nose } = this;
    if (aim === 'ahead') return nose.align(placement.faceAhead(from).lean(placement.rollAt(spot, from)), target);
    return nose.adapt(this.#solver.face(spot, from, aim, aim, target));
  }

  /** The point that a stop looks at, unless there is a cut between two stops. */
  #pointAt(stop: number, from: number, to: number): Vector3 | undefined {
    const lookAt = this.#geometry.isOneTake(from, to) ? this.#geometry.stop(stop).lookAt : undefined;
    return lookAt === 'ahead' ? undefined : lookAt;
  }

  /** What the keys on either side of a leg both look at. */
  #sharedAim(leg: number): LookAt | undefined {
    const geometry = this.#geometry;
    if (geometry.stopsWith('lookAt').length === 0) return;
    const from = this.#aimed.before(leg);
    const to = this.#aimed.after(leg + 1);
    if (!geometry.isOneTake(from, to)) return;
    const [aim, next] = [geometry.stop(from).lookAt, geometry.stop(to).lookAt];
    if (aim === 'ahead' || next === 'ahead') return aim === next ? aim : undefined;
    return this.#holdsSubjects && aim && next && samePosition(aim, next) ? aim : undefined;
  }

  #findKey(stop: number): Quat {
    const geometry = this.#geometry;
    const { quaternion, lookAt } = geometry.stop(stop);
    if (quaternion) return new Quat().copy(quaternion);
    const leg = geometry.joins(stop) || stop === 0 ? stop : stop - 1;
    const spot = { distance: geometry.distanceOf(stop), leg, share: stop - leg };
    this.placement.place(spot, sample);
    return this.facing(
      this.#sharedAim(stop) ?? this.#sharedAim(stop - 1) ?? (lookAt as LookAt),
      spot,
      sample,
      new Quat(),
    );
  }
}
