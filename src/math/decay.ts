import { clamp } from '../core/range.js';

/** What is left after `time` of an offset that starts out changing at `rate`, and comes to rest on 0 at `duration`. */
export function decay(offset: number, rate: number, time: number, duration: number): number {
  const share = shareOf(time, duration);
  return (1 - share) ** 2 * (offset + share * (2 * offset + rate * duration));
}

/** How fast that is changing. */
export function decayRate(offset: number, rate: number, time: number, duration: number): number {
  const share = shareOf(time, duration);
  return (1 - share) * (rate - (3 * share * (2 * offset + rate * duration)) / duration) || 0;
}

/** Its integral from time 0: how far a velocity that decays in this way has led. */
export function decayArea(offset: number, rate: number, time: number, duration: number): number {
  const share = shareOf(time, duration);
  const fromRate = rate * duration * share * (1 / 2 - share * (2 / 3 - share / 4));
  return duration * share * (offset * (1 - share * share * (1 - share / 2)) + fromRate);
}

function shareOf(time: number, duration: number): number {
  return clamp(time / duration || 0, 0, 1);
}
