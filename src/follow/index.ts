export type { PathFollowerEventMap } from './FollowerBase.js';
export type { HandOverControls } from './handover/controls.js';
export { PathInstances, type PathInstancesOptions } from './instances/PathInstances.js';
export { PathFollower } from './PathFollower.js';
export type { Pose } from './Pose.js';
export type { PathFollowerJSON } from './saved.js';
export type { LoopMode, OrientationMode, PathFollowerOptions, RotationMode } from './settings.js';
