import { Matrix4, Vector3 } from 'three';
import { isObject3D, type PointInput, readPoint } from '../adapters/input.js';
import { isJump, SHORTEST_SAMPLE } from './jump.js';
import type { TurretTarget } from './options.js';
import { readWorldMatrix } from './sceneGraph.js';

const world = /* @__PURE__ */ new Matrix4();
const seen = /* @__PURE__ */ new Vector3();
const sample = /* @__PURE__ */ new Vector3();

/** Where the target is in the world, and how fast it moves. */
export class TargetTracker {
  target: TurretTarget = null;
  /** The user's own velocity, read afresh each frame, or null to estimate. */
  givenVelocity: PointInput | null = null;
  readonly position = new Vector3();
  readonly velocity = new Vector3();
  /** Whether the last `read` met a new target. Points all count as one, as users may make a new one every frame. */
  switched = false;

  #lastTarget: TurretTarget = null;
  readonly #lastPosition = new Vector3();
  readonly #lastSample = new Vector3();
  /** True until there is a velocity against which to judge a jump. */
  #fresh = true;

  /** Reads the target `delta` seconds after the last call. Throws, and changes nothing, if it is not finite. */
  read(delta: number): void {
    const { target, givenVelocity } = this;
    const last = this.#lastTarget;
    if (target === null) {
      this.switched = last !== null;
      if (this.switched) this.#restart();
      return;
    }
    if (isObject3D(target)) readPoint(seen.setFromMatrixPosition(readWorldMatrix(target, world)), 'target', seen);
    else readPoint(target, 'target', seen);
    if (givenVelocity !== null) readPoint(givenVelocity, 'targetVelocity', sample);

    this.position.copy(seen);
    this.switched = target !== last && (last === null || isObject3D(last) || isObject3D(target));
    if (this.switched || givenVelocity !== null) this.#restart();
    else if (delta >= SHORTEST_SAMPLE) this.#estimate(delta);
    if (givenVelocity !== null) this.velocity.copy(sample);
  }

  #estimate(delta: number): void {
    const { position, velocity } = this;
    const lastPosition = this.#lastPosition;
    const replaced = this.target !== this.#lastTarget;
    sample.x = (position.x - lastPosition.x) / delta;
    sample.y = (position.y - lastPosition.y) / delta;
    sample.z = (position.z - lastPosition.z) / delta;
    const jumped = isJump(sample.lengthSq(), velocity.lengthSq(), sample.distanceToSquared(this.#lastSample));
    // A target that teleports keeps its velocity, but another point somewhere else is another target.
    if (jumped && replaced) this.#restart();
    else {
      if (!jumped || this.#fresh) velocity.copy(sample);
      this.#fresh = false;
      this.#lastTarget = this.target;
      lastPosition.copy(position);
    }
    this.#lastSample.copy(sample);
  }

  #restart(): void {
    this.#lastTarget = this.target;
    this.#lastPosition.copy(this.position);
    this.#lastSample.set(0, 0, 0);
    this.velocity.set(0, 0, 0);
    this.#fresh = true;
  }
}
