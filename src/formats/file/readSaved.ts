import { checkRecord } from '../../input/check.js';
import { openSaved } from '../../path/saved.js';
import { WaypointPath } from '../../path/WaypointPath.js';
import type { JsonFormat } from './PathFormat.js';
import { onlyRoute, type Route } from './Route.js';

/** The waypoints of a saved path or follower. The options that it sets, but for `closed`, are listed as ignored. */
function readSaved(json: Record<string, unknown>): Route[] {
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

export const SAVED_FORMATS: JsonFormat<unknown>[] = [
  {
    format: 'follower',
    fits: ({ format }) => format === 'three-path-follower/follower',
    mark: /"three-path-follower\/follower"/,
    read: readSaved,
  },
  {
    format: 'path',
    fits: ({ format }) => typeof format === 'string' && format.startsWith('three-path-follower/'),
    mark: /"three-path-follower\//,
    read: readSaved,
  },
];
