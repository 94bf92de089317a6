import { useLayoutEffect, useRef } from 'react';
import type { PathSettings, WaypointPathOptions } from '../path/settings.js';
import { WaypointPath } from '../path/WaypointPath.js';
import type { Waypoint, WaypointInput } from '../path/waypoint.js';
import { isSame } from './props.js';
import { ORDER, useStep } from './useStep.js';

/** A path and its arguments. `content` is their checked form, as it was before any edit of the path. */
interface MadePath {
  path: WaypointPath;
  waypoints: readonly WaypointInput[];
  options: WaypointPathOptions;
  content: [readonly Waypoint[], PathSettings];
}

/**
 * A `WaypointPath`, for a component inside a `Canvas`. It stays the same object for as long as the waypoints and
 * options say the same, so both may be written inline. A bad one throws as it does in the constructor.
 */
export function usePath(waypoints: readonly WaypointInput[], options: WaypointPathOptions = {}): WaypointPath {
  const committed = useRef<MadePath | undefined>(undefined);
  const made = makePath(waypoints, options, committed.current);
  useLayoutEffect(() => {
    committed.current = made;
  });
  const { path } = made;
  const shownRevision = useRef(path.revision);
  useStep(() => {
    const isEdited = shownRevision.current !== path.revision;
    shownRevision.current = path.revision;
    return isEdited;
  }, ORDER.watching);
  return path;
}

function makePath(waypoints: readonly WaypointInput[], options: WaypointPathOptions, last?: MadePath): MadePath {
  if (last && last.waypoints === waypoints && isSame(last.options, options)) return last;
  // A path builds nothing until it is sampled, so making one is the cheap way to read the waypoints.
  const path = new WaypointPath(waypoints, options);
  const content: MadePath['content'] = [path.waypoints, path.settings];
  return { path: last && isSame(last.content, content) ? last.path : path, waypoints, options, content };
}
