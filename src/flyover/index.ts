export { type FlyOver, type FlyOverOptions, flyOver } from './flyOver.js';
export type { GroundLike } from './ground.js';
