import type { Vector3 } from 'three';
import type { View } from '../framing/viewOf.js';
import type { ObstaclesLike } from './Clearing.js';
import type { Prism } from './Prism.js';

/** Other sides are tried in steps of this many radians, and from this many of them higher up. */
const STEP = Math.PI / 12;
const LIFTS = [0, 1, 2, 4];
/** A side will do if it has room for this share of the range that shows all of the subject. */
const ENOUGH_ROOM = 0.95;
/** Another side has to show this share of the subject's greatest width, so that a painting is not seen edge on. */
const ENOUGH_BREADTH = 0.6;

/** How well a subject is seen among obstacles, of which it may itself be one. */
export class Sight {
  readonly #obstacles: ObstaclesLike;
  readonly #prism: Prism;
  readonly #radius: number;
  readonly #gap: number;

  /** An eye backs away until it is `radius` from a surface. One that is alongside a surface needs `gap` from it. */
  constructor(obstacles: ObstaclesLike, prism: Prism, radius: number, gap: number) {
    this.#obstacles = obstacles;
    this.#prism = prism;
    this.#radius = radius;
    this.#gap = gap;
  }

  /** The view, on a side as near that of `first` as will do, that shows the subject best, from as far back as there is room. */
  findView(first: View, up: Vector3, viewFrom: (side: Vector3) => View): View {
    const wanted = first.position.clone().sub(first.lookAt);
    const { centre } = this.#prism;
    const across = wanted.clone().cross(up).normalize();
    // A view from above shows little of most things, so a change of height counts double.
    const costOf = (side: Vector3): number => side.angleTo(wanted) + Math.abs(side.angleTo(up) - wanted.angleTo(up));
    const sides = LIFTS.filter((lift) => lift === 0 || lift * STEP < wanted.angleTo(up))
      .map((lift) => wanted.clone().applyAxisAngle(across, lift * STEP))
      .flatMap((side) =>
        Array.from({ length: Math.round((2 * Math.PI) / STEP) }, (_, i) => side.clone().applyAxisAngle(up, i * STEP)),
      )
      .sort((a, b) => costOf(a) - costOf(b));
    let [best, bestScore] = [first, 0];
    for (const side of sides) {
      const isFirst = side === sides[0];
      const breadth = isFirst ? 1 : (1 + Math.min(this.#prism.breadthFrom(side) / ENOUGH_BREADTH, 1)) / 2;
      // Fitting a view reads every vertex, so it is done only for a side that shows promise.
      if (!isFirst && breadth * this.#score(centre, side.clone().add(centre)) <= bestScore + 0.01) continue;
      const view = isFirst ? first : viewFrom(side);
      const score = breadth * this.#score(view.lookAt, view.position);
      if (score > bestScore + 0.01) [best, bestScore] = [view, score];
      if (bestScore > 0.99) break;
    }
    best.position.lerp(best.lookAt, 1 - this.#roomFor(best.lookAt, best.position));
    return best;
  }

  /** How good a view is, from 0 to 1, once its eye has come in as far as it must. */
  #score(point: Vector3, wanted: Vector3): number {
    const share = this.#roomFor(point, wanted);
    const eye = point.clone().lerp(wanted, share);
    const clear = Math.min(this.#obstacles.getGap(eye) / this.#gap, 1) || 0;
    return Math.min(share / ENOUGH_ROOM, 1) * clear * this.#shareSeen(eye);
  }

  /** The share of the way from a point of the subject to an eye that is clear, beyond the subject itself. */
  #roomFor(point: Vector3, eye: Vector3, radius = this.#radius): number {
    const within = this.#prism.shareWithin(point, eye);
    return Math.min(
      within + this.#obstacles.cast(point.clone().lerp(eye, within), eye, radius) / eye.distanceTo(point),
      1,
    );
  }

  /** The share of the subject's middle and corners that an eye sees. */
  #shareSeen(eye: Vector3): number {
    const { centre, corners } = this.#prism;
    const points = [centre, ...corners.map((corner) => corner.clone().lerp(centre, 0.3))];
    const seen = points.filter((point) => this.#roomFor(point, eye, 0) === 1);
    return seen[0] === centre ? seen.length / points.length : 0;
  }
}
