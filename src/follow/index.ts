export type { Pose } from '../scene/Pose.js';
export type { LoopMode, OrientationMode, RotationMode } from '../shot/settings.js';
export type { HandOverControls } from './handover/controls.js';
export { LookAround, type LookAroundOptions } from './LookAround.js';
export type { Look } from './modifiers/Look.js';
export { PathFollower, type PathFollowerEventMap } from './PathFollower.js';
export type { PathFollowerJSON } from './saved.js';
export type { PathFollowerOptions } from './settings.js';
