export { PathInstances, type PathInstancesEventMap } from './PathInstances.js';
export type { PathInstancesOptions, SpawnOptions } from './settings.js';
