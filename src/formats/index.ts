export { type BakeClipOptions, bakeClip } from './clip/bakeClip.js';
export type { ClipWaypoint } from './clip/shapeWaypoints.js';
export type { ClipTolerance } from './clip/tolerance.js';
export { type WaypointsFromClipOptions, waypointsFromClip } from './clip/waypointsFromClip.js';
export type { TableColumns } from './table/columns.js';
export type { TableField } from './table/headings.js';
export { parseWaypointTable, type WaypointTableOptions } from './table/parseWaypointTable.js';
