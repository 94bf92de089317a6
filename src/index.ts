export * from './adapters/rotation.js';
export * from './adapters/vector.js';
export * from './core/index.js';
export * from './crowd/index.js';
export * from './follow/index.js';
export type { PointInput, RotationInput } from './input/points.js';
export * from './path/index.js';
export * from './shake/index.js';
export * from './turret/index.js';
