import type { Vector3 } from 'three';
import { geometryOf } from '../path/BasePath.js';
import type { WaypointPathOptions } from '../path/settings.js';
import { WaypointPath } from '../path/WaypointPath.js';
import type { Waypoint } from '../path/waypoint.js';
import { findJunctions, type Visit } from './junctions.js';
import { handleOf, tangentOf } from './legEnds.js';

/** The cosine of 60°. A list that ends at less than that to another takes its tangent. */
const MERGE_COSINE = 0.5 + 1e-9;

/** A leg that meets a junction. */
interface Arm {
  readonly list: number;
  readonly stop: number;
  readonly side: 'handleIn' | 'handleOut';
  readonly handle: Vector3;
  /** The unit direction away from the junction. */
  readonly outward: Vector3;
  /** Whether it is the end of a list, with no handle of its own. */
  readonly isLoose: boolean;
}

/** A path for each list, such that lists meet exactly, and ends run smoothly into what they meet at a shallow angle. */
export function joinLists(given: readonly (readonly Waypoint[])[], options: WaypointPathOptions): WaypointPath[] {
  const junctions = [...findJunctions(given).values()].filter((visits) => visits.length > 1);
  const lists = given.map((waypoints) => [...waypoints]);
  for (const [first, ...others] of junctions)
    for (const { list, stop } of others)
      lists[list][stop] = { ...lists[list][stop], position: lists[first.list][first.stop].position };
  const paths = lists.map((waypoints) => new WaypointPath(waypoints, { ...options, closed: isRing(waypoints) }));

  // Every direction is read before any is changed.
  for (const arms of junctions.map((visits) => visits.flatMap((visit) => armsAt(paths, visit)))) {
    const turned = alignEnds(arms);
    // On a natural path a new handle bends the legs beyond it too, so every junction is held as it was found.
    for (const { list, stop, side, handle, outward } of options.natural ? arms : turned)
      paths[list].setWaypoint(stop, { [side]: outward.multiplyScalar(handle.length()) });
  }
  return paths;
}

/** Whether a list comes round to where it began. One that comes back head on is a turning loop, with two ends. */
function isRing(waypoints: readonly Waypoint[]): boolean {
  const [first, last] = [waypoints[0], waypoints[waypoints.length - 1]];
  if (waypoints.length < 4 || !first.name || first.name !== last.name) return false;
  const leaving = waypoints[1].position.clone().sub(first.position).normalize();
  return waypoints[waypoints.length - 2].position.clone().sub(last.position).normalize().dot(leaving) < MERGE_COSINE;
}

/** The legs that leave and reach a waypoint. A ring's last waypoint repeats its first, which has them both. */
function armsAt(paths: readonly WaypointPath[], { list, stop }: Visit): Arm[] {
  const geometry = geometryOf(paths[list]);
  if (geometry.closed && stop === geometry.legCount) return [];
  const legs = [geometry.nextMovingLeg(stop - 1, 1), geometry.nextMovingLeg(stop, -1)];
  return legs.flatMap((found, t) => {
    if (found === undefined) return [];
    const leg = geometry.wrapLeg(found);
    const side = t === 0 ? 'handleOut' : 'handleIn';
    const outward = tangentOf(geometry, leg, t).multiplyScalar(1 - 2 * t);
    const isLoose = legs[1 - t] === undefined && !geometry.stop(leg + t)[side];
    return { list, stop: geometry.wrapLeg(leg + t), side, handle: handleOf(geometry, leg, t), outward, isLoose };
  });
}

/** Turns the loose arms of a junction to run straight on from others, where they nearly do, and returns those turned. */
function alignEnds(arms: readonly Arm[]): Arm[] {
  const straightness = (a: Arm, b: Arm): number => -a.outward.dot(b.outward);
  const fixed = arms.filter((arm) => !arm.isLoose);
  const turned: Arm[] = [];
  for (let loose = arms.filter((arm) => arm.isLoose); loose.length > 0; ) {
    const pairs = loose.flatMap((arm) => {
      const lead = best(fixed, (other) => straightness(arm, other));
      return lead && straightness(arm, lead) > MERGE_COSINE ? { arm, lead } : [];
    });
    for (const { arm, lead } of pairs) arm.outward.copy(lead.outward).negate();
    const settled = pairs.map(({ arm }) => arm);
    turned.push(...settled);
    if (pairs.length === 0) {
      // Where only ends meet, the trunk keeps its direction: it is the one that the most others run on from.
      const branches = (arm: Arm): number => loose.filter((other) => straightness(arm, other) > MERGE_COSINE).length;
      const trunk = best(loose, branches) as Arm;
      if (branches(trunk) === 0) break;
      settled.push(trunk);
    }
    fixed.push(...settled);
    loose = loose.filter((arm) => !settled.includes(arm));
  }
  return turned;
}

/** The first arm with the highest score. */
function best(arms: readonly Arm[], score: (arm: Arm) => number): Arm | undefined {
  const scores = arms.map(score);
  return arms[scores.indexOf(Math.max(...scores))];
}
