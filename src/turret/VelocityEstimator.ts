import { Vector3 } from 'three';
import { isJump, SHORTEST_SAMPLE } from './jump.js';
import { StepDetector } from './StepDetector.js';

/** For a target that moves in steps: how unlike the last sample one may be, and the seconds over which they are averaged. */
const STEP_TOLERANCE = 0.6;
const STEP_AVERAGING = 0.5;

const sample = /* @__PURE__ */ new Vector3();

/** How fast a target moves, judged from where it is on each frame. */
export class VelocityEstimator {
  readonly velocity = new Vector3();
  /** False from a restart until a velocity has been given or measured once. */
  isKnown = false;

  readonly #steps = new StepDetector();
  /** The position when time last passed, and the object or point that it was read from. */
  readonly #lastPosition = new Vector3();
  #lastSource: unknown;
  /** The last frame's velocity, whether it was believed or not. */
  readonly #lastSample = new Vector3();
  /** True until there is a velocity against which to judge a jump. */
  #isFresh = true;

  /** Forgets the past, and takes the `given` velocity if there is one. */
  restart(source: unknown, position: Vector3, given: Vector3 | null): void {
    this.#lastSource = source;
    this.#lastPosition.copy(position);
    this.#lastSample.set(0, 0, 0);
    this.#steps.reset();
    this.#isFresh = true;
    this.velocity.copy(given ?? this.#lastSample);
    this.isKnown = given !== null;
  }

  /** Takes in the position read from `source`, `delta` seconds after the last. */
  update(source: unknown, position: Vector3, delta: number): void {
    const interval = delta < SHORTEST_SAMPLE ? 0 : this.#steps.tick(!position.equals(this.#lastPosition), delta);
    if (interval === 0) return;
    const { velocity } = this;
    const isStepping = this.#steps.step > 0;
    sample.subVectors(position, this.#lastPosition).multiplyScalar(1 / interval);
    const knownSq = velocity.lengthSq();
    const changeSq = sample.distanceToSquared(this.#lastSample);
    const jumped = isJump(sample.lengthSq(), knownSq, changeSq, isStepping ? STEP_TOLERANCE : undefined);
    // A target that teleports keeps its velocity, but another point somewhere else is another target.
    const replaced = jumped && source !== this.#lastSource;
    if (replaced) velocity.set(0, 0, 0);
    else if (!jumped || this.#isFresh) {
      // Steps fall unevenly on frames, so their samples are averaged.
      if (isStepping && knownSq > 0) velocity.lerp(sample, Math.min(interval / STEP_AVERAGING, 1));
      else velocity.copy(sample);
    }
    this.#lastSource = source;
    this.#lastPosition.copy(position);
    this.#lastSample.copy(sample);
    this.#isFresh = replaced;
    this.isKnown = true;
  }
}
