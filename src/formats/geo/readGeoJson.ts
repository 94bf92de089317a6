import { checkRecord, checkSigned } from '../../input/check.js';
import { checkList } from '../file/numbers.js';
import type { GeoSettings } from '../file/options.js';
import type { JsonFormat } from '../file/PathFormat.js';
import type { Route } from '../file/Route.js';
import { type Fix, geoRoute } from './geoRoute.js';
import { joinParts } from './joinParts.js';
import { checkLatitude, checkLongitude } from './Projection.js';

/** What converters from GPX put beside a line: its name, and a time for each point. */
interface Properties {
  name?: unknown;
  Name?: unknown;
  coordTimes?: unknown;
  coordinateProperties?: { times?: unknown };
}

/** What the geometry of one feature holds. Its `parts` are lines that may be joined, and its `outlines` are polygons' rings. */
interface Shape {
  parts: Fix[][];
  outlines: Fix[][];
}

const TYPE = /^(?:Feature|Geometry|(?:Multi)?(?:Point|LineString|Polygon))(?:Collection)?$/i;

function readLine(line: unknown, label: string): Fix[] {
  return checkList(line, label).map((position, index) => {
    const place = `${label}[${index}]`;
    const [longitude, latitude, height] = checkList(position, place);
    return {
      longitude: checkLongitude(longitude, `${place}: the longitude`),
      latitude: checkLatitude(latitude, `${place}: the latitude`),
      height: height == null ? undefined : checkSigned(height, `${place}: the height`),
    };
  });
}

/** Adds a geometry's lines to `shape`, or its type to `ignored`. */
function readGeometry(value: unknown, path: string, shape: Shape, ignored: Set<string>): void {
  const node = checkRecord(value, path.slice(0, -1));
  const type = String(node.type).toLowerCase();
  const label = `${path}coordinates`;
  const each = (read: (part: unknown, at: string) => void, key = 'coordinates'): void => {
    for (const [index, part] of checkList(node[key], path + key).entries()) read(part, `${path}${key}[${index}]`);
  };
  const addPart = (line: unknown, at: string): number => shape.parts.push(readLine(line, at));
  const addOutline = (rings: unknown, at: string): number =>
    shape.outlines.push(readLine(checkList(rings, at)[0] ?? [], `${at}[0]`));
  if (type === 'linestring') addPart(node.coordinates, label);
  else if (type === 'multilinestring') each(addPart);
  else if (type === 'polygon') addOutline(node.coordinates, label);
  else if (type === 'multipolygon') each(addOutline);
  else if (type === 'geometrycollection')
    each((child, at) => readGeometry(child, `${at}.`, shape, ignored), 'geometries');
  else ignored.add(String(node.type));
}

/** Gives each fix its time. If the counts differ there is no telling which belongs to which, and it returns false. */
function stamp(fixes: Fix[], times: unknown[]): boolean {
  if (times.length !== fixes.length) return false;
  for (const [index, time] of times.entries())
    if (time !== null) fixes[index].time = typeof time === 'number' ? time : String(time);
  return true;
}

/** Stamps from one list, or from a list for each part, which may be empty or null. Returns whether all were used. */
function stampParts(parts: Fix[][], times: unknown[]): boolean {
  if (times.length !== parts.length || !times.some(Array.isArray)) return stamp(parts.flat(), times.flat());
  return times.map((own, index) => !Array.isArray(own) || !own.length || stamp(parts[index], own)).every(Boolean);
}

/** The lines and outer rings of a GeoJSON object, bare or in features. */
function readGeoJson(json: unknown, { origin }: GeoSettings): Route[] {
  const routes: Route[] = [];
  const ignored = new Set<string>();
  const addRoutes = (geometry: unknown, path: string, properties: Properties): void => {
    const shape: Shape = { parts: [], outlines: [] };
    readGeometry(geometry, path, shape, ignored);
    const times = properties.coordTimes ?? properties.coordinateProperties?.times;
    if (Array.isArray(times) && !stampParts(shape.parts, times)) ignored.add('time');
    const name = properties.name ?? properties.Name;
    for (const fixes of [...joinParts(shape.parts), ...shape.outlines])
      if (fixes.length) routes.push(geoRoute(typeof name === 'string' ? name : '', fixes, ignored, origin));
  };
  const walk = (value: unknown, path: string): void => {
    const node = checkRecord(value, path.slice(0, -1));
    const type = String(node.type).toLowerCase();
    if (type === 'featurecollection') {
      for (const [index, child] of checkList(node.features, `${path}features`).entries())
        walk(child, `${path}features[${index}].`);
    } else if (type !== 'feature') addRoutes(node, path, {});
    else if (node.geometry !== null) addRoutes(node.geometry, `${path}geometry.`, node.properties ?? {});
  };
  walk(json, '');
  if (routes.length) return routes;
  const only = ignored.size ? `, only ${[...ignored].slice(0, 4).join(', ')}` : '';
  throw new RangeError(`it has no LineString or Polygon with points${only}; export the route as a line`);
}

export const GEOJSON: JsonFormat<GeoSettings> = {
  format: 'geojson',
  fits: ({ type }) => typeof type === 'string' && TYPE.test(type),
  mark: /"type"\s*:\s*"(?:Feature|Geometry|(?:Multi)?(?:Point|LineString|Polygon))/i,
  read: readGeoJson,
};
