import { CAMERA_FORMATS } from '../camera/cameraFormats.js';
import { GEOJSON } from '../geo/readGeoJson.js';
import { readGpx } from '../geo/readGpx.js';
import { readKml } from '../geo/readKml.js';
import { readObj } from '../line/readObj.js';
import { recogniseTable } from '../table/parseWaypointTable.js';
import { readRecords } from '../table/readRecords.js';
import { recogniseJson } from './json.js';
import type { FileSettings } from './options.js';
import type { JsonFormat, RecognisedFile } from './PathFormat.js';
import { SAVED_FORMATS } from './readSaved.js';
import { syntaxOf } from './syntax.js';
import { xmlFormatOf } from './xml.js';

/** Whatever JSON is of no other kind. */
const RECORDS: JsonFormat<FileSettings> = { format: 'json', fits: () => true, mark: /^/, read: readRecords };

/** Tells the format of a text by its content. */
export function recognise(text: string, settings: FileSettings): RecognisedFile {
  const syntax = syntaxOf(text);
  if (syntax === 'XML') {
    const format = xmlFormatOf(text);
    return { format, readRoutes: () => (format === 'gpx' ? readGpx : readKml)(text, settings) };
  }
  if (syntax === 'JSON')
    return recogniseJson(text, [...SAVED_FORMATS, ...CAMERA_FORMATS, GEOJSON, RECORDS], settings) as RecognisedFile;
  if (syntax === 'OBJ') return { format: 'obj', readRoutes: () => readObj(text, settings) };
  if (!/\d/.test(text))
    throw new TypeError('the file has no numbers; open a table of points, or a GPX, KML, JSON or OBJ file');
  return recogniseTable(text, settings);
}
