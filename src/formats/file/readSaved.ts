import { checkRecord } from '../../input/check.js';
import { openSaved } from '../../path/saved.js';
import { WaypointPath } from '../../path/WaypointPath.js';
import { onlyRoute, type Route } from './Route.js';

/** The waypoints of a saved path or follower. The options that it sets, but for `closed`, are listed as ignored. */
export function readSaved(json: Record<string, unknown>): Route[] {
  const isFollower = String(json.format).endsWith('/follower');
  const follower = isFollower ? openSaved(json, 'follower', ['path', 'options']) : { path: json, options: {} };
  const path = WaypointPath.fromJSON(follower.path);
  if (!path.waypoints.length) throw new RangeError('it has no waypoints');
  const defaults: Record<string, unknown> = { ...new WaypointPath().toJSON() };
  const changed = Object.entries(follower.path as object).flatMap(([key, value]) =>
    Object.hasOwn(path.settings, key) && key !== 'closed' && String(value) !== String(defaults[key]) ? key : [],
  );
  const ignored = [...changed, ...Object.keys(checkRecord(follower.options, 'options'))];
  return onlyRoute(() => ({ waypoints: [...path.waypoints], closed: path.closed, ignored }));
}
