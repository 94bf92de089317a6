import { clamp, wrapAngle } from '../core/range.js';
import { angleBetween, Quat } from '../math/Quat.js';
import { type Grip, gripBetween, type View } from '../scene/keepToSubject.js';
import type { ViewAxes } from '../scene/Orbit.js';
import { RotationBlend } from '../scene/RotationBlend.js';

/** A blend is planned in this many steps, or in the finer ones if a view turns by over this many radians in one. */
const STEPS = 32;
const FINE_STEPS = 512;
const STEP_TURN = 0.3;

/** What is worked out ahead for a blend, so that its pose depends on the time alone and not on the frame before. */
export interface BlendPlan {
  /** The turn as it stands at even steps from start to end, for a frame to go on from. */
  readonly turns: readonly RotationBlend[];
  /** How firmly the blend keeps a subject that both views show at its place and size on the screen. */
  readonly grip: Grip;
}

/** The plan of a blend that is still being planned. */
export const NO_PLAN: BlendPlan = {
  turns: [/* @__PURE__ */ new RotationBlend()],
  grip: { place: 0, size: 0, isCentred: false },
};

/**
 * Plans a blend by trying it. Views that move on past half a turn apart must not switch sides, and a subject is held
 * only as far as they share it throughout.
 *
 * `sampleAt` fills in both views at a share of the blend's time, and returns how much of the second there is.
 */
export function planBlend(
  from: View,
  to: View,
  axes: ViewAxes,
  sampleAt: (progress: number) => number,
  arePlain: boolean,
  steps = STEPS,
): BlendPlan {
  const before = [new Quat(), new Quat()];
  let widest = 0;
  const turn = new RotationBlend();
  const grips: Grip[] = [];
  const turns = Array.from({ length: steps + 1 }, (_, step) => {
    const share = sampleAt(step / steps);
    for (const [side, { pose }] of [from, to].entries()) {
      if (step > 0) widest = Math.max(widest, angleBetween(before[side], pose.quaternion));
      before[side].copy(pose.quaternion);
    }
    grips.push(gripBetween(from, to, axes.nose));
    turn.mix(from.pose.quaternion, to.pose.quaternion, share, axes, to.pose.quaternion);
    return new RotationBlend().copy(turn);
  });
  if (widest > STEP_TURN && steps < FINE_STEPS) return planBlend(from, to, axes, sampleAt, arePlain, FINE_STEPS);
  const wholeTurns = turns[steps / 2].yaw - wrapAngle(turns[steps / 2].yaw);
  // What is live may be elsewhere by then, so the plan leans only part of the way from the shorter turn.
  for (const each of turns) each.yaw -= wholeTurns + clamp((each.yaw - wholeTurns) / 2, -Math.PI / 2, Math.PI / 2);
  const grip = {
    place: Math.min(...grips.map(({ place }) => place)),
    size: grips[steps / 2].size,
    isCentred: arePlain && grips.every(({ isCentred }) => isCentred),
  };
  return { turns, grip };
}
