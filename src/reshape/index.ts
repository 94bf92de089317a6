export { type ArcAroundOptions, arcAround } from './arcAround.js';
export type { ReshapedWaypoint, ReshapeOptions } from './drafts.js';
export { type FitWaypointsOptions, fitWaypoints } from './fitWaypoints.js';
export { roundCorners } from './roundCorners.js';
