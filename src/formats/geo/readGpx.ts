import { checkMatchCount } from '../file/limits.js';
import type { FileSettings } from '../file/options.js';
import type { Route } from '../file/Route.js';
import { forEachElement } from '../file/xml.js';
import { type Fix, geoRoute, readFix } from './geoRoute.js';

const isPoint = (name?: string): boolean => name === 'trkpt' || name === 'rtept';
const isRoute = (name?: string): boolean => name === 'trk' || name === 'rte';

/** The tracks and routes of a GPX file that have points. The segments of a track are joined. */
export function readGpx(text: string, { origin }: FileSettings): Route[] {
  checkMatchCount(text, /<(?:\w+:)?(?:trk|rte)pt\b/gi);
  const routes: Route[] = [];
  const ignored = new Set<string>();
  let [title, fixes]: [string, Fix[]] = ['', []];
  let point: { ele?: string; time?: string; name?: string } = {};
  forEachElement(text, ({ name, parent, attributes, text, line }) => {
    if (isPoint(parent?.name)) {
      if (name === 'ele' || name === 'time' || name === 'name') point[name] = text;
      else ignored.add(name);
    } else if (isPoint(name)) {
      const fix = readFix([attributes.lon, attributes.lat, point.ele], `line ${line}`);
      fixes.push(Object.assign(fix, { time: point.time, name: point.name }));
      point = {};
    } else if (isRoute(name)) {
      if (fixes.length) routes.push(geoRoute(title || `Route ${routes.length + 1}`, fixes, ignored, origin));
      [title, fixes] = ['', []];
    } else if (name === 'name' && isRoute(parent?.name)) title = text;
    else if (name === 'wpt') ignored.add(name);
  });
  if (routes.length) return routes;
  const has = ignored.has('wpt') ? 'only separate places (<wpt>), and no' : 'no';
  throw new RangeError(`it has ${has} track or route with points; export it as a track`);
}
