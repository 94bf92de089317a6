// One frame's velocity is a jump, and not motion, when it is both much faster than the velocity known so far and
// unlike the frame before. A real burst of speed is so believed one frame late, and a teleport never.

/** "Much faster": by more than this factor. A skipped frame, which doubles the sample, must count. */
export const JUMP_GROWTH = 1.4;
/** "Unlike": by more than this share of itself. */
export const JUMP_CHANGE = 0.4;
/** Seconds. A shorter frame is too short to measure a velocity over. */
export const SHORTEST_SAMPLE = 1e-9;
