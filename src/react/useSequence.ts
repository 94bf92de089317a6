import type { Object3D } from 'three';
import { Sequence } from '../sequence/Sequence.js';
import type { SequenceOptions } from '../sequence/settings.js';
import type { SequenceObjectShot, SequencePathShot, SequenceShot } from '../sequence/shots.js';
import { carryOn, isSame, isVector, type OrRef, type Stateful, setChanged, type WithRefs } from './props.js';
import type { Lifecycle } from './useMounted.js';
import { usePlaying } from './usePlaying.js';
import { ORDER } from './useStep.js';

/** A shot of a `Sequence`. Its `object`, `lookAt`, `space` and `camera` may be refs. */
export type UseSequenceShot =
  WithRefs<SequencePathShot, 'lookAt' | 'space' | 'camera'> | WithRefs<SequenceObjectShot, 'object'>;

/** The options of a `Sequence`. `camera` may be a ref, and is unset while that is empty. */
export type UseSequenceOptions = WithRefs<SequenceOptions, 'camera'>;

interface SequenceProps {
  object: Object3D | null;
  shots: readonly Partial<SequencePathShot & SequenceObjectShot>[];
  options: SequenceOptions;
}

const LIFECYCLE: Lifecycle<Sequence, SequenceProps> = {
  fixedOf: ({ object, shots }) => (Array.isArray(shots) && shots.some((shot) => shot?.object === null) ? null : object),
  create: ({ object, shots, options }) => new Sequence(object as Object3D, shots as SequenceShot[], options),
  change(sequence, before, { shots, options }) {
    setChanged(sequence, before.options, options);
    // A shot sees later edits of its `lookAt` vector, so it needs the new one even if the two are equal.
    const isKept = (lookAt: unknown, index: number): boolean =>
      !isVector(lookAt) || lookAt === before.shots[index].lookAt;
    if (isSame(shots, before.shots) && shots.every(({ lookAt }, index) => isKept(lookAt, index))) return;
    sequence.shots = shots as SequenceShot[];
    for (const [index, { modifiers }] of shots.entries())
      carryOn(before.shots[index]?.modifiers as Stateful[] | undefined, (modifiers ?? []) as readonly Stateful[]);
  },
};

/**
 * A `Sequence` that is updated on every frame. It moves the object in `ref`, or with `null` the default camera, and is
 * `null` until that and each shot's `object` have mounted. A change of `shots` or `options` keeps its time.
 */
export function useSequence(
  ref: OrRef<Object3D> | null,
  shots: readonly UseSequenceShot[],
  options: UseSequenceOptions = {},
): Sequence | null {
  return usePlaying(LIFECYCLE, ref, { shots, options }, ORDER.watching);
}
