import { clamp } from '../core/range.js';
import { AngleLimits } from './AngleLimits.js';
import { chase, chaseTime, Motion } from './chase.js';
import { isJump, SHORTEST_SAMPLE } from './jump.js';

/** Past this acceleration or speed no frame could show a difference, but braking distances would overflow. */
const INSTANT = 1e30;

const next = /* @__PURE__ */ new Motion();
const chased = /* @__PURE__ */ new Motion();

/** One angle that follows a goal, within limits, a speed and an acceleration. Angles are radians from rest. */
export class Servo extends AngleLimits implements Motion {
  speed = 0;
  acceleration = Infinity;
  position = 0;
  velocity = 0;
  /** Inside the limits. */
  goal = 0;
  /** Moving with the goal, and not just toward it, leaves no lag behind a moving target or on a turning hull. */
  #goalVelocity = 0;
  #lastGoal = 0;
  #lastSample = 0;

  /** Where it would stop if it braked now. */
  get stopAngle(): number {
    return this.acceleration === Infinity ? this.position : this.#stopOf(this);
  }

  /** Starts as near to 0 as the limits allow. */
  start(): void {
    this.position = this.goal = this.#lastGoal = this.clamp(0);
  }

  /** Moves toward the goal for `delta` seconds. */
  advance(delta: number): void {
    if (delta <= 0) return;
    if (delta >= SHORTEST_SAMPLE) this.#watchGoal(delta);
    if (this.acceleration < INSTANT) this.#accelerate(delta);
    else this.#step(delta);
  }

  /** Seconds that it would take to get to an angle and stop, or to keep up with it if that is its goal already. */
  timeToReach(angle: number): number {
    const { speed, acceleration } = this;
    const gap = Math.abs(angle - this.position);
    if (speed === 0 || acceleration >= INSTANT) return gap > 0 ? gap / speed : 0;
    chased.position = angle;
    chased.velocity = angle === this.goal && Math.abs(this.#goalVelocity) < speed ? this.#goalVelocity : 0;
    return chaseTime(this, chased, speed, acceleration);
  }

  #stopOf({ position, velocity }: Motion): number {
    return position + (velocity * Math.abs(velocity)) / (2 * this.acceleration);
  }

  #watchGoal(delta: number): void {
    const sample = (this.goal - this.#lastGoal) / delta;
    if (!isJump(sample ** 2, this.#goalVelocity ** 2, (sample - this.#lastSample) ** 2)) this.#goalVelocity = sample;
    this.#lastGoal = this.goal;
    this.#lastSample = sample;
  }

  /** Moves with no limit on acceleration. */
  #step(delta: number): void {
    const { position, goal, speed } = this;
    this.position = clamp(goal, position - speed * delta, position + speed * delta);
    this.velocity = this.position === goal ? this.#goalVelocity : Math.sign(goal - position) * Math.min(speed, INSTANT);
  }

  #accelerate(delta: number): void {
    const { speed, acceleration } = this;
    // A motor that new limits have left outside drives back in, and goes no further out.
    const min = Math.min(this.min, this.position);
    const max = Math.max(this.max, this.position);
    chased.position = this.goal;
    chased.velocity = this.#goalVelocity;
    const stop = this.#stopOf(chase(this, chased, speed, acceleration, delta, next));
    if (stop < min || stop > max) {
      // Keeping up with the goal would leave no room to brake, so make for the limit instead.
      chased.position = stop < min ? this.min : this.max;
      chased.velocity = 0;
      chase(this, chased, speed, acceleration, delta, next);
    }
    this.position = clamp(next.position, min, max);
    this.velocity = this.position === next.position ? next.velocity : 0;
  }
}
