import { wrapAngle } from '../core/range.js';
import { falloff } from '../math/falloff.js';
import { Quat } from '../math/Quat.js';
import { Turn, type TurnAxes, yawAbout } from '../math/Turn.js';

/** The cosines of half of 150° and of 172°. From the first tilt between the two to the second, the first is dragged along. */
const FREE = 0.26;
const HELD = 0.07;
/** Dragging sets in over this share of the blend, so that the blend starts with the turn rate of the first. */
const ONSET = 0.03;

const opposite = /* @__PURE__ */ new Quat();
const dragged = /* @__PURE__ */ new Quat();
const turn = /* @__PURE__ */ new Turn();

/**
 * Blends two rotations that may both be moving: a yaw about up, and the rest the shorter way. Level ones stay level.
 * Where one would pass upside down from the other, the blend would switch sides. So the second drags the first along.
 */
export class RotationBlend {
  /** The yaw last used. As the two move on past half a turn apart, the blend must not switch sides. */
  yaw = 0;
  /** How much of their motion apart counts, from 0 to 1. It is undefined until they have been nearly opposite. */
  #freedom: number | undefined;
  /** Where the first has been dragged to, as a turn from itself in its own axes, and from the second in the world's. */
  readonly #fromFirst = new Quat();
  readonly #fromSecond = new Quat();

  copy(source: RotationBlend): this {
    this.yaw = source.yaw;
    this.#freedom = source.#freedom;
    this.#fromFirst.copy(source.#fromFirst);
    this.#fromSecond.copy(source.#fromSecond);
    return this;
  }

  /** Sets `target`, which may be `b`, to a share of the way from `first` to `b`. */
  mix(first: Quat, b: Quat, share: number, axes: TurnAxes, target: Quat): Quat {
    const { up } = axes;
    const a = this.#freedom ? this.#dragAlong(first, b, this.#freedom, axes) : first;
    // This is b after half a turn about up. Any yaw of b is a sum of the two, by the cosine and sine of half its angle.
    const { x, y, z, w } = opposite.setProduct(yawAbout(up, 1, 0), b);
    const cosine = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    const sine = -(a.x * x + a.y * y + a.z * z + a.w * w);
    const alignment = Math.sqrt(cosine * cosine + sine * sine);
    if (alignment < FREE || this.#freedom) {
      this.#freedom = Math.max(falloff(alignment, FREE, HELD), 1 - share / ONSET, 1e-6);
      // From straight up to straight down there is no yaw to find. A nudge settles the way round.
      const isTie = alignment < 1e-6;
      const kept = isTie ? turn.between(a, b, axes).scale(1e-5).applyTo(dragged.copy(a), up) : a;
      this.#fromFirst.setProduct(opposite.copy(first).invert(), kept);
      this.#fromSecond.setProduct(kept, opposite.copy(b).invert());
      if (isTie) return this.mix(first, b, share, axes, target);
    }
    this.yaw += wrapAngle(2 * Math.atan2(sine, cosine) - this.yaw);

    // Without its yaw, b is a slerp away from a.
    const tilt = Math.acos(Math.min(alignment, 1 - 1e-15));
    const ofA = Math.sin((1 - share) * tilt) * alignment;
    const ofB = Math.sin(share * tilt);
    target.x = ofA * a.x + ofB * (cosine * b.x - sine * x);
    target.y = ofA * a.y + ofB * (cosine * b.y - sine * y);
    target.z = ofA * a.z + ofB * (cosine * b.z - sine * z);
    target.w = ofA * a.w + ofB * (cosine * b.w - sine * w);
    const half = (this.yaw * share) / 2;
    return target.setProduct(yawAbout(up, Math.sin(half), Math.cos(half)), target.normalize());
  }

  /** Between where the second would have carried it since the last call, and where the first would. */
  #dragAlong(first: Quat, b: Quat, freedom: number, axes: TurnAxes): Quat {
    turn.between(dragged.setProduct(this.#fromSecond, b), opposite.setProduct(first, this.#fromFirst), axes);
    return turn.scale(freedom).applyTo(dragged, axes.up).normalize();
  }
}
