import { Vector3 } from 'three';
import { lerp } from '../../core/lerp.js';
import { polylineLength } from '../../math/polyline.js';
import { readDecimal } from '../file/numbers.js';
import { parseIsoDate } from '../file/parseIsoDate.js';
import type { Draft, Route } from '../file/Route.js';
import { settleStamps } from '../file/settleStamps.js';
import { checkLatitude, checkLongitude, type GeoOrigin, onEllipsoid, projectionAbout } from './Projection.js';

/** A point of a geographic file, in degrees and metres: what a GPS receiver calls a fix. */
export interface Fix {
  latitude: number;
  longitude: number;
  height?: number;
  /** What the height is measured from, where the file says so. */
  datum?: 'sea' | 'ground';
  /** As the file has it: a date, or Unix seconds or milliseconds. */
  time?: string | number;
  name?: string;
}

/** A Unix time above this is in milliseconds: as seconds, it would be after the year 5000. */
const LATEST_SECONDS = 1e11;

/** A fix from the text of its longitude, latitude and perhaps height. */
export function readFix([longitude, latitude, height]: (string | undefined)[], place: string): Fix {
  return {
    latitude: checkLatitude(readDecimal(latitude, `${place}: the latitude`), `${place}: the latitude`),
    longitude: checkLongitude(readDecimal(longitude, `${place}: the longitude`), `${place}: the longitude`),
    height: height ? readDecimal(height, `${place}: the height`) : undefined,
  };
}

/** Unix seconds, or NaN. */
function secondsOf(stamp: string | number): number {
  if (typeof stamp === 'string' && !/^\d{9,}(?:\.\d+)?$/.test(stamp)) return parseIsoDate(stamp);
  return Math.abs(Number(stamp)) > LATEST_SECONDS ? Number(stamp) / 1000 : Number(stamp);
}

/** A fix with no height gets one from those on either side, since sea level would be a dive. */
function fillHeights(fixes: readonly Fix[]): void {
  let before = -1;
  for (let after = 0; after <= fixes.length; after++) {
    if (after < fixes.length && fixes[after].height === undefined) continue;
    const from = fixes[before]?.height ?? fixes[after]?.height;
    if (from === undefined) return;
    for (let index = before + 1; index < after; index++)
      fixes[index].height = lerp(from, fixes[after]?.height ?? from, (index - before) / (after - before));
    before = after;
  }
}

/** Sets each waypoint's position from the fix at its index. Returns the origin, by default the first fix at height 0. */
export function placeOnEarth(waypoints: Draft[], fixes: Fix[], chosenOrigin: GeoOrigin | undefined): GeoOrigin {
  const origin = chosenOrigin ?? { latitude: fixes[0].latitude, longitude: fixes[0].longitude, height: 0 };
  const project = projectionAbout(origin);
  fillHeights(fixes);
  // Programs that know no heights write zeros. Such a route stays level with the origin.
  const hasHeights = fixes.some(({ height, datum }) => height || datum === 'sea');
  for (const [index, { latitude, longitude, height = 0, datum }] of fixes.entries()) {
    const position = waypoints[index].position.copy(project(latitude, longitude));
    // The ground is not known, so it is taken to be level with the origin.
    if (hasHeights) position.y = datum === 'ground' ? height : height - origin.height;
  }
  return origin;
}

/** A line with no times was drawn and not recorded, so the way between its points is straight. */
export function straightenIfUntimed(waypoints: Draft[]): void {
  if (waypoints.every(({ time }) => time === undefined)) for (const waypoint of waypoints) waypoint.tension ??= 1;
}

/** In metres, leaving out the heights. */
export const groundLength = (fixes: readonly Fix[]): number =>
  polylineLength(fixes.map(({ latitude, longitude }) => onEllipsoid(latitude, longitude)));

/** The route through at least one fix. `ignored` may be added to until the route is read. */
export function geoRoute(name: string, fixes: Fix[], ignored: Set<string>, chosenOrigin?: GeoOrigin): Route {
  return {
    name,
    length: groundLength(fixes),
    read() {
      const drafts = fixes.map(({ name, time }): Draft => {
        const draft: Draft = { position: new Vector3() };
        if (name) draft.name = name;
        if (time !== undefined && time !== '') draft.time = secondsOf(time);
        return draft;
      });
      const origin = placeOnEarth(drafts, fixes, chosenOrigin);
      const { waypoints, ignored: lost } = settleStamps(drafts);
      straightenIfUntimed(waypoints);
      return { waypoints, origin, ignored: [...ignored, ...lost] };
    },
  };
}
