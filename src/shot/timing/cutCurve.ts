import type { PathGeometry } from '../../path/PathGeometry.js';
import { PathSample } from '../../path/PathSample.js';
import { stationsOn } from '../../path/stations.js';
import { curvatureAt } from '../../spline/curvature.js';
import { Stretch } from './Stretch.js';

/** Tangents that agree less than this meet at a corner: about 1°. */
const CORNER = 0.99985;

const probe = /* @__PURE__ */ new PathSample();

/** Cuts the stretch of one leg into short ones, each slow enough for its tightest curvature. */
export function cutCurve(geometry: PathGeometry, leg: number, whole: Stretch, lateralAcceleration: number): Stretch[] {
  const { spline } = geometry;
  const stations = stationsOn(geometry, leg, 8);
  const pieces: Stretch[] = [];
  spline.locate(stations[0].distance - 1e-9 * whole.length, probe);
  let afterCorner = geometry.joins(leg - 1) && spline.tangent(probe, probe.forward).dot(stations[0].forward) < CORNER;
  for (let i = 1; i < stations.length; i++) {
    const [from, to] = [stations[i - 1], stations[i]];
    const length = to.distance - from.distance;
    afterCorner ||= from.forward.dot(to.forward) < 0;
    if (!(length > 0)) continue;
    const bendAt = (share: number): number =>
      curvatureAt(spline, { distance: 0, leg, t: from.t + share * (to.t - from.t) });
    // Curvature has no bound at a stall, but the turn made there is tiny. The mean keeps the ends in proportion.
    const mean = Math.max(bendAt(0.5), to.forward.distanceTo(from.forward) / length);
    const tightest = Math.max(mean, Math.min(2 * mean, Math.max(bendAt(0), bendAt(1))));
    const limit = Math.min(whole.limit, Math.sqrt(lateralAcceleration / tightest));
    const { ownSpeed, borrows } = whole;
    pieces.push(
      Object.assign(new Stretch(whole.leg, 0, length), { ownSpeed, borrows, limit, afterCorner, curved: true }),
    );
    afterCorner = false;
  }
  if (pieces.length === 0) return [whole];
  pieces[pieces.length - 1].legCount = 1;
  return pieces;
}
