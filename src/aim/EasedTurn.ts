import { Quaternion, type Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { wrapAngle } from '../core/range.js';
import { Frame, frameOf, rollToward } from '../math/Frame.js';
import { falloff } from '../math/falloff.js';
import type { Quat } from '../math/Quat.js';
import { Turn, type TurnAxes } from '../math/Turn.js';
import { SLOPED } from '../path/climbs.js';
import type { Survey } from './Bends.js';
import { SmoothTurn } from './SmoothTurn.js';

/** The share of its length over which a turn rate is measured. */
const INSTANT = 1e-5;

const frame = /* @__PURE__ */ new Frame();
const swing = /* @__PURE__ */ new Quaternion();
const part = /* @__PURE__ */ new Turn();

/** The axes of a turn, and where the waypoints give an up, that at any distance. */
export interface BendAxes extends TurnAxes {
  upAt?: (distance: number) => Vector3;
}

/** A turn that stands in for the exact heading between two distances, and meets it at both with no step in rate. */
export class EasedTurn {
  readonly from: number;
  readonly to: number;
  readonly #turn: SmoothTurn;
  readonly #axes: BendAxes;
  /** If an end is rolled, as on a climb: the sine of the pitch below which that roll fades out. Else 0. */
  readonly #rolledAbove: number = 0;

  /** `rotationAt` gives the rotation at a distance, just after it (`side` 1) or just before (−1). At an `openEnd` there is no rate to meet. */
  constructor(
    from: number,
    to: number,
    survey: Survey,
    axes: BendAxes,
    rotationAt: (distance: number, side: number) => Quat,
    mayRoll: boolean,
    openEnd?: number,
  ) {
    // Where up changes, as round a globe, the turn is made under one up and then carried along with it.
    const exactAt = (distance: number, side: number): Quat =>
      carry(rotationAt(distance, side), axes.upAt?.(distance), axes.up);
    const step = INSTANT * (to - from);
    const [start, end] = to > from ? [exactAt(from, 1), exactAt(to, -1)] : [exactAt(from, -1), exactAt(to, 1)];
    const leaving =
      step && from !== openEnd
        ? new Turn().between(start, exactAt(from + step, 1), axes).scale(1 / INSTANT)
        : new Turn();
    const arriving =
      step && to !== openEnd ? new Turn().between(exactAt(to - step, -1), end, axes).scale(1 / INSTANT) : new Turn();
    const whole = new Turn().between(start, end, axes);
    // Round a hairpin or a slip road, it turns the way that the path does, and as far.
    const along = yawAlong(survey, from, to, axes);
    if (Math.abs(along) > 2) whole.yaw = along + wrapAngle(whole.yaw - along);
    this.from = from;
    this.to = to;
    this.#turn = new SmoothTurn(start, whole, leaving, arriving, axes.up);
    this.#axes = axes;
    for (const rotation of mayRoll ? [] : [start, end]) {
      const sine = Math.abs(frameOf(rotation, frame).forward.dot(axes.up));
      if (Math.abs(rollToward(frame, axes.up)) > 1e-6 || sine > 0.99)
        this.#rolledAbove = Math.min(this.#rolledAbove || 0.95, sine);
    }
  }

  at(share: number, target: Quat): Quat {
    const { up, upAt } = this.#axes;
    carry(this.#turn.at(share, target), up, upAt?.(lerp(this.from, this.to, share)));
    if (this.#rolledAbove <= SLOPED) return target;
    const sine = Math.abs(frameOf(target, frame).forward.dot(up));
    const kept = falloff(sine, this.#rolledAbove, SLOPED);
    return kept < 1 ? frame.lean((1 - kept) * rollToward(frame, up)).toQuaternion(target) : target;
  }
}

function carry(rotation: Quat, from?: Vector3, to?: Vector3): Quat {
  return from && to ? rotation.setProduct(swing.setFromUnitVectors(from, to), rotation) : rotation;
}

function yawAlong({ distances, rotations }: Survey, from: number, to: number, axes: TurnAxes): number {
  let yaw = 0;
  for (let i = 1; i < distances.length; i++)
    if (distances[i] >= from && distances[i - 1] <= to) yaw += part.between(rotations[i - 1], rotations[i], axes).yaw;
  return yaw;
}
