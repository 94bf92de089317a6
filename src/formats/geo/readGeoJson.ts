import { checkRecord, checkSigned } from '../../input/check.js';
import { checkCount } from '../file/limits.js';
import { checkList } from '../file/numbers.js';
import type { FileSettings } from '../file/options.js';
import type { Route } from '../file/Route.js';
import { type Fix, geoRoute } from './geoRoute.js';
import { checkLatitude, checkLongitude } from './Projection.js';

/** What converters from GPX put beside a line: its name, and a time for each point. */
interface Properties {
  name?: unknown;
  Name?: unknown;
  coordTimes?: unknown;
  coordinateProperties?: { times?: unknown };
}

function readLine(line: unknown, label: string, times: unknown): Fix[] {
  const positions = checkList(line, label);
  checkCount(positions.length, 'points');
  return positions.map((position, index) => {
    const place = `${label}[${index}]`;
    const [longitude, latitude, height] = checkList(position, place);
    const time = Array.isArray(times) ? times[index] : undefined;
    return {
      longitude: checkLongitude(longitude, `${place}: the longitude`),
      latitude: checkLatitude(latitude, `${place}: the latitude`),
      height: height == null ? undefined : checkSigned(height, `${place}: the height`),
      time: typeof time === 'string' ? time : undefined,
      place,
    };
  });
}

/** Joins each part of a line to the one before, if it starts where that ends or is the next part of a recording. */
function joinParts(parts: Fix[][]): Fix[][] {
  const lines: Fix[][] = [];
  for (const part of parts.filter(({ length }) => length)) {
    const line = lines.at(-1) ?? [];
    const [end, start] = [line.at(-1), part[0]];
    const touches = end?.latitude === start.latitude && end.longitude === start.longitude;
    if (end?.time && start.time) for (const fix of part) line.push(fix);
    else if (touches) for (const fix of part.slice(1)) line.push(fix);
    else lines.push(part);
  }
  return lines;
}

/** The lines of a geometry, or undefined for a kind that has none. */
function linesOf(type: string, coordinates: unknown, label: string, times: unknown): Fix[][] | undefined {
  const outline = (rings: unknown, at: string): Fix[] => readLine(checkList(rings, at)[0] ?? [], `${at}[0]`, []);
  const each = (read: (part: unknown, at: string, times: unknown) => Fix[]): Fix[][] =>
    checkList(coordinates, label).map((part, index) => read(part, `${label}[${index}]`, Object(times)[index]));
  if (type === 'linestring') return [readLine(coordinates, label, times)];
  if (type === 'multilinestring') return joinParts(each(readLine));
  if (type === 'polygon') return [outline(coordinates, label)];
  return type === 'multipolygon' ? each(outline) : undefined;
}

/** The lines and outer rings of a GeoJSON object, bare or in features. */
export function readGeoJson(json: unknown, { origin }: FileSettings): Route[] {
  const routes: Route[] = [];
  const ignored = new Set<string>();
  const walk = (value: unknown, path: string, properties: Properties): void => {
    const node = checkRecord(value, path.slice(0, -1));
    const type = String(node.type).toLowerCase();
    if (type === 'featurecollection' || type === 'geometrycollection') {
      const key = type === 'featurecollection' ? 'features' : 'geometries';
      for (const [index, child] of checkList(node[key], path + key).entries())
        walk(child, `${path}${key}[${index}].`, properties);
    } else if (type === 'feature') {
      if (node.geometry !== null) walk(node.geometry, `${path}geometry.`, node.properties ?? {});
    } else {
      const times = properties.coordTimes ?? properties.coordinateProperties?.times;
      const lines = linesOf(type, node.coordinates, `${path}coordinates`, times);
      if (!lines) ignored.add(String(node.type));
      for (const fixes of lines?.filter(({ length }) => length) ?? []) {
        const name = properties.name ?? properties.Name;
        routes.push(
          geoRoute(name && typeof name === 'string' ? name : `Route ${routes.length + 1}`, fixes, ignored, origin),
        );
      }
    }
  };
  walk(json, '', {});
  if (routes.length) return routes;
  const only = ignored.size ? `, only ${[...ignored].slice(0, 4).join(', ')}` : '';
  throw new RangeError(`it has no LineString or Polygon with points${only}; export the route as a line`);
}
