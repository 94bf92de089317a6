import { bisect } from '../math/search.js';

/** Which stops have a key. On a closed path they count on past either end. */
export interface KeyStops {
  /** The last at or before a stop, or −Infinity. */
  before(stop: number): number;
  /** The first at or after a stop, or Infinity. */
  after(stop: number): number;
}

/** The stops in a sorted list, as `KeyStops`. */
export function listedStops(
  { closed, legCount }: { closed: boolean; legCount: number },
  stops: readonly number[],
): KeyStops {
  const count = stops.length;
  const find = (stop: number, offset: number): number => {
    const lap = closed && (stop < 0 || stop >= legCount) ? Math.floor(stop / legCount) : 0;
    const own = stop - lap * legCount;
    // Most often every stop is listed.
    const index = offset + (own >= 0 && own < count && stops[own] === own ? own : bisect(stops, own, -1, count - 1));
    if (index >= 0 && index < count) return stops[index] + lap * legCount;
    const beyond = index < 0 ? -1 : 1;
    return closed && count > 0 ? stops[index - beyond * count] + (lap + beyond) * legCount : beyond * Infinity;
  };
  return { before: (stop) => find(stop, 0), after: (stop) => find(stop - 1, 1) };
}
