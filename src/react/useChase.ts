import type { Object3D } from 'three';
import { Chase, type ChaseOptions } from '../framing/Chase.js';
import type { Subject } from '../framing/subject.js';
import { type OrRef, setChanged } from './props.js';
import type { Lifecycle } from './useMounted.js';
import { usePlaying } from './usePlaying.js';
import { ORDER } from './useStep.js';

interface ChaseProps {
  object: Object3D | null;
  subject: Subject | null;
  options: ChaseOptions;
}

const LIFECYCLE: Lifecycle<Chase, ChaseProps> = {
  fixedOf: ({ object, subject }) => subject && object,
  create: ({ object, subject, options }) => new Chase(object as Object3D, subject as Subject, options),
  change(chase, before, { subject, options }) {
    // A list may be written inline, but its parts are read live, so each must be the very same.
    const [parts, old] = [subject, before.subject].map((each) => [each].flat());
    if (parts.length !== old.length || parts.some((part, index) => part !== old[index]))
      chase.subject = subject as Subject;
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
  return usePlaying(LIFECYCLE, ref, { subject, options }, ORDER.watching);
}
