import { type RootState, useFrame, useThree } from '@react-three/fiber';
import { useLayoutEffect, useRef } from 'react';

/**
 * Priorities of `useFrame`. drei's controls run at −1, and an app's own callbacks at 0. What watches the scene comes
 * after what moves it, but cannot go above 0, where fiber stops rendering.
 */
export const ORDER = { beforeControls: -2, afterControls: -0.75, refs: -0.6, moving: -0.5, watching: 0 };

/** A frame that is more seconds late than this was held up, by a hidden tab or a long task. */
const STALL = 0.25;

interface Step {
  readonly order: number;
  readonly run: { readonly current: (delta: number) => void };
}

/**
 * Runs the steps of a canvas that renders on demand, in the frames that it skips. Much can start a move with no call
 * to tell of it: the end of a hold, a write to `look`, a jolt, or a target that is edited in place.
 */
class IdleLoop {
  #steps: Step[] = [];
  #request = 0;
  readonly #getState: () => RootState;

  constructor(getState: () => RootState) {
    this.#getState = getState;
  }

  /** Returns a function that removes the step again. */
  add(step: Step): () => void {
    if (this.#steps.length === 0) this.#request = requestAnimationFrame(this.#tick);
    this.#steps = [...this.#steps, step].sort((a, b) => a.order - b.order);
    return () => {
      this.#steps = this.#steps.filter((other) => other !== step);
      if (this.#steps.length === 0) cancelAnimationFrame(this.#request);
    };
  }

  readonly #tick = (): void => {
    this.#request = requestAnimationFrame(this.#tick);
    const { clock, gl, internal } = this.#getState();
    if (internal.frames > 0 || gl.xr?.isPresenting) return;
    // Reading fiber's own clock takes this time out of its next delta.
    const delta = clock.getDelta();
    for (const { run } of this.#steps) run.current(delta);
  };
}

/** A canvas and its portals share one clock, and so one loop. */
const idleLoops = /* @__PURE__ */ new WeakMap<RootState['clock'], IdleLoop>();

/** Calls `step` with the seconds of each frame, rendered or not. If it returns `true`, a render is asked for. */
export function useStep(step: (delta: number) => boolean, order: number): void {
  const getState = useThree((state) => state.get);
  const frameloop = useThree((state) => state.frameloop);
  const lastDelta = useRef(1 / 60);
  const run = useRef((_delta: number): void => {});
  useLayoutEffect(() => {
    run.current = (delta) => {
      // One stall counts as two frames, and a device that is always so slow soon gets the whole limit.
      const isStall = delta > STALL && frameloop !== 'never';
      lastDelta.current = isStall ? Math.min(Math.max(2 * lastDelta.current, 1 / 60), STALL) : delta;
      if (step(lastDelta.current) && frameloop === 'demand') getState().invalidate();
    };
  });
  useFrame((_, delta) => run.current(delta), order);
  useLayoutEffect(() => {
    if (frameloop !== 'demand') return;
    const { clock } = getState();
    const loop = idleLoops.get(clock) ?? new IdleLoop(getState);
    idleLoops.set(clock, loop);
    return loop.add({ order, run });
  }, [frameloop, getState, order]);
}
