import type { Vector3 } from 'three';
import { wrapAngle } from '../core/range.js';
import { Frame, frameOf } from '../math/Frame.js';
import { falloff } from '../math/falloff.js';
import { Quat } from '../math/Quat.js';
import { Turn, type TurnAxes } from '../math/Turn.js';

/** The cosines of half of 150° and of 172°. As the tilt between two rotations grows from one to the other, dragging sets in. */
const FREE = 0.26;
const HELD = 0.07;

const frame = /* @__PURE__ */ new Frame();
const other = /* @__PURE__ */ new Quat();
const dragged = /* @__PURE__ */ new Quat();
const turn = /* @__PURE__ */ new Turn();

/**
 * Blends two rotations that may both be moving: a yaw about up, and the rest the shorter way. Level ones stay level.
 * Where one would pass upside down from the other, the blend would switch sides. So the second drags the first along.
 */
export class RotationBlend {
  /** The yaw last used. As the two move on past half a turn apart, the blend must not switch sides. */
  yaw = 0;
  /** How much of their motion apart counts, from 0 to 1. It is 0 until they have been nearly opposite. */
  #freedom = 0;
  /** Where the first has been dragged to, as a turn from itself in its own axes, and from the second in the world's. */
  readonly #fromFirst = new Quat();
  readonly #fromSecond = new Quat();

  copy(source: RotationBlend): this {
    this.yaw = source.yaw;
    this.#freedom = source.#freedom;
    if (!this.#freedom) return this;
    this.#fromFirst.copy(source.#fromFirst);
    this.#fromSecond.copy(source.#fromSecond);
    return this;
  }

  /** Sets `target`, which may be `b`, to a share of the way from `first` to `b`. */
  mix(first: Quat, b: Quat, share: number, axes: TurnAxes, target: Quat): Quat {
    const { up } = axes;
    const a = this.#freedom ? this.#dragAlong(first, b, axes) : first;
    // This is b after half a turn about up. Any yaw of b is a sum of the two, by the cosine and sine of half its angle.
    const { x, y, z, w } = other.setTurned(b, up, Math.PI);
    // The turn from a to b has these for its own yaw, each times the cosine of half its tilt.
    const cosine = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    const sine = -(a.x * x + a.y * y + a.z * z + a.w * w);
    const alignment = Math.sqrt(cosine * cosine + sine * sine);
    if (alignment < FREE || this.#freedom) this.#hold(first, a, b, alignment, axes);
    if (alignment < 1e-6) return this.mix(first, b, share, axes, target);
    this.yaw += wrapAngle(2 * Math.atan2(sine, cosine) - this.yaw);

    // Without its yaw, b is a slerp away from a.
    const tilt = Math.acos(Math.min(alignment, 1 - 1e-15));
    const ofA = Math.sin((1 - share) * tilt) * alignment;
    const ofB = Math.sin(share * tilt);
    target.x = ofA * a.x + ofB * (cosine * b.x - sine * x);
    target.y = ofA * a.y + ofB * (cosine * b.y - sine * y);
    target.z = ofA * a.z + ofB * (cosine * b.z - sine * z);
    target.w = ofA * a.w + ofB * (cosine * b.w - sine * w);
    return target.setTurned(target.normalize(), up, this.yaw * share);
  }

  /** Notes where the first has been dragged to, and how freely it may move from there. */
  #hold(first: Quat, a: Quat, b: Quat, alignment: number, axes: TurnAxes): void {
    const { up } = axes;
    const levelness = falloff(leanOf(a, up) + leanOf(b, up), 0.01, 0.03);
    this.#freedom = Math.max(falloff(alignment, FREE, HELD), levelness, 1e-6);
    // From straight up to straight down there is no yaw to find. A nudge settles the way round.
    const kept = alignment < 1e-6 ? turn.between(a, b, axes).scale(1e-5).applyTo(dragged.copy(a), up) : a;
    this.#fromFirst.setProduct(other.copy(first).invert(), kept);
    this.#fromSecond.setProduct(kept, other.copy(b).invert());
  }

  /** Between where the second would have carried it since the last call, and where the first would. */
  #dragAlong(first: Quat, b: Quat, axes: TurnAxes): Quat {
    turn.between(dragged.setProduct(this.#fromSecond, b), other.setProduct(first, this.#fromFirst), axes);
    return turn.scale(this.#freedom).applyTo(dragged, axes.up).normalize();
  }
}

/** How far a rotation is from upright and level, as a sum of sines. Two that are both so cannot pass each other's opposite. */
function leanOf(rotation: Quat, up: Vector3): number {
  return Math.abs(frameOf(rotation, frame).left.dot(up)) - Math.min(frame.up.dot(up), 0);
}
