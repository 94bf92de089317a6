import { wrongType } from '../../input/check.js';
import { checkCount, checkMatchCount } from '../file/limits.js';
import type { FileSettings } from '../file/options.js';
import type { Route } from '../file/Route.js';
import { forEachElement, type XmlElement } from '../file/xml.js';
import { type Fix, geoRoute, readFix } from './geoRoute.js';

/** Elements that could bear on a move, but are not read. */
const PASSED_OVER = ['tour', 'point', 'angles', 'camera', 'lookat', 'innerboundaryis'];

function readTuple(parts: string[], place: string): Fix {
  if (parts.length > 3) wrongType(place, parts.join(), 'a longitude, a latitude and perhaps a height');
  return readFix(parts, place);
}

function readCoordinates({ text, line }: XmlElement): Fix[] {
  // Blanks part the tuples, but people also type them after commas.
  const tuples = text.replace(/\s+/g, ' ').replace(/ ?, ?/g, ',').match(/\S+/g) ?? [];
  checkCount(tuples.length, 'points');
  return tuples.map((tuple, index) => readTuple(tuple.split(','), `point ${index + 1} of the list at line ${line}`));
}

function readTrack(whens: XmlElement[], coords: XmlElement[], line: number): Fix[] {
  if (whens.length && whens.length !== coords.length) {
    const counts = `${whens.length} times (<when>) for ${coords.length} places (<gx:coord>)`;
    throw new RangeError(`line ${line}: the track has ${counts}; export it again`);
  }
  // An empty place marks a moment with no signal.
  return coords.flatMap(({ text, line }, index) =>
    text ? { ...readTuple(text.split(/[\s,]+/), `line ${line}`), time: whens[index]?.text } : [],
  );
}

/** The lines, outer rings and tracks of a KML file. The tracks of a `gx:MultiTrack` are joined. */
export function readKml(text: string, { origin }: FileSettings): Route[] {
  checkMatchCount(text, /<(?:\w+:)?coord\b/gi);
  const routes: Route[] = [];
  const ignored = new Set<string>();
  let [whens, coords]: XmlElement[][] = [[], []];
  let [lines, tracks]: Fix[][][] = [[], []];
  let title = '';
  forEachElement(text, (element) => {
    const { name, parent } = element;
    if (PASSED_OVER.includes(name)) ignored.add(name);
    else if (name === 'name' && parent?.name === 'placemark') title = element.text;
    else if (name === 'when' && parent?.name === 'track') whens.push(element);
    else if (name === 'coord' && parent?.name === 'track') coords.push(element);
    else if (name === 'coordinates') {
      const isOutline = parent?.name === 'linearring' && parent.parent?.name !== 'innerboundaryis';
      if (parent?.name === 'linestring' || isOutline) lines.push(readCoordinates(element));
    } else if (name === 'track') {
      (parent?.name === 'multitrack' ? tracks : lines).push(readTrack(whens, coords, element.line));
      [whens, coords] = [[], []];
    } else if (name === 'multitrack') lines.push(tracks.splice(0).flat());
    else if (name === 'placemark' || !parent) {
      for (const fixes of lines)
        if (fixes.length) routes.push(geoRoute(title || `Route ${routes.length + 1}`, fixes, ignored, origin));
      [lines, title] = [[], ''];
    }
  });
  if (routes.length) return routes;
  const has = ignored.has('tour') ? 'a tour (gx:Tour), which is not read, and no' : 'no';
  throw new RangeError(`it has ${has} line or track; draw the route as a path, and save that`);
}
