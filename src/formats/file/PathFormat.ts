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

/** A kind of file that `parsePath` reads. `'json'` is a list of points or records. */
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
  /** Tells the kind in a text that does not parse, for the error's sake. */
  mark: RegExp;
  read(json: Record<string, unknown>, settings: Settings): Route[];
}
