export { type NerfstudioCameraPath, type NerfstudioOptions, toNerfstudio } from './camera/toNerfstudio.js';
export { type BakeClipOptions, bakeClip } from './clip/bakeClip.js';
export { gltfLensPlugin } from './clip/gltfLensPlugin.js';
export type { ClipWaypoint } from './clip/shapeWaypoints.js';
export type { ClipTolerance } from './clip/tolerance.js';
export { type WaypointsFromClipOptions, waypointsFromClip } from './clip/waypointsFromClip.js';
export type { WaypointTableOptions } from './file/options.js';
export type { PathFormat } from './file/PathFormat.js';
export type { ParsedPath } from './file/readFile.js';
export type { GeoOrigin } from './geo/Projection.js';
export { waypointsFromLine } from './line/waypointsFromLine.js';
export {
  type ParseCamerasOptions,
  type ParseGeoOptions,
  parseCameras,
  parseGeoJson,
  parseGpx,
  parseKml,
} from './parseFormat.js';
export { type ParsePathError, type ParsePathOptions, parsePath } from './parsePath.js';
export type { TableColumns } from './table/columns.js';
export type { TableField } from './table/headings.js';
export { parseWaypointTable } from './table/parseWaypointTable.js';
