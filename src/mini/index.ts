import type { BaseFollowerOptions } from '../follow/baseSettings.js';
import type { BasePathOptions } from '../path/BasePath.js';

export { type Easing, type EasingName, easings } from '../core/easings.js';
export type { Waypoint, WaypointFields, WaypointInput } from '../path/waypoint.js';
export type { PathFollowerEventMap } from '../play/Player.js';
export type { Place } from '../play/places.js';
export type { Modifier, ModifierFrame } from '../scene/Modifier.js';
export type { Pose } from '../scene/Pose.js';
export * from '../scroll/index.js';
export { MiniFollower as PathFollower } from './MiniFollower.js';
export { MiniPath as WaypointPath } from './MiniPath.js';

/** Options of a `PathFollower` from `/mini`. */
export interface PathFollowerOptions extends BaseFollowerOptions {}

/** Options of a `WaypointPath` from `/mini`. */
export interface WaypointPathOptions extends BasePathOptions {}
