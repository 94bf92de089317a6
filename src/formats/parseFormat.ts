import { checkKeys } from '../input/check.js';
import { CAMERA_FORMATS, recognisePoses } from './camera/cameraFormats.js';
import { recogniseJson } from './file/json.js';
import { readCameraOptions, readGeoOptions } from './file/options.js';
import { type ParsedPath, readFile } from './file/readFile.js';
import { syntaxOf } from './file/syntax.js';
import { xmlFormatOf } from './file/xml.js';
import { GEOJSON } from './geo/readGeoJson.js';
import { readGpx } from './geo/readGpx.js';
import { readKml } from './geo/readKml.js';
import type { ParsePathOptions } from './parsePath.js';

/** The options of `parseGpx`, `parseKml` and `parseGeoJson`. */
export type ParseGeoOptions = Pick<ParsePathOptions, 'pick' | 'origin'>;
/** The options of `parseCameras`. */
export type ParseCamerasOptions = Pick<ParsePathOptions, 'pick' | 'up' | 'aspect'>;

function refuseOther(wanted: string): never {
  throw new TypeError(`the file is not ${wanted}; parsePath reads the other formats`);
}

function parseXml(format: 'gpx' | 'kml', read: typeof readGpx, text: string, options: ParseGeoOptions): ParsedPath {
  checkKeys(options, 'options', ['pick', 'origin']);
  const settings = readGeoOptions(options);
  return readFile(text, options.pick, (body) =>
    syntaxOf(body) === 'XML' && xmlFormatOf(body) === format
      ? { format, readRoutes: () => read(body, settings) }
      : refuseOther(format.toUpperCase()),
  );
}

/** Gives what `parsePath` does for a GPX file, and brings no other reader into a bundle. */
export const parseGpx = (text: string, options: ParseGeoOptions = {}): ParsedPath =>
  parseXml('gpx', readGpx, text, options);

/** Gives what `parsePath` does for a KML file, and brings no other reader into a bundle. */
export const parseKml = (text: string, options: ParseGeoOptions = {}): ParsedPath =>
  parseXml('kml', readKml, text, options);

/** Gives what `parsePath` does for a GeoJSON file, and brings no other reader into a bundle. */
export function parseGeoJson(text: string, options: ParseGeoOptions = {}): ParsedPath {
  checkKeys(options, 'options', ['pick', 'origin']);
  const settings = readGeoOptions(options);
  return readFile(text, options.pick, (body) => {
    const file = syntaxOf(body) === 'JSON' ? recogniseJson(body, [GEOJSON], settings) : undefined;
    return file ?? refuseOther('GeoJSON');
  });
}

/**
 * Gives what `parsePath` does for a file of cameras, and brings no other reader into a bundle. Those are a capture's
 * `cameras.json`, `transforms.json` or COLMAP `images.txt`, a nerfstudio or SuperSplat camera path, and KITTI poses.
 */
export function parseCameras(text: string, options: ParseCamerasOptions = {}): ParsedPath {
  checkKeys(options, 'options', ['pick', 'up', 'aspect']);
  const settings = readCameraOptions(options);
  const wanted = 'a cameras.json, a transforms.json, or a COLMAP, nerfstudio, SuperSplat or KITTI file';
  return readFile(text, options.pick, (body) => {
    const isJson = syntaxOf(body) === 'JSON';
    const file = isJson ? recogniseJson(body, CAMERA_FORMATS, settings) : recognisePoses(body, settings);
    return file ?? refuseOther(wanted);
  });
}
