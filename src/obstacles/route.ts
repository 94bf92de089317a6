import { checkPositive } from '../input/check.js';
import { type OptionTable, readOptions } from '../input/options.js';
import { median } from '../math/median.js';
import { PATH_OPTIONS, type PathSettings, type WaypointPathOptions } from '../path/settings.js';
import { WaypointPath } from '../path/WaypointPath.js';
import type { Waypoint, WaypointInput } from '../path/waypoint.js';
import { type AimStyle, addTurningKnots, aimTour, divideHurriedLegs, isAimed } from './aimTour.js';
import { SLACK } from './clearance.js';
import { Draft } from './Draft.js';
import { evenOut } from './evenOut.js';
import { nameLeg, nameWaypoint } from './names.js';
import { hasTightBend, openBends } from './openBends.js';
import { RouteGuide } from './RouteGuide.js';
import type { Surfaces } from './Surfaces.js';
import { wayRound } from './wayRound.js';

/** Options of `Obstacles.route`: the clearance, and the options of the path that will be made from the result. */
export interface RouteOptions extends WaypointPathOptions {
  /** The least gap, in scene units. Default: a fifth of the waypoints' median gap, and at most ¾ of their least. */
  clearance?: number;
}

/** A gap under this share of the path's length is only rounding. */
const TOUCHING = 1e-8;
/** A bend is gentle if its radius is this many clearances, and no less than the gap at most waypoints. */
const GENTLE_RADIUS = 4;
/** The view turns more slowly the higher it is above the floor. That height counts up to this many median gaps. */
const HIGHEST = 3;

/** The waypoints, with others added to keep the path clear. */
export function route(surfaces: Surfaces, waypoints: readonly WaypointInput[], options: RouteOptions): Waypoint[] {
  const table: OptionTable<PathSettings & { clearance?: number }> = {
    clearance: { read: checkPositive },
    ...PATH_OPTIONS,
  };
  const { clearance: asked, ...pathOptions } = readOptions(table, options);
  const { geometry, waypoints: given } = new WaypointPath(waypoints, pathOptions);
  if (!geometry || surfaces.bounds.isEmpty()) return [...given];

  const gaps = given.map(({ position }) => surfaces.gapAt(position));
  const clearance = asked ?? defaultClearance(gaps);
  const touching = TOUCHING * geometry.spline.length;
  gaps.forEach((gap, index) => {
    if (gap > touching && gap >= clearance * (1 - SLACK)) return;
    const fault =
      gap > touching
        ? `is ${+gap.toPrecision(4)} from an obstacle, within the clearance of ${clearance}`
        : 'is on an obstacle';
    throw new RangeError(`${nameWaypoint(given, index)} ${fault}`);
  });

  const guide = new RouteGuide({ surfaces, clearance, up: geometry.up }, geometry, wayRound);
  const gentle = GENTLE_RADIUS * clearance;
  const gap = median(gaps);
  const heights = given.map(({ position }) =>
    surfaces.cast(position, position.clone().addScaledVector(geometry.up, -HIGHEST * gap), 0),
  );
  const pace = Math.max(gentle, Math.min(median(heights), HIGHEST * gap));
  return followGuide(guide, { radius: Math.max(gentle, gap), tightest: clearance, pace, walks: false });
}

/** How a route bends, and how its view turns. */
export interface RouteStyle extends AimStyle {
  /** The radius that bends are opened toward. */
  readonly radius: number;
  /** No bend is tighter than this radius, unless the room forces it. */
  readonly tightest: number;
}

/** The given waypoints, with others added so that their path keeps to a guide, bends gently and looks where it is going. */
export function followGuide(guide: RouteGuide, style: RouteStyle): Waypoint[] {
  const draft = new Draft(guide);
  const stuck = draft.refine();
  if (stuck) {
    const cause = 'there is a way between them, but their handles or the shape of the path keep it from being followed';
    throw new RangeError(`${nameLeg(guide.given.waypoints, stuck.leg)}: ${cause}`);
  }
  const unpolished = draft.knots;
  const isClear = unpolished.every(({ share }) => share === 0);
  // A camera that doubles back needs its loop, whether or not anything is in its way.
  const needsPolish = !isClear || style.walks || (unpolished.some(isAimed) && hasTightBend(draft, style.tightest));
  if (!needsPolish) return draft.finish();
  evenOut(draft, style.radius);
  guide.isFree = true;
  addTurningKnots(draft, style);
  const open = (): boolean => openBends(draft, guide.room, style.tightest);
  // Opening a bend can shorten the leg beside it, and dividing that leg can tighten a bend.
  const staysClear = open() && (!divideHurriedLegs(draft, style) || open());
  if (!staysClear) draft.setKnots(unpolished);
  const targets = aimTour(draft, style);
  return draft.finish((knot) => (targets.has(knot) ? { lookAt: targets.get(knot) } : undefined));
}

/** A viewpoint is most often at eye height, and a fifth of that passes through a door. */
function defaultClearance(gaps: readonly number[]): number {
  return Math.min(median(gaps) / 5, 0.75 * gaps.reduce((least, gap) => Math.min(least, gap)));
}
