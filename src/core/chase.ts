/** A body on a line, the goal that it chases, and the limits on how it may move. */
export interface Chaser {
  position: number;
  velocity: number;
  /** Where the goal is at the end of the step. */
  readonly goal: number;
  /** How fast the goal moves through the step. */
  readonly goalVelocity: number;
  /** 0 or more, and no less than the size of `velocity`. May be `Infinity`. */
  readonly speed: number;
  /** Finite and above 0. */
  readonly acceleration: number;
}

/**
 * Advances a body by `delta` seconds along the quickest way to its goal's place and velocity: speed up, cruise, brake.
 * Each phase is in closed form, so one long step equals many short ones, and arrival is exact.
 */
export function chase(body: Chaser, delta: number): void {
  const { position, velocity, goal, speed, acceleration } = body;
  const drift = Math.max(-speed, Math.min(body.goalVelocity, speed));

  // Seen from the goal, and mirrored so that the first push is forward.
  const offset = goal - drift * delta - position;
  const relative = velocity - drift;
  const sign = 2 * acceleration * offset < relative * Math.abs(relative) ? -1 : 1;
  const gap = sign * offset;
  const closing = sign * relative;

  const freePeak = Math.sqrt(Math.max(0, acceleration * gap + (closing * closing) / 2));
  const peak = Math.min(freePeak, speed - sign * drift);
  const pushTime = Math.max(0, peak - closing) / acceleration;
  const cruiseTime = peak < freePeak ? (freePeak * freePeak - peak * peak) / acceleration / peak : 0;

  if (delta < pushTime + cruiseTime) {
    const pushed = Math.min(delta, pushTime);
    const reached = velocity + sign * acceleration * pushed;
    body.position = position + ((velocity + reached) / 2) * pushed + reached * (delta - pushed);
    body.velocity = reached;
  } else {
    const timeLeft = Math.max(0, pushTime + cruiseTime + peak / acceleration - delta);
    body.position = goal - (sign * acceleration * timeLeft * timeLeft) / 2;
    body.velocity = drift + sign * acceleration * timeLeft;
  }
}
