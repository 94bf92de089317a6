import type { Vector3 } from 'three';
import { Memo } from '../../math/Memo.js';
import { Quat } from '../../math/Quat.js';
import type { TurnAxes } from '../../math/Turn.js';
import { type KeyStops, listedStops } from '../../path/keys.js';
import { samePosition } from '../../path/LegShaper.js';
import type { PathGeometry } from '../../path/PathGeometry.js';
import { PathSample } from '../../path/PathSample.js';
import type { ModelAxes } from '../../scene/ModelAxes.js';
import type { Placement } from '../Placement.js';
import { LookAtSolver } from './LookAtSolver.js';

const sample = /* @__PURE__ */ new PathSample();

const isAimed = (geometry: PathGeometry, stop: number): boolean =>
  !!(geometry.stop(stop).quaternion ?? geometry.stop(stop).lookAt);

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
    this.#solver = new LookAtSolver(placement, (leg) => this.subjectOn(leg));
  }

  before(stop: number): number {
    return this.#sharedPoint(stop) ? stop : this.#aimed.before(stop);
  }

  after(stop: number): number {
    return this.#sharedPoint(stop - 1) ? stop : this.#aimed.after(stop);
  }

  /** The orientation at a stop that has one. */
  at(stop: number): Quat {
    return this.#keys.get(this.#geometry.wrapLeg(stop));
  }

  /** The point that stays dead centre on a leg, if any does. */
  subjectOn(leg: number): Vector3 | undefined {
    return this.#geometry.hasLeg(leg) && !this.#geometry.endOfLeg(leg).spin ? this.#sharedPoint(leg) : undefined;
  }

  /** The orientation that faces a point from a placed sample, with a roll. */
  facing(from: PathSample, point: Vector3, roll: number, target: Quat): Quat {
    return this.nose.adapt(this.#solver.face(from, point, point, roll, target));
  }

  /** The point that the keys on either side of a leg both look at. */
  #sharedPoint(leg: number): Vector3 | undefined {
    if (!this.#holdsSubjects || this.#geometry.stopsWith('lookAt').length === 0) return;
    const from = this.#aimed.before(leg);
    const to = this.#aimed.after(leg + 1);
    const point = Number.isFinite(to - from) ? this.#geometry.stop(from).lookAt : undefined;
    const next = point && this.#geometry.stop(to).lookAt;
    return point && next && samePosition(point, next) ? point : undefined;
  }

  #findKey(stop: number): Quat {
    const { quaternion, lookAt } = this.#geometry.stop(stop);
    if (quaternion) return new Quat().copy(quaternion);
    const roll = this.placement.frames.roll?.atStop(stop) ?? 0;
    this.placement.placeAtStop(stop, sample);
    return this.facing(
      sample,
      this.#sharedPoint(stop) ?? this.#sharedPoint(stop - 1) ?? (lookAt as Vector3),
      roll,
      new Quat(),
    );
  }
}
