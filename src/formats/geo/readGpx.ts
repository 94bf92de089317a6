import { checkCount } from '../file/limits.js';
import type { GeoSettings } from '../file/options.js';
import type { Route } from '../file/Route.js';
import { forEachElement, type XmlElement } from '../file/xml.js';
import { type Fix, geoRoute, readFix } from './geoRoute.js';

const isPoint = (name?: string): boolean => name === 'trkpt' || name === 'rtept';
const isRoute = (name?: string): boolean => name === 'trk' || name === 'rte';
/** Whether an element is in the namespace of its parent, and so is no extension that happens to have a name of GPX. */
const isOwn = ({ prefix, parent, attributes: { xmlns } }: XmlElement): boolean =>
  prefix === parent?.prefix && (!xmlns || /\/gpx\/1/i.test(xmlns));

/** The tracks and routes of a GPX file that have points. The segments of a track are joined. */
export function readGpx(text: string, { origin }: GeoSettings): Route[] {
  const routes: Route[] = [];
  const ignored = new Set<string>();
  let [title, fixes]: [string, Fix[]] = ['', []];
  let point: { ele?: string; time?: string; name?: string } = {};
  let count = 0;
  forEachElement(text, (element) => {
    const { name, parent, attributes, text, line } = element;
    if (isPoint(parent?.name)) {
      if (!isOwn(element)) ignored.add(element.prefix + name);
      else if (name === 'ele' || name === 'time' || name === 'name') point[name] = text;
      else ignored.add(name);
    } else if (isPoint(name)) {
      checkCount(++count, 'points');
      const fix = readFix([attributes.lon, attributes.lat, point.ele], `line ${line}`);
      fixes.push(Object.assign(fix, { time: point.time, name: point.name }));
      point = {};
    } else if (isRoute(name)) {
      // The time on a planned route's point is only when it was saved. NaN marks it as one to drop.
      if (name === 'rte') for (const fix of fixes) fix.time &&= Number.NaN;
      if (fixes.length) routes.push(geoRoute(title, fixes, ignored, origin));
      [title, fixes] = ['', []];
    } else if (name === 'name' && isRoute(parent?.name) && isOwn(element)) title = text;
    else if (name === 'wpt') ignored.add(name);
  });
  if (routes.length) return routes;
  const has = ignored.has('wpt') ? 'only separate places (<wpt>), and no' : 'no';
  throw new RangeError(`it has ${has} track or route with points; export it as a track`);
}
