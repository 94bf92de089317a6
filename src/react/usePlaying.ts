import { useThree } from '@react-three/fiber';
import { useMemo } from 'react';
import type { Object3D } from 'three';
import type { OrRef } from './props.js';
import { useHeldCamera } from './useHeldCamera.js';
import { type Lifecycle, useMounted } from './useMounted.js';
import { useStep } from './useStep.js';
import { type View, ViewWatch } from './ViewWatch.js';

/** What moves an object as it is given time: a follower, a sequence or a chase. */
interface Playable extends View {
  update(delta: number): boolean;
}

type Stepped<Made> = Made & { step(delta: number): boolean };

/** Adds `step`, which updates unless a director or other code has done so since the last step, to avoid double speed. */
function withStep<Made extends Playable>(made: Made): Stepped<Made> {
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

/**
 * Makes what moves the object in `ref`, or with `null` the default camera, which joins the props as `object`. Steps it
 * on every frame, with `order` as the priority of `useFrame`, and asks for a render when its view has changed.
 */
export function usePlaying<Made extends Playable, Props>(
  lifecycle: Lifecycle<Made, Props>,
  ref: OrRef<Object3D> | null,
  props: object,
  order: number,
): Made | null {
  const object = useThree((state) => (ref === null ? state.camera : undefined)) ?? ref;
  const [made, running] = useMounted<Stepped<Made>, Props>(
    { ...lifecycle, create: (filled: Props) => withStep(lifecycle.create(filled)) },
    { object, ...props },
  );
  const watch = useMemo(() => made && new ViewWatch(made), [made]);
  useHeldCamera(made?.object, () => true);
  useStep((delta) => {
    const moved = running.current?.step(delta) === true;
    return watch?.hasChanged() || moved;
  }, order);
  return made;
}
