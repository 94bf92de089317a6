import { Vector3 } from 'three';
import { Memo } from '../math/Memo.js';
import { slopeAtEnd } from './legShape.js';
import type { PathGeometry } from './PathGeometry.js';
import type { Waypoint } from './waypoint.js';

/** A waypoint's influence falls by about 0.27 a leg, so beyond this many it is left out. That keeps edits local. */
export const NATURAL_REACH = 12;

/** A moving leg: its knot gap, and its mean velocity for one unit of that. */
interface Span {
  readonly gap: number;
  readonly velocity: Vector3;
}

/** The slope at a leg's far end, as `factor` times that at its near end, plus `rest`. */
interface Reply {
  factor: number;
  readonly rest: Vector3;
}

/** Solves the slopes that make curvature continuous, with none at an open end. */
export class NaturalSlopes {
  readonly #geometry: PathGeometry;
  readonly #spans = new Memo((leg): Span => {
    const geometry = this.#geometry;
    const velocity = geometry.endOfLeg(leg).position.clone().sub(geometry.stop(leg).position);
    const gap = velocity.length() ** geometry.settings.alpha;
    return { gap, velocity: velocity.divideScalar(gap) };
  });

  constructor(geometry: PathGeometry) {
    this.#geometry = geometry;
  }

  /** The slope, per unit of a leg's parameter, at its start (`side` −1) or its end (+1), unless that has its own. */
  slopeAt(leg: number, side: number): Vector3 | undefined {
    const beside = this.#geometry.nextMovingLeg(leg, side);
    if (this.#keepsShape(leg, side, beside)) return;
    const own = this.#spans.get(leg);
    const { factor, rest } = this.#reply(leg, -side, NATURAL_REACH);
    if (beside === undefined)
      return rest
        .negate()
        .addScaledVector(own.velocity, 3)
        .multiplyScalar(own.gap / (2 + factor));
    const reply = this.#reply(beside, side, NATURAL_REACH);
    cross(reply, this.#spans.get(beside), own);
    // Here the slope is `reply` of the one at the leg's other end, and that is `factor` and `rest` of this.
    return reply.rest.addScaledVector(rest, reply.factor).multiplyScalar(own.gap / (1 - reply.factor * factor));
  }

  /** How the end of a leg on one side answers to its other end, given up to `depth` legs that way. */
  #reply(leg: number, side: number, depth: number): Reply {
    const own = this.#spans.get(leg);
    const beyond = this.#geometry.nextMovingLeg(leg, side);
    if (this.#keepsShape(leg, side, beyond))
      return { factor: 0, rest: slopeAtEnd(this.#geometry, leg, side, new Vector3()).divideScalar(own.gap) };
    if (beyond === undefined || depth === 1)
      return { factor: -1 / 2, rest: own.velocity.clone().multiplyScalar(3 / 2) };
    return cross(this.#reply(beyond, side, depth - 1), this.#spans.get(beyond), own);
  }

  #keepsShape(leg: number, side: number, beside: number | undefined): boolean {
    const geometry = this.#geometry;
    return (
      hasShape(geometry.stop(side > 0 ? leg + 1 : leg)) ||
      (beside !== undefined && hasShape(geometry.stop(side > 0 ? beside : beside + 1)))
    );
  }
}

function hasShape({ tension, bias, continuity, handleIn, handleOut }: Waypoint): boolean {
  return (tension ?? bias ?? continuity ?? handleIn ?? handleOut) !== undefined;
}

/** Carries a reply across the knot between a far leg and a near one, where their second derivatives must agree. */
function cross(reply: Reply, far: Span, near: Span): Reply {
  const scale = 1 / (2 * (far.gap + near.gap) + near.gap * reply.factor);
  reply.factor = -far.gap * scale;
  reply.rest
    .multiplyScalar(-near.gap * scale)
    .addScaledVector(far.velocity, 3 * near.gap * scale)
    .addScaledVector(near.velocity, 3 * far.gap * scale);
  return reply;
}
