import { Line3, Vector3 } from 'three';
import { wrap, wrapAngle } from '../core/range.js';
import { falloff } from '../math/falloff.js';
import { PathSample } from '../path/PathSample.js';
import { type DollyZoom, dollyZoom, trackingWeight } from '../scene/tracking.js';
import { NEARLY_OVERHEAD, STEEP_VIEW } from './LookAtSolver.js';
import type { Placement } from './Placement.js';

/** How many places on each leg are looked at. */
const STEPS = 32;
/** Two targets that are closer than this share of their range are passed over as one. */
const ONE_SUBJECT = 0.01;

const probe = /* @__PURE__ */ new PathSample();
const sight = /* @__PURE__ */ new Vector3();

/** How the view keeps to a moving point, between two keys that both look at one. */
export interface Tracking {
  /** The stops of the keys. */
  readonly from: number;
  readonly to: number;
  /** Above 0, and at most 1. The rest is the plain turn from key to key. */
  readonly weight: number;
  /**
   * How far the heading is that of the plain turn, from 0 to 1. It is 1 for a survey, which looks steeply down on ever
   * new places. Elsewhere a pass right over the point is planned, as for a live one.
   */
  readonly looseness: number;
  readonly keepSize: DollyZoom;
}

/** Surveys the legs between two such keys. A `spin` on any of them turns the view away, and leaves nothing to keep to. */
export function planTracking(placement: Placement, from: number, to: number): Tracking | undefined {
  const { frames } = placement;
  const { geometry, compass, roll, ups } = frames;
  const line = new Line3(geometry.stop(from).lookAt as Vector3, geometry.stop(to).lookAt as Vector3);
  // The range at the first key and at the latest place, and how much its logarithm has changed in all.
  let [first, range, wander] = [0, 0, 0];
  let [nearest, gentlest, steepest, heading, swept, fov] = [Infinity, 1, 0, 0, 0, geometry.stop(from).fov];
  for (let stop = from; stop <= to; stop += 1 / STEPS) {
    const leg = geometry.wrapLeg(Math.min(Math.floor(stop), to - 1));
    const share = stop < to ? wrap(stop, 1) : 1;
    if (geometry.endOfLeg(leg).spin) return;
    placement.place({ leg, share, distance: geometry.distanceOf(leg) + share * geometry.legLength(leg) }, probe);
    // However the legs are timed, the point keeps about to the line between the two.
    nearest = Math.min(nearest, line.closestPointToPoint(probe.position, true, sight).distanceTo(probe.position));
    const before = range;
    range = line
      .at((stop - from) / (to - from), sight)
      .sub(probe.position)
      .length();
    const turn = wrapAngle(compass.headingOf(sight) - heading) || 0;
    heading += turn;
    first ||= range;
    const sine = Math.abs(sight.dot(frames.upAt(probe))) / range || 0;
    gentlest = Math.min(gentlest, sine);
    steepest = Math.max(steepest, sine);
    if (stop === from) continue;
    swept += turn;
    wander += Math.abs(Math.log(range / before));
    if (!share && geometry.stop(leg).fov) fov = undefined;
  }
  const steepness = falloff(steepest, NEARLY_OVERHEAD, STEEP_VIEW);
  // A pass overhead is planned along the path, so it needs the camera to travel, and the path's own up.
  const room = ups ? ONE_SUBJECT * nearest : geometry.distanceOf(to) - geometry.distanceOf(from);
  const spread = line.distance() * Math.max(1 / nearest, steepness / room || 0) || 0;
  // The plain turn goes the shorter way. It cannot be mixed with one that goes or rolls round the other, or over the top.
  const rolled = roll ? Math.abs(roll.atStop(to) - roll.atStop(from)) : 0;
  const conflict = Math.abs(swept) + rolled > Math.PI ? 1 : steepness;
  const mix = (share: number): number => share + conflict * (Math.round(share) - share);
  const weight = mix(trackingWeight(spread));
  if (!weight) return;
  // In a dolly zoom the range goes mostly one way. A fly-by's two views show one size only by chance.
  const dollies = weight * falloff(wander / Math.abs(Math.log(range / first)), 1.4, 2);
  return {
    from,
    to,
    weight,
    looseness: mix(falloff(spread, 2 * ONE_SUBJECT, ONE_SUBJECT) * falloff(gentlest, STEEP_VIEW, 0.8)),
    keepSize: dollyZoom(fov as number, first, geometry.stop(to).fov as number, range, dollies),
  };
}
