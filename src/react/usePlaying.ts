import { useMemo } from 'react';
import type { Object3D } from 'three';
import { useHeldCamera } from './useHeldCamera.js';
import { useStep } from './useStep.js';
import { ViewWatch } from './ViewWatch.js';

/** What moves an object as it is given time: a follower, a sequence or a chase. */
interface Playable {
  readonly object: Object3D;
  readonly values: Readonly<Record<string, number>>;
  readonly camera: Object3D | undefined;
  update(delta: number): boolean;
}

/** One that also has a hook's own `step`. */
export type Stepped<Made> = Made & { step(delta: number): boolean };

/** A director updates what it shows. `step` then leaves out its own update, so as not to run at double speed. */
export function withStep<Made extends Playable>(made: Made): Stepped<Made> {
  const update = made.update.bind(made);
  let isUpdated = false;
  return Object.assign(made, {
    update(delta: number): boolean {
      isUpdated = true;
      return update(delta);
    },
    step(delta: number): boolean {
      const skips = isUpdated;
      isUpdated = false;
      return !skips && update(delta);
    },
  });
}

/** Steps what `useMounted` gives on every frame, and asks for a render when its view has changed. */
export function usePlaying(
  made: Playable | null,
  running: { readonly current: Stepped<Playable> | null },
  order: number,
): void {
  const watch = useMemo(() => made && new ViewWatch(made), [made]);
  useHeldCamera(made?.object, () => true);
  useStep((delta) => {
    const moved = running.current?.step(delta) === true;
    return watch?.hasChanged() || moved;
  }, order);
}
