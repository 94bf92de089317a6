import { readFileSync } from 'node:fs';
import { PerspectiveCamera } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { parsePath } from 'three-path-follower/formats';

export const ROUTES = new URL('../../fixtures/routes/', import.meta.url);
export const routeText = (name) => readFileSync(new URL(name, ROUTES), 'utf8');
export const pointsOf = ({ waypoints }) => waypoints.map(({ position }) => position.toArray());
export const pathOf = ({ waypoints, closed }) => new WaypointPath(waypoints, { closed });
export const flightOf = (file) => new PathFollower(new PerspectiveCamera(), pathOf(file));

/** What `parsePath` throws for a text, or undefined. */
export function errorOf(text, options = undefined) {
  try {
    parsePath(text, options);
  } catch (error) {
    return error;
  }
}
