import { wrongType } from '../../input/check.js';
import { checkCount } from '../file/limits.js';
import { readDecimal } from '../file/numbers.js';
import type { GeoSettings } from '../file/options.js';
import type { Route } from '../file/Route.js';
import { forEachElement, type XmlElement } from '../file/xml.js';
import { type Fix, geoRoute, readFix } from './geoRoute.js';
import { joinParts } from './joinParts.js';

/** Elements that could bear on a move, but are not read. */
const PASSED_OVER = ['tour', 'point', 'angles', 'camera', 'lookat', 'innerboundaryis'];

/** Blanks part the tuples, but people also type them round commas. */
const TUPLE = /(?=\S)[^\s,]*(?:\s*,\s*[^\s,]*){0,4}/g;

/** A line, ring or track, with the element that holds it. */
interface Geometry {
  element: XmlElement;
  fixes: Fix[];
}

/** The `altitudeMode` and `altitudeOffset` elements, by the geometry that they are in. */
type Altitudes = Record<'altitudemode' | 'altitudeoffset', Map<XmlElement | undefined, XmlElement>>;

function readTuple(parts: string[], place: string): Fix {
  if (parts.length > 3) wrongType(place, parts.join(), 'a longitude, a latitude and perhaps a height');
  return readFix(parts, place);
}

function* readCoordinates({ text, line }: XmlElement): Generator<Fix> {
  let number = 0;
  for (const [tuple] of text.matchAll(TUPLE))
    yield readTuple(tuple.split(/\s*,\s*/), `point ${++number} of the list at line ${line}`);
}

function readTrack(whens: string[], coords: (Fix | undefined)[], line: number): Fix[] {
  if (whens.length && whens.length !== coords.length) {
    const counts = `${whens.length} times (<when>) for ${coords.length} places (<gx:coord>)`;
    throw new RangeError(`line ${line}: the track has ${counts}; export it again`);
  }
  // An empty place marks a moment with no signal.
  return coords.flatMap((fix, index) => (fix ? Object.assign(fix, { time: whens[index] }) : []));
}

/** Honours the nearest mode and offset round a geometry. With no mode, heights are kept: many exporters write real ones. */
function withAltitudes({ element, fixes }: Geometry, altitudes: Altitudes): Fix[] {
  const nearest = (name: keyof Altitudes, at: XmlElement | undefined): XmlElement | undefined =>
    at && (altitudes[name].get(at) ?? nearest(name, at.parent));
  const mode = nearest('altitudemode', element)?.text.toLowerCase();
  const offset = nearest('altitudeoffset', element);
  const raise = offset ? readDecimal(offset.text, `line ${offset.line}: altitudeOffset`) : 0;
  for (const fix of fixes) {
    if (mode?.startsWith('clamp')) fix.height = 0;
    else if (fix.height === undefined) continue;
    else fix.height += raise;
    if (mode) fix.datum = mode === 'absolute' ? 'sea' : 'ground';
  }
  return fixes;
}

/** The lines, outer rings and tracks of a KML file. The tracks of a placemark are joined, as are lines that touch. */
export function readKml(text: string, { origin }: GeoSettings): Route[] {
  const routes: Route[] = [];
  const ignored = new Set<string>();
  const altitudes: Altitudes = { altitudemode: new Map(), altitudeoffset: new Map() };
  let [whens, coords]: [string[], (Fix | undefined)[]] = [[], []];
  let [lines, rings, tracks]: Geometry[][] = [[], [], []];
  let title = '';
  let count = 0;
  const counted = <Point>(point: Point): Point => {
    checkCount(++count, 'points');
    return point;
  };
  const endPlacemark = (): void => {
    const read = (geometries: Geometry[]): Fix[][] => geometries.map((geometry) => withAltitudes(geometry, altitudes));
    for (const fixes of [...joinParts(read(lines)), ...read(rings), read(tracks).flat()])
      if (fixes.length) routes.push(geoRoute(title, fixes, ignored, origin));
    [lines, rings, tracks, title] = [[], [], [], ''];
    for (const found of Object.values(altitudes)) found.clear();
  };
  forEachElement(text, (element) => {
    const { name, prefix, parent, text, line } = element;
    if (PASSED_OVER.includes(name)) ignored.add(name);
    else if (name === 'name' && parent?.name === 'placemark' && prefix === parent.prefix) title = text;
    else if (name === 'altitudemode' || name === 'altitudeoffset') altitudes[name].set(parent, element);
    else if (name === 'when' && parent?.name === 'track') checkCount(whens.push(text), 'times');
    else if (name === 'coord' && parent?.name === 'track')
      coords.push(counted(text ? readTuple(text.split(/[\s,]+/, 5), `line ${line}`) : undefined));
    else if (name === 'coordinates') {
      const isOutline = parent?.name === 'linearring' && parent.parent?.name !== 'innerboundaryis';
      if (parent?.name === 'linestring' || isOutline)
        (isOutline ? rings : lines).push({ element: parent, fixes: Array.from(readCoordinates(element), counted) });
    } else if (name === 'track') {
      tracks.push({ element, fixes: readTrack(whens, coords, line) });
      [whens, coords] = [[], []];
    } else if (name === 'placemark' || !parent) endPlacemark();
  });
  if (routes.length) return routes;
  const has = ignored.has('tour') ? 'a tour (gx:Tour), which is not read, and no' : 'no';
  throw new RangeError(`it has ${has} line or track; draw the route as a path, and save that`);
}
