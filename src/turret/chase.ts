/** A place on a line, and how fast it changes. */
export class Motion {
  position = 0;
  velocity = 0;
}

/**
 * Where `body` is after `delta` seconds on the quickest way to the goal's place and velocity: speed up, cruise, brake.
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
  const { position } = body;
  const velocity = Math.max(-speed, Math.min(body.velocity, speed));
  const drift = Math.max(-speed, Math.min(goal.velocity, speed));

  // Seen from the goal, and mirrored so that the first push is forward.
  const offset = goal.position - drift * delta - position;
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
    target.position = position + ((velocity + reached) / 2) * pushed + reached * (delta - pushed);
    target.velocity = reached;
  } else {
    const timeLeft = Math.max(0, pushTime + cruiseTime + peak / acceleration - delta);
    target.position = goal.position - (sign * acceleration * timeLeft * timeLeft) / 2;
    target.velocity = drift + sign * acceleration * timeLeft;
  }
  return target;
}
