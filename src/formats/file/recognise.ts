import { show } from '../../input/check.js';
import { readNerfstudio } from '../camera/readNerfstudio.js';
import { readSuperSplat } from '../camera/readSuperSplat.js';
import { readGeoJson } from '../geo/readGeoJson.js';
import { readGpx } from '../geo/readGpx.js';
import { readKml } from '../geo/readKml.js';
import { readObj } from '../line/readObj.js';
import { recogniseTable } from '../table/parseWaypointTable.js';
import { readRecords } from '../table/readRecords.js';
import { parseJson } from './json.js';
import type { FileSettings } from './options.js';
import { onlyRoute, type Route } from './Route.js';
import { readSaved } from './readSaved.js';
import { syntaxOf } from './syntax.js';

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

type JsonReader = (json: Record<string, unknown>, settings: FileSettings) => Route[];

/** Each kind of JSON by a key and the start of its value, which can also be found in a text that does not parse. */
const JSON_FORMATS: [PathFormat, string, RegExp, JsonReader][] = [
  ['follower', 'format', /"three-path-follower\/follower"/, readSaved],
  ['path', 'format', /"three-path-follower\//, readSaved],
  ['nerfstudio', 'camera_path', /(?:)/, readNerfstudio],
  ['supersplat', 'animTracks', /(?:)/, readSuperSplat],
  ['geojson', 'type', /"(?:Feature|Geometry|(?:Multi)?(?:Point|LineString|Polygon))(?:Collection)?"/i, readGeoJson],
];

function recogniseJson(text: string, settings: FileSettings): RecognisedFile {
  let json: Record<string, unknown>;
  try {
    json = parseJson(text) as Record<string, unknown>;
  } catch (error) {
    const found = JSON_FORMATS.find(([, key, value]) => new RegExp(`"${key}"\\s*:\\s*${value.source}`).test(text));
    return {
      format: found?.[0] ?? 'json',
      readRoutes() {
        throw error;
      },
    };
  }
  const [format, , , read] = JSON_FORMATS.find(
    ([, key, value]) => key in json && value.test(typeof json[key] === 'string' ? `"${json[key]}"` : ''),
  ) ?? ['json', '', '', readRecords];
  return { format, readRoutes: () => read(json, settings) };
}

function recogniseXml(text: string, settings: FileSettings): RecognisedFile {
  const root = /<(?:[\w.-]+:)?([\w.-]+)[\s/>]/.exec(text.slice(0, 1e5).replace(/<!--.*?(?:-->|$)/gs, ''))?.[1];
  if (!root) throw new TypeError('the file is XML that ends before its first element; export or download it again');
  if (/^gpx$/i.test(root)) return { format: 'gpx', readRoutes: () => readGpx(text, settings) };
  if (/^(?:kml|document|folder|placemark)$/i.test(root))
    return { format: 'kml', readRoutes: () => readKml(text, settings) };
  const advice = /^html$/i.test(root)
    ? 'it is a web page, so download the file itself'
    : 'export the route as GPX or KML';
  throw new TypeError(`the file is XML, but its first element is ${show(root)} and not gpx or kml; ${advice}`);
}

/** Tells the format of a text by its content. */
export function recognise(text: string, settings: FileSettings): RecognisedFile {
  if (!/\S/.test(text)) throw new RangeError('the file is empty');
  const syntax = syntaxOf(text);
  if (syntax === 'XML') return recogniseXml(text, settings);
  if (syntax === 'JSON') return recogniseJson(text, settings);
  if (syntax === 'OBJ') return { format: 'obj', readRoutes: () => readObj(text, settings) };
  if (!/\d/.test(text))
    throw new TypeError('the file has no numbers; open a table of points, or a GPX, KML, JSON or OBJ file');
  const { format, read } = recogniseTable(text, settings);
  return { format, readRoutes: () => onlyRoute(read) };
}
