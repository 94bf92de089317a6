export type { OrRef, WithRefs } from './props.js';
export { useChase } from './useChase.js';
export { type UseDirectorOptions, useDirector } from './useDirector.js';
export { type UseFollowerOptions, useFollower } from './useFollower.js';
export { usePath } from './usePath.js';
export { type UseSequenceOptions, type UseSequenceShot, useSequence } from './useSequence.js';
export { type UseTurretOptions, useTurret } from './useTurret.js';
