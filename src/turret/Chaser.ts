/** A body on a line that chases a goal, within limits on its speed and acceleration. */
export class Chaser {
  position = 0;
  velocity = 0;
  /** Where the goal is at the end of the step. */
  goal = 0;
  /** How fast the goal moves through the step. */
  goalVelocity = 0;
  /** 0 or more, and no less than the size of `velocity`. May be `Infinity`. */
  speed = 0;
  /** Finite and above 0. */
  acceleration = 1;

  /**
   * Advances by `delta` seconds along the quickest way to the goal's place and velocity: speed up, cruise, brake.
   * Each phase is in closed form, so one long step equals many short ones, and arrival is exact.
   */
  chase(delta: number): void {
    const { position, velocity, goal, speed, acceleration } = this;
    const drift = Math.max(-speed, Math.min(this.goalVelocity, speed));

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
      this.position = position + ((velocity + reached) / 2) * pushed + reached * (delta - pushed);
      this.velocity = reached;
    } else {
      const timeLeft = Math.max(0, pushTime + cruiseTime + peak / acceleration - delta);
      this.position = goal - (sign * acceleration * timeLeft * timeLeft) / 2;
      this.velocity = drift + sign * acceleration * timeLeft;
    }
  }
}
