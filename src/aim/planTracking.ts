import { Vector3 } from 'three';
import { wrap, wrapAngle } from '../core/range.js';
import { falloff } from '../math/falloff.js';
import { PathSample } from '../path/PathSample.js';
import { type DollyZoom, dollyZoom, trackingWeight } from '../scene/tracking.js';
import { STEEP_VIEW } from './LookAtSolver.js';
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
   * How far a steep view takes its heading from the plain turn, from 0 to 1. Below 1, a pass right over the point is
   * planned as for a live one. That will not do for a survey, whose keys all look down on ever new places.
   */
  readonly looseness: number;
  readonly keepSize: DollyZoom;
}

/** Surveys the legs between two such keys. A `spin` on any of them turns the view away, and leaves nothing to keep to. */
export function planTracking(placement: Placement, from: number, to: number): Tracking | undefined {
  const { geometry, compass, up } = placement.frames;
  const start = geometry.stop(from).lookAt as Vector3;
  const end = geometry.stop(to).lookAt as Vector3;
  const ranges: number[] = [];
  let [nearest, gentlest, heading, swept, fov] = [Infinity, 1, 0, 0, geometry.stop(from).fov];
  for (let stop = from; stop <= to; stop += 1 / STEPS) {
    const leg = geometry.wrapLeg(Math.min(Math.floor(stop), to - 1));
    const share = stop < to ? wrap(stop, 1) : 1;
    if (geometry.endOfLeg(leg).spin) return;
    placement.place({ leg, share, distance: geometry.distanceOf(leg) + share * geometry.legLength(leg) }, probe);
    const range = sight
      .lerpVectors(start, end, (stop - from) / (to - from))
      .sub(probe.position)
      .length();
    const turn = wrapAngle(compass.headingOf(sight) - heading) || 0;
    heading += turn;
    ranges[+(stop > from)] = range;
    nearest = Math.min(nearest, range);
    if (stop === from || stop === to) gentlest = Math.min(gentlest, Math.abs(sight.dot(up)) / range || 0);
    if (stop === from) continue;
    swept += turn;
    if (!share && geometry.stop(leg).fov) fov = undefined;
  }
  const spread = start.distanceTo(end) / nearest || 0;
  // The plain turn goes the shorter way, so it cannot be mixed with one that goes round the other.
  const weight = Math.abs(swept) > Math.PI ? Math.round(trackingWeight(spread)) : trackingWeight(spread);
  if (!weight) return;
  const keepSize = dollyZoom(fov as number, ranges[0], geometry.stop(to).fov as number, ranges[1], weight);
  return {
    from,
    to,
    weight,
    looseness: falloff(spread, 2 * ONE_SUBJECT, ONE_SUBJECT) * falloff(gentlest, STEEP_VIEW, 0.8),
    keepSize,
  };
}
