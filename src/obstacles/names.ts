import type { Waypoint } from '../path/waypoint.js';

function labelOf(waypoints: readonly Waypoint[], index: number): string {
  const { name } = waypoints[index];
  return name ? `${index} ("${name}")` : `${index}`;
}

/** A waypoint, as an error names it. */
export function nameWaypoint(waypoints: readonly Waypoint[], index: number): string {
  return `waypoint ${labelOf(waypoints, index)}`;
}

/** A leg, as an error names it. */
export function nameLeg(waypoints: readonly Waypoint[], leg: number): string {
  return `waypoints ${labelOf(waypoints, leg)} and ${labelOf(waypoints, (leg + 1) % waypoints.length)}`;
}
