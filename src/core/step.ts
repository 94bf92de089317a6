import { badNumber } from '../input/check.js';
import { clamp } from './range.js';

/**
 * Moves `current` toward `target` by at most `step`, landing on it exactly, then holds the result inside min..max.
 * The step is per call, not per second. Throws a `RangeError` for a negative step or for `min` above `max`.
 */
export function targetStep(current: number, target: number, min: number, max: number, step: number): number {
  if (!(step >= 0)) badNumber('step', step, '0 or more');
  if (!(min <= max)) badNumber('min', min, `at most max (${max})`);
  return clamp(clamp(target, current - step, current + step), min, max);
}
