import { Matrix4, Vector3 } from 'three';
import { isObject3D, type PointInput, readLivePoint, readPoint } from '../input/points.js';
import { readWorldMatrix } from '../scene/sceneGraph.js';
import { Cadence } from './Cadence.js';
import { JUMP_CHANGE, JUMP_GROWTH, SHORTEST_SAMPLE } from './jump.js';
import type { TurretTarget } from './options.js';

// Offsets of the vectors in a tracker's state.
const POSITION = 0;
/** The position when time last passed. */
const LAST_POSITION = 3;
const VELOCITY = 6;
/** The last frame's velocity, whether it was believed or not. */
const LAST_SAMPLE = 9;
const SIZE = 12;

/** For a target that moves in steps: how unlike the last sample one may be, and the seconds over which they are averaged. */
const STEP_CHANGE = 0.6;
const STEP_AVERAGING = 0.5;

const world = /* @__PURE__ */ new Matrix4();
const seen = /* @__PURE__ */ new Vector3();
const given = /* @__PURE__ */ new Vector3();

/** Where the target is in the world, and how fast it moves. */
export class TargetTracker {
  target: TurretTarget = null;
  /** Whether the last `read` met a new target. Points all count as one, as users may make a new one every frame. */
  switched = false;
  /** False from a change of target until its velocity has been given or measured once. */
  knowsVelocity = false;

  readonly #cadence = new Cadence();
  readonly #state = new Float64Array(SIZE);
  /** The user's own velocity, read afresh each frame, or null to estimate. */
  #givenVelocity: PointInput | null = null;
  #copyForUser: Vector3 | null = null;
  #lastTarget: TurretTarget = null;
  /** True until there is a velocity against which to judge a jump. */
  #fresh = true;

  /** For users: their own `Vector3` if they gave one, so that they can edit it, and otherwise a copy. */
  get velocity(): Vector3 {
    const own = this.#givenVelocity as Vector3 | null;
    if (own?.isVector3) return own;
    this.#copyForUser ??= new Vector3();
    return this.getVelocity(this.#copyForUser);
  }

  getPosition(target: Vector3): Vector3 {
    return this.#load(POSITION, target);
  }

  getVelocity(target: Vector3): Vector3 {
    return this.#load(VELOCITY, target);
  }

  giveVelocity(velocity: PointInput | null): void {
    if (velocity !== null) this.#store(readPoint(velocity, 'targetVelocity', given), VELOCITY);
    this.#givenVelocity = velocity;
  }

  /** Reads the target `delta` seconds after the last call. Throws, and changes nothing, if it is not finite. */
  read(delta: number): void {
    const { target } = this;
    const last = this.#lastTarget;
    const velocity = this.#givenVelocity;
    if (target !== null) {
      const point = isObject3D(target) ? seen.setFromMatrixPosition(readWorldMatrix(target, world)) : target;
      readLivePoint(point, 'target', seen);
      if (velocity !== null) readLivePoint(velocity, 'targetVelocity', given);
      this.#store(seen, POSITION);
    }
    this.switched = target !== last && (target === null || last === null || isObject3D(target) || isObject3D(last));
    if (this.switched || velocity !== null) this.#restart();
    else if (target !== null && delta >= SHORTEST_SAMPLE) this.#estimate(delta);
    if (target !== null && velocity !== null) this.#store(given, VELOCITY);
  }

  #estimate(delta: number): void {
    const state = this.#state;
    const cadence = this.#cadence;
    let moved = false;
    for (let axis = 0; axis < 3; axis++) moved ||= state[POSITION + axis] !== state[LAST_POSITION + axis];
    cadence.interval = delta;
    if (!cadence.tick(moved)) return;
    const steps = cadence.step > 0;
    const rate = 1 / cadence.interval;
    let sampleSq = 0;
    let knownSq = 0;
    let changeSq = 0;
    for (let axis = 0; axis < 3; axis++) {
      const sample = (state[POSITION + axis] - state[LAST_POSITION + axis]) * rate;
      sampleSq += sample * sample;
      knownSq += state[VELOCITY + axis] ** 2;
      changeSq += (sample - state[LAST_SAMPLE + axis]) ** 2;
      state[LAST_POSITION + axis] = state[POSITION + axis];
      state[LAST_SAMPLE + axis] = sample;
    }
    const jumped =
      sampleSq > JUMP_GROWTH ** 2 * knownSq && changeSq > (steps ? STEP_CHANGE : JUMP_CHANGE) ** 2 * sampleSq;
    // A target that teleports keeps its velocity, but another point somewhere else is another target.
    const replaced = jumped && this.target !== this.#lastTarget;
    if (replaced || !jumped || this.#fresh) {
      // Steps fall unevenly on frames, so their samples are averaged.
      const kept = steps && knownSq > 0 ? Math.max(1 - cadence.interval / STEP_AVERAGING, 0) : 0;
      for (let axis = 0; axis < 3; axis++) {
        state[VELOCITY + axis] = replaced ? 0 : kept * state[VELOCITY + axis] + (1 - kept) * state[LAST_SAMPLE + axis];
      }
    }
    this.#fresh = replaced;
    this.knowsVelocity = true;
    this.#lastTarget = this.target;
  }

  #restart(): void {
    const state = this.#state;
    for (let axis = 0; axis < 3; axis++) {
      state[LAST_POSITION + axis] = state[POSITION + axis];
      state[LAST_SAMPLE + axis] = 0;
      if (this.#givenVelocity === null) state[VELOCITY + axis] = 0;
    }
    this.#lastTarget = this.target;
    this.#cadence.reset();
    this.#fresh = true;
    this.knowsVelocity = this.#givenVelocity !== null;
  }

  /** Not `fromArray`, which allocates once a program has given it several kinds of array. */
  #load(at: number, target: Vector3): Vector3 {
    const state = this.#state;
    target.x = state[at];
    target.y = state[at + 1];
    target.z = state[at + 2];
    return target;
  }

  #store(vector: Vector3, at: number): void {
    const state = this.#state;
    state[at] = vector.x;
    state[at + 1] = vector.y;
    state[at + 2] = vector.z;
  }
}
