import type { Route } from './Route.js';

/** Each format, and what an error message calls a file of it. */
export const FORMAT_NAMES = {
  table: 'table',
  colmap: 'COLMAP file',
  kitti: 'KITTI file',
  gpx: 'GPX file',
  kml: 'KML file',
  geojson: 'GeoJSON file',
  nerfstudio: 'nerfstudio file',
  supersplat: 'SuperSplat file',
  cameras: 'cameras file',
  transforms: 'transforms file',
  obj: 'OBJ file',
  path: 'saved path',
  follower: 'saved follower',
  json: 'JSON file',
};

/**
 * A kind of file that `parsePath` reads.
 *
 * | Format | Gives |
 * |---|---|
 * | `'gpx'` | Each track and route, with heights and names. A track has its times, and its segments are joined. A route's times only say when it was saved, and are not read |
 * | `'kml'` | Each `LineString`, outer ring and `gx:Track`, but no tour. A placemark's tracks are joined, and its lines where they touch. `altitudeMode` and `altitudeOffset` take the ground as level with the origin, and with no mode, heights are from the sea |
 * | `'geojson'` | Each line and outer ring, with dates or Unix times from `coordTimes` or `coordinateProperties.times`. A feature's lines are joined if they touch or have times |
 * | `'table'` | What `parseWaypointTable` does |
 * | `'json'` | A list of points or records, bare or the only one in an object. Keys are waypoint fields, or count as a table's headings do |
 * | `'path'`, `'follower'` | A saved file's waypoints and `closed`. Its other options are listed in `ignored` |
 * | `'obj'` | Each chain of `l` segments, in any order, or with no lines the vertices |
 * | `'nerfstudio'` | Each frame of `camera_path` with its time and fov, turned from Z up |
 * | `'supersplat'` | Each track's spline, sampled with its target and fov. A loop whose last key is at `duration`, away from the first, gets a second more to close |
 * | `'cameras'`, `'colmap'` | The cameras of `cameras.json`, with their fovs, or of `images.txt`, in the order of their images' names. Their world has no known up, and is turned only by `up` |
 * | `'transforms'` | The same for `transforms.json`, turned from Z up. With no picture size, the fov goes by `aspect` |
 * | `'kitti'` | A pose for each line of twelve numbers, turned half round about X so that Y is up |
 *
 * In geographic files, a line with no times gets `tension: 1`. A point with no height takes one from its neighbours,
 * and a route with none, or only zeros, is level with the origin. Times are Unix seconds. A bad one is dropped and
 * counted in `ignored`, and points beyond the good ones are timed at the mean rate. If half or more are bad, or all are
 * the same, the route has none.
 */
export type PathFormat = keyof typeof FORMAT_NAMES;

/** A file whose format is known, and that is yet to be read. */
export interface RecognisedFile {
  format: PathFormat;
  readRoutes(): Route[];
}

/** A kind of JSON file, and its reader. */
export interface JsonFormat<Settings> {
  format: PathFormat;
  /** Whether the parsed file is of this kind. It may be a list. */
  fits(json: Record<string, unknown>): boolean;
  /** Recognises the kind in a text that does not parse, so that the error can name it. */
  mark: RegExp;
  read(json: Record<string, unknown>, settings: Settings): Route[];
}
