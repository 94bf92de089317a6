export { type FlyOverFilm, type FlyOverOptions, flyOver } from './flyOver.js';
export type { GroundLike } from './ground.js';
