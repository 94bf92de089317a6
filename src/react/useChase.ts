import { useThree } from '@react-three/fiber';
import { useMemo } from 'react';
import type { Object3D } from 'three';
import { Chase, type ChaseOptions } from '../framing/Chase.js';
import type { Subject } from '../framing/subject.js';
import { type OrRef, setChanged } from './props.js';
import { useHeldCamera } from './useHeldCamera.js';
import { type Lifecycle, useMounted } from './useMounted.js';
import { ORDER, useStep } from './useStep.js';
import { ViewWatch } from './ViewWatch.js';

interface ChaseProps {
  object: Object3D | null;
  subject: Subject | null;
  options: ChaseOptions;
}

/** A director updates the chase that it shows. This one then leaves out its own step, so as not to take two. */
class SteppedChase extends Chase {
  #isUpdated = false;

  override update(delta: number): boolean {
    this.#isUpdated = true;
    return super.update(delta);
  }

  step(delta: number): boolean {
    const isUpdated = this.#isUpdated;
    this.#isUpdated = false;
    return !isUpdated && super.update(delta);
  }
}

const LIFECYCLE: Lifecycle<SteppedChase, ChaseProps> = {
  fixedOf: ({ object, subject }) => subject && object,
  create: ({ object, subject, options }) => new SteppedChase(object as Object3D, subject as Subject, options),
  change(chase, before, { subject, options }) {
    if (subject !== before.subject) chase.subject = subject as Subject;
    setChanged(chase, before.options, options);
  },
};

/**
 * A `Chase` that is updated on every frame. It moves the object in `ref`, or with `null` the default camera, and is
 * `null` until that and the subject, which may be a ref, have mounted. An option that is taken out goes back to its
 * default. `modifiers` may be written inline: a new `Framing` or `LineOfSight` goes on from the one that it replaces.
 */
export function useChase(
  ref: OrRef<Object3D> | null,
  subject: OrRef<Subject>,
  options: ChaseOptions = {},
): Chase | null {
  const object = useThree((state) => (ref === null ? state.camera : undefined)) ?? ref;
  const [chase, running] = useMounted(LIFECYCLE, { object, subject, options });
  const watch = useMemo(() => chase && new ViewWatch(chase.object, chase.values, chase.camera), [chase]);
  useHeldCamera(chase?.object, () => true);
  useStep((delta) => {
    const moved = running.current?.step(delta) === true;
    return watch?.hasChanged() || moved;
  }, ORDER.watching);
  return chase;
}
