import type { Easing, EasingName } from '../core/easings.js';

/** What happens at the end of a pass. */
export type LoopMode = 'once' | 'repeat' | 'pingpong' | 'wait';

/** The options that timing is planned from. One whose default depends on the path stays undefined. */
export interface TimingSettings {
  speed?: number;
  duration?: number;
  loop?: LoopMode;
  easing: EasingName | Easing;
  acceleration?: number;
  turnSpeed: number;
}
