/** Seconds. A shorter frame is too short to measure a velocity over. */
export const SHORTEST_SAMPLE = 1e-9;

/**
 * Whether one frame's velocity is a jump and not motion: much faster than what is `known`, and unlike the frame before.
 * A real burst of speed is so believed one frame late, and a teleport never. `change` is from the frame before.
 * All three are squared sizes.
 */
export function isJump(sample: number, known: number, change: number): boolean {
  return sample > 2 * known && 6 * change > sample;
}
