import { Line3, Vector3 } from 'three';
import { wrapAngle } from '../core/range.js';
import { falloff } from '../math/falloff.js';
import { PathSample } from '../path/PathSample.js';
import { type DollyZoom, dollyZoom, trackingWeight } from '../scene/tracking.js';
import { NEARLY_OVERHEAD, STEEP_VIEW } from './LookAtSolver.js';
import type { Placement } from './Placement.js';

/** How many places on each leg are looked at. */
const STEPS = 32;
/** Two targets that are closer than this share of their range are passed over as one. */
const ONE_SUBJECT = 0.01;
/** Two that are this many ranges apart are not tracked at all, so their survey can stop. */
const UNTRACKED = 3;
/** The target of a key on the way counts as this many times as far from the first as it is. */
const STRAYING = 20;
/** The sine of 53°. A view that is ever less steep than this does not count as looking down all the way. */
const MAPPING_VIEW = 0.8;
/** A dolly zoom fades out as the range's changes add up to between these multiples of its net change. */
const ONE_WAY = 1.4;
const TO_AND_FRO = 2;

const probe = /* @__PURE__ */ new PathSample();
const sight = /* @__PURE__ */ new Vector3();

/** How the view keeps to a moving point, between two keys that both look at one. */
export interface Tracking {
  /** Above 0, and at most 1. The rest is the plain turn from key to key. */
  readonly weight: number;
  /**
   * How far the heading is that of the plain turn, from 0 to 1. It is 1 for a mapping flight, which looks steeply down
   * on ever new places. At 0, `LookAtSolver` plans the heading for a pass right over the point.
   */
  readonly looseness: number;
  /** Its last argument is the leg plus the share of that leg, as the two keys may be several legs apart. */
  readonly keepSize: DollyZoom;
}

/** Surveys the legs between two stops that look at points. A `spin` on any of them turns the view away, so there is no tracking. */
export function planTracking(placement: Placement, from: number, to: number): Tracking | undefined {
  const { frames } = placement;
  const { geometry, compass, roll, ups } = frames;
  const line = new Line3(geometry.stop(from).lookAt as Vector3, geometry.stop(to).lookAt as Vector3);
  // The range at the first key and at the latest place, and how much its logarithm has changed in all.
  let first = 0;
  let range = 0;
  let wander = 0;
  let nearest = Infinity;
  // The sines of the view's least and greatest slope.
  let gentlest = 1;
  let steepest = 0;
  // Its latest heading, and how far that has turned in all.
  let heading = 0;
  let swept = 0;
  let apart = line.distance();
  for (let stop = from; stop <= to; stop += 1 / STEPS) {
    const start = Math.min(Math.floor(stop), to - 1);
    const leg = geometry.wrapLeg(start);
    const share = stop - start;
    if (geometry.endOfLeg(leg).spin || apart > UNTRACKED * nearest) return;
    placement.place({ leg, share, distance: geometry.distanceOf(leg) + share * geometry.legLength(leg) }, probe);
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
    // However the legs are timed, the point keeps about to the line between the two. In r170, a line of no length gives NaN.
    nearest = Math.min(
      nearest,
      line.closestPointToPoint(probe.position, true, sight).distanceTo(probe.position) || range,
    );
    if (stop === from) continue;
    swept += turn;
    wander += Math.abs(Math.log(range / before));
    if (share) continue;
    // Any key on the way has to look at the subject too.
    const { quaternion, lookAt } = geometry.stop(leg);
    if (quaternion || lookAt === 'ahead') return;
    if (lookAt) apart += STRAYING * line.start.distanceTo(lookAt);
  }
  const steepness = falloff(steepest, NEARLY_OVERHEAD, STEEP_VIEW);
  // A pass overhead is planned along the path, so it needs the camera to travel, and the path's own up.
  const room = ups ? ONE_SUBJECT * nearest : geometry.distanceOf(to) - geometry.distanceOf(from);
  const spread = apart * Math.max(1 / nearest, steepness / room || 0) || 0;
  // The plain turn goes the shorter way. It cannot be mixed with one that goes or rolls round the other, or over the top.
  const rolled = roll ? Math.abs(roll.atStop(to) - roll.atStop(from)) : 0;
  const conflict = Math.abs(swept) + rolled > Math.PI ? 1 : steepness;
  const takeSides = (share: number): number => share + conflict * (Math.round(share) - share);
  const weight = takeSides(trackingWeight(spread));
  if (!weight) return;
  // In a dolly zoom the range goes mostly one way. A fly-by's two views show one size only by chance.
  const dollies = weight * falloff(wander / Math.abs(Math.log(range / first)), ONE_WAY, TO_AND_FRO);
  const resize = dollyZoom(geometry.stop(from).fov as number, first, geometry.stop(to).fov as number, range, dollies);
  return {
    weight,
    looseness: takeSides(falloff(spread, 2 * ONE_SUBJECT, ONE_SUBJECT) * falloff(gentlest, STEEP_VIEW, MAPPING_VIEW)),
    keepSize: (pose, shown, stop) => resize(pose, shown, (stop - from) / (to - from)),
  };
}
