export type { Pose } from '../scene/Pose.js';
export type { PathFollowerEventMap } from './FollowerBase.js';
export type { HandOverControls } from './handover/controls.js';
export { PathFollower } from './PathFollower.js';
export type { PathFollowerJSON } from './saved.js';
export type { LoopMode, OrientationMode, PathFollowerOptions, RotationMode } from './settings.js';
