import { smoothstep } from '../core/easings.js';
import { clamp } from '../core/range.js';

/** Goes smoothly from 1 at `full` to 0 at `none`, which may be on either side of it. */
export function falloff(value: number, full: number, none: number): number {
  return smoothstep(clamp((none - value) / (none - full), 0, 1));
}
