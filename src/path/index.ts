export type { WaypointPathOptions } from './settings.js';
export { type Nearest, WaypointPath, type WaypointPathJSON } from './WaypointPath.js';
export type { Waypoint, WaypointChange, WaypointFields, WaypointInput } from './waypoint.js';
