import type { Camera, Vector3 } from 'three';
import type { PlaybackSettings } from '../follow/baseSettings.js';
import { FOLLOW_OPTIONS, type PathFollowerOptions } from '../follow/settings.js';
import { checkChoice, wrongType } from '../input/check.js';
import type { OptionTable } from '../input/options.js';

/** What happens at the end of a sequence. */
export type SequenceLoopMode = 'once' | 'repeat' | 'pingpong';

/** Options of a `Sequence`. Each is also a live property of it, and `null` or `undefined` gives the default. */
export interface SequenceOptions
  extends Pick<PathFollowerOptions, 'timeScale' | 'smoothing' | 'modifiers' | 'framedFor' | 'camera' | 'forward'> {
  /** What happens at the end: `'once'`, `'repeat'` or `'pingpong'`. Default `'once'`. */
  loop?: SequenceLoopMode | null;
  /**
   * Puts the scene as it is some seconds into the sequence, as `mixer.setTime` does. It is called before any pose is
   * worked out, so what the shots look at is never a frame behind. Times come in any order. Default none.
   *
   * Without it, move the scene before `update`. If a moving subject then passes between the two cameras of a blend, or
   * right under one, the view turns on as in the frames before, which a seek cannot know.
   */
  animate?: ((time: number) => void) | null;
}

/** The options, checked. */
export interface SequenceSettings extends Omit<PlaybackSettings, 'acceleration' | 'space'> {
  loop: SequenceLoopMode;
  animate?: (time: number) => void;
  camera?: Camera;
  forward?: Vector3;
}

export const SEQUENCE_OPTIONS = /* @__PURE__ */ ((): OptionTable<SequenceSettings> => {
  const { timeScale, smoothing, modifiers, framedFor, camera, forward } = FOLLOW_OPTIONS;
  const loops = ['once', 'repeat', 'pingpong'] as const;
  return {
    loop: { read: (given, label) => checkChoice(given, label, loops), default: 'once' },
    animate: {
      read: (given, label) =>
        typeof given === 'function' ? (given as () => void) : wrongType(label, given, 'a function'),
    },
    timeScale,
    smoothing,
    modifiers,
    framedFor,
    camera,
    forward,
  };
})();
