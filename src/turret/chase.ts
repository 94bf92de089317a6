import { clamp } from '../core/range.js';

/** A place on a line, and how fast it changes. */
export class Motion {
  position = 0;
  velocity = 0;
}

/** The quickest way to a goal's place and velocity: speed up, cruise, brake. */
class Approach {
  /** The body's velocity and the goal's, held to the top speed. */
  velocity = 0;
  drift = 0;
  /** The direction of the first push, ±1. */
  sign = 1;
  /** Seconds for each phase. */
  pushTime = 0;
  cruiseTime = 0;
  brakeTime = 0;

  /** `goal` is as it will be after `delta` seconds. */
  plan(body: Motion, goal: Motion, speed: number, acceleration: number, delta: number): this {
    const velocity = clamp(body.velocity, -speed, speed);
    const drift = clamp(goal.velocity, -speed, speed);

    // Seen from the goal, and mirrored so that the first push is forward.
    const offset = goal.position - drift * delta - body.position;
    const relative = velocity - drift;
    const sign = 2 * acceleration * offset < relative * Math.abs(relative) ? -1 : 1;
    const gap = sign * offset;
    const closing = sign * relative;

    const freePeak = Math.sqrt(Math.max(0, acceleration * gap + (closing * closing) / 2));
    const peak = Math.min(freePeak, speed - sign * drift);
    this.velocity = velocity;
    this.drift = drift;
    this.sign = sign;
    this.pushTime = Math.max(0, peak - closing) / acceleration;
    this.cruiseTime = peak < freePeak ? (freePeak * freePeak - peak * peak) / acceleration / peak : 0;
    this.brakeTime = peak / acceleration;
    return this;
  }
}

const approach = /* @__PURE__ */ new Approach();

/**
 * Where `body` is after `delta` seconds on the quickest way to the goal's place and velocity.
 * Each phase is in closed form, so one long step equals many short ones, and arrival is exact.
 * `goal` is as at the end of the step. `speed` may be 0 or `Infinity`, but `acceleration` is finite and above 0.
 */
export function chase(
  body: Motion,
  goal: Motion,
  speed: number,
  acceleration: number,
  delta: number,
  target: Motion,
): Motion {
  approach.plan(body, goal, speed, acceleration, delta);
  const { velocity, drift, sign, pushTime, cruiseTime, brakeTime } = approach;
  if (delta < pushTime + cruiseTime) {
    const pushed = Math.min(delta, pushTime);
    const reached = velocity + sign * acceleration * pushed;
    target.position = body.position + ((velocity + reached) / 2) * pushed + reached * (delta - pushed);
    target.velocity = reached;
  } else {
    const timeLeft = Math.max(0, pushTime + cruiseTime + brakeTime - delta);
    target.position = goal.position - (sign * acceleration * timeLeft * timeLeft) / 2;
    target.velocity = drift + sign * acceleration * timeLeft;
  }
  return target;
}

/** Seconds until `chase` arrives, for a goal as it is now. */
export function chaseTime(body: Motion, goal: Motion, speed: number, acceleration: number): number {
  const { pushTime, cruiseTime, brakeTime } = approach.plan(body, goal, speed, acceleration, 0);
  return pushTime + cruiseTime + brakeTime;
}
