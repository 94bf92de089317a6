import { lerp } from '../../core/lerp.js';
import { readDecimal } from '../file/numbers.js';
import { parseIsoDate } from '../file/parseIsoDate.js';
import { type Draft, polylineLength, type Route } from '../file/Route.js';
import { settleStamps } from '../file/settleStamps.js';
import { checkLatitude, checkLongitude, type GeoOrigin, onEllipsoid, Projection } from './Projection.js';

/** A point of a geographic file, in degrees and metres. */
export interface Fix {
  latitude: number;
  longitude: number;
  height?: number;
  /** As the file spells it. */
  time?: string;
  name?: string;
  /** Where it is in the file, for an error message. */
  place: string;
}

/** A fix from the text of its longitude, latitude and perhaps height. */
export function readFix([longitude, latitude, height]: (string | undefined)[], place: string): Fix {
  return {
    latitude: checkLatitude(readDecimal(latitude, `${place}: the latitude`), `${place}: the latitude`),
    longitude: checkLongitude(readDecimal(longitude, `${place}: the longitude`), `${place}: the longitude`),
    height: height ? readDecimal(height, `${place}: the height`) : undefined,
    place,
  };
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

/** Between the points of a drawn line the way is straight. */
export function straightenIfUntimed(waypoints: Draft[]): void {
  if (waypoints.every(({ time }) => time === undefined)) for (const waypoint of waypoints) waypoint.tension ??= 1;
}

/** The route through at least one fix. `ignored` is read only when the route is, so it may still grow. */
export function geoRoute(name: string, fixes: Fix[], ignored: Set<string>, chosenOrigin?: GeoOrigin): Route {
  return {
    name,
    length: polylineLength(fixes.map(({ latitude, longitude }) => onEllipsoid(latitude, longitude))),
    read() {
      const origin = chosenOrigin ?? { latitude: fixes[0].latitude, longitude: fixes[0].longitude, height: 0 };
      const projection = new Projection(origin);
      fillHeights(fixes);
      const drafts = fixes.map(({ latitude, longitude, height, name, time }): Draft => {
        const position = projection.project(latitude, longitude, height);
        return { position, ...(name && { name }), ...(time && { time: parseIsoDate(time) }) };
      });
      const { waypoints, ignored: lost } = settleStamps(drafts);
      straightenIfUntimed(waypoints);
      return { waypoints, origin, ignored: [...ignored, ...lost] };
    },
  };
}
