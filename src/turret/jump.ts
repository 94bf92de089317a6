/** Seconds. A shorter frame is too short to measure a velocity over. */
export const SHORTEST_SAMPLE = 1e-9;
/** A skipped frame, which doubles the sample, must count as much faster. */
const MUCH_FASTER = 1.4;

/**
 * Whether one frame's velocity is a jump, and not motion: it is much faster than the one known so far, and its change
 * since the frame before is over `tolerance` of itself. A real burst of speed is so believed one frame late, and a
 * teleport never. The three sizes are squared.
 */
export function isJump(sampleSq: number, knownSq: number, changeSq: number, tolerance = 0.4): boolean {
  return sampleSq > MUCH_FASTER * MUCH_FASTER * knownSq && changeSq > tolerance * tolerance * sampleSq;
}
