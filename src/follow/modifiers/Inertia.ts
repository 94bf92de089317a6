import { Vector3 } from 'three';
import { Turn } from '../../math/Turn.js';
import { PathSample } from '../../path/PathSample.js';
import type { ModelAxes } from '../../scene/ModelAxes.js';
import { WorkingPose } from '../../scene/Pose.js';
import type { Shot, Steering } from '../../shot/Shot.js';
import { TimeSample } from '../../shot/TimeSample.js';

/** The seconds over which a velocity is measured. */
export const INSTANT = 1e-5;
/** The seconds in which a difference fades. */
const FADE = 0.5;

const probe = /* @__PURE__ */ new TimeSample();
const place = /* @__PURE__ */ new PathSample();
const turn = /* @__PURE__ */ new Turn();
const shift = /* @__PURE__ */ new Vector3();
/** Two differences between poses, and where each part of one is. */
const differences = /* @__PURE__ */ new Float64Array(14);
const YAW = 3;
const BODY = 4;
const PARTS = 7;

/** Where a trailer runs, and how its model lies. */
interface Trailing {
  readonly behind: number;
  readonly axes: ModelAxes;
}

/**
 * Hides a step in a shot's pose or in its velocity, as an edit makes, by adding the difference and fading that out.
 * The turn is kept as a `Turn`, so level views stay level.
 */
export class Inertia {
  /** The seconds until it has faded. */
  left = 0;
  /** Those of the trailers, which measure, absorb and fade along with this one. */
  readonly trailers: Inertia[] = [];
  readonly #trailing: Trailing | undefined;
  /** A pose and the one an instant later, before a change and then after it. */
  readonly #poses: WorkingPose[] = [];
  #crossesCut = false;
  readonly #offsets = new Float64Array(PARTS);
  readonly #rates = new Float64Array(PARTS);

  constructor(trailing?: Trailing) {
    this.#trailing = trailing;
  }

  /** Notes the motion on one side of a change, 0 before it and 1 after, from its times now and an instant later. */
  measure(side: number, shot: Shot, time: number, later: number, steering: Steering | undefined): void {
    const trailing = this.#trailing;
    const sample = trailing ? place : probe;
    let leg = 0;
    for (let i = 0; i < 2; i++) {
      this.#poses[2 * side + i] ??= new WorkingPose();
      const pose = this.#poses[2 * side + i];
      leg = sample.leg;
      probe.time = i ? later : time;
      if (trailing) shot.sampleTrailer(shot.sampleTime(probe), trailing.behind, trailing.axes, place, pose, steering);
      else shot.sample(probe, place, pose, steering);
      if (!shot.turns) pose.quaternion.setFromVector(shift.set(0, 0, 0));
    }
    this.#crossesCut = (side > 0 && this.#crossesCut) || (leg !== sample.leg && shot.geometry.hasCuts);
    for (const trailer of this.trailers) trailer.measure(side, shot, time, later, steering);
  }

  /** Takes on the difference between the two sides. Given the `age` of a step in the turn rate, it takes only that. */
  absorb(shot: Shot, age?: number): void {
    const axes = { up: shot.frames.up, nose: this.#trailing?.axes ?? shot.axes };
    for (let i = 0; i < 2; i++) {
      const [before, after] = [this.#poses[i], this.#poses[2 + i]];
      shift.subVectors(before.position, after.position).toArray(differences, PARTS * i);
      differences[PARTS * i + YAW] = turn.between(after.quaternion, before.quaternion, axes).yaw;
      turn.body.toArray(differences, PARTS * i + BODY);
    }
    for (let i = age === undefined ? 0 : YAW; i < PARTS; i++) {
      const rate = this.#crossesCut ? 0 : (differences[PARTS + i] - differences[i]) / INSTANT;
      const offset = age === undefined ? differences[i] : age * rate;
      // What is only the error of measuring must not take the object off its path.
      if (!(1e3 * Math.abs(offset) + Math.abs(rate) > 1e-3 * (i < YAW ? shot.plan.speed : 1))) continue;
      this.#offsets[i] += offset;
      this.#rates[i] += rate;
      this.left = FADE;
    }
    // A trailer's turn has no keys, and so no step where they meet.
    for (const trailer of age === undefined ? this.trailers : []) {
      trailer.absorb(shot);
      this.left = Math.max(this.left, trailer.left);
    }
  }

  /** Takes each part along the cubic that ends at rest on 0. */
  fade(delta: number): void {
    const { left } = this;
    const gone = Math.min(Math.max(delta, 0) / left, 1);
    if (!(left > 0)) return;
    for (let i = 0; i < PARTS; i++) {
      const offset = this.#offsets[i];
      const slope = this.#rates[i] * left;
      this.#offsets[i] = (1 - gone) ** 2 * (offset + gone * (2 * offset + slope));
      this.#rates[i] = ((1 - gone) * (slope - 3 * gone * (2 * offset + slope))) / left;
    }
    this.left *= 1 - gone;
    for (let i = 0; i < this.trailers.length; i++) this.trailers[i].fade(delta);
  }

  /** Adds what is left of the difference to a pose. */
  apply(pose: WorkingPose, up: Vector3): void {
    pose.position.add(shift.fromArray(this.#offsets));
    turn.yaw = this.#offsets[YAW];
    turn.body.fromArray(this.#offsets, BODY);
    turn.applyTo(pose.quaternion, up);
  }
}
