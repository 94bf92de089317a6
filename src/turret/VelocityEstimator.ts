import { Vector3 } from 'three';
import { isJump, SHORTEST_SAMPLE } from './jump.js';
import { Manoeuvre } from './Manoeuvre.js';
import { StepDetector } from './StepDetector.js';
import type { Trajectory } from './Trajectory.js';

/** For a target that moves in steps: how unlike the last sample one may be, and the seconds over which they are averaged. */
const STEP_TOLERANCE = 0.6;
const STEP_AVERAGING = 0.5;

// Offsets of the vectors in an estimator's state. One flat array is quicker on every update than three's vectors.
const POSITION = 0;
const VELOCITY = 3;
/** The position when time last passed, and that frame's velocity, whether it was believed or not. */
const LAST_POSITION = 6;
const LAST_SAMPLE = 9;
const STATE_SIZE = 12;

const mean = /* @__PURE__ */ new Vector3();

/** How fast a target moves, judged from where it is on each frame. */
export class VelocityEstimator {
  /** False from a restart until a velocity has been given or measured once. */
  isKnown = false;

  readonly #state = Array.from({ length: STATE_SIZE }, () => 0);
  readonly #steps = new StepDetector();
  /** The object or point that the last position was read from. */
  #lastSource: unknown;
  /** True until there is a velocity against which to judge a jump. */
  #isFresh = true;
  /** Looked for only while it is needed, for a lead. */
  #manoeuvre: Manoeuvre | null = null;

  getPosition(target: Vector3): Vector3 {
    return this.#load(POSITION, target);
  }

  getVelocity(target: Vector3): Vector3 {
    return this.#load(VELOCITY, target);
  }

  /** Fills in the velocity, and any steady manoeuvre. */
  getMotion(target: Trajectory): void {
    this.#load(VELOCITY, target.velocity);
    target.manoeuvre = this.#manoeuvre?.isSteady ? this.#manoeuvre : null;
  }

  /** Forgets the past, and takes the `given` velocity if there is one. */
  restart(source: unknown, position: Vector3, given: Vector3 | null): void {
    this.#state.fill(0);
    this.#store(POSITION, position);
    this.#store(LAST_POSITION, position);
    if (given) this.#store(VELOCITY, given);
    this.#steps.reset();
    this.#manoeuvre?.reset();
    this.#lastSource = source;
    this.#isFresh = true;
    this.isKnown = given !== null;
  }

  /** Takes in the position read from `source`, `delta` seconds after the last. One that `leads` looks for a manoeuvre too. */
  update(source: unknown, position: Vector3, delta: number, leads: boolean): void {
    const state = this.#state;
    this.#store(POSITION, position);
    const x = position.x - state[LAST_POSITION];
    const y = position.y - state[LAST_POSITION + 1];
    const z = position.z - state[LAST_POSITION + 2];
    const interval = delta < SHORTEST_SAMPLE ? 0 : this.#steps.tick(x !== 0 || y !== 0 || z !== 0, delta);
    if (interval === 0) return;
    const rate = 1 / interval;
    const isStepping = this.#steps.step > 0;
    const sampleX = x * rate;
    const sampleY = y * rate;
    const sampleZ = z * rate;
    const knownSq = state[VELOCITY] ** 2 + state[VELOCITY + 1] ** 2 + state[VELOCITY + 2] ** 2;
    const changeSq =
      (sampleX - state[LAST_SAMPLE]) ** 2 +
      (sampleY - state[LAST_SAMPLE + 1]) ** 2 +
      (sampleZ - state[LAST_SAMPLE + 2]) ** 2;
    const jumped = isJump(
      (x * x + y * y + z * z) * rate * rate,
      knownSq,
      changeSq,
      isStepping ? STEP_TOLERANCE : undefined,
    );
    // A target that teleports keeps its velocity, but another point somewhere else is another target.
    const replaced = jumped && source !== this.#lastSource;
    // Steps fall unevenly on frames, so their samples are averaged.
    let kept = isStepping && knownSq > 0 ? Math.max(1 - interval / STEP_AVERAGING, 0) : 0;
    if (jumped && !this.#isFresh) kept = 1;
    this.#store(LAST_POSITION, position);
    state[LAST_SAMPLE] = sampleX;
    state[LAST_SAMPLE + 1] = sampleY;
    state[LAST_SAMPLE + 2] = sampleZ;
    state[VELOCITY] = replaced ? 0 : kept * state[VELOCITY] + (1 - kept) * sampleX;
    state[VELOCITY + 1] = replaced ? 0 : kept * state[VELOCITY + 1] + (1 - kept) * sampleY;
    state[VELOCITY + 2] = replaced ? 0 : kept * state[VELOCITY + 2] + (1 - kept) * sampleZ;
    if (!leads) this.#manoeuvre = null;
    else if (replaced || (x === 0 && y === 0 && z === 0)) this.#manoeuvre?.reset(!replaced);
    else this.#followManoeuvre(interval, kept === 1);
    this.#lastSource = source;
    this.#isFresh = replaced;
    this.isKnown = true;
  }

  #followManoeuvre(interval: number, jumped: boolean): void {
    this.#manoeuvre ??= new Manoeuvre();
    const manoeuvre = this.#manoeuvre;
    this.#load(jumped ? VELOCITY : LAST_SAMPLE, mean);
    if (jumped && manoeuvre.isSteady) mean.addScaledVector(manoeuvre.acceleration, interval / 2);
    manoeuvre.update(mean, interval);
    // A sample is the velocity of half an interval ago.
    if (manoeuvre.isSteady) this.#store(VELOCITY, mean.addScaledVector(manoeuvre.acceleration, interval / 2));
  }

  #load(at: number, target: Vector3): Vector3 {
    return target.set(this.#state[at], this.#state[at + 1], this.#state[at + 2]);
  }

  #store(at: number, { x, y, z }: Vector3): void {
    const state = this.#state;
    state[at] = x;
    state[at + 1] = y;
    state[at + 2] = z;
  }
}
