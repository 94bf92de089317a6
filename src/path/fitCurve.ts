import { Box3, type CatmullRomCurve3, type Curve, type CurvePath, LineCurve3, type Vector2, Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { wrongType } from '../input/check.js';
import { readPoint } from '../input/points.js';
import { vectorAt } from '../math/vectorCubic.js';
import type { WaypointPathOptions } from './settings.js';
import type { WaypointFields, WaypointInput } from './waypoint.js';

/** Any three curve. A 2D one lies in the XY plane. */
export type AnyCurve = Curve<Vector3> | Curve<Vector2>;

/** How far the fit may stray from the curve, as a share of the curve's size. */
const FIT = 1e-7;
/** A corner is closed in on until it lies within this much of the parameter. */
const FINEST = 2 ** -24;
/** A curve that needs more halvings than this is noise, and is followed no closer. */
const MOST_SPLITS = 20_000;
const PROBES = [0.13, 0.37, 0.5, 0.71, 0.92];

/** The waypoints and options that trace a three curve. */
export function fitCurve(curve: AnyCurve): [WaypointInput[], WaypointPathOptions] {
  if (typeof curve?.getPoint !== 'function')
    wrongType('path', curve, 'a WaypointPath, another three curve or a list of waypoints');
  const { isCatmullRomCurve3, points, closed, curveType, tension } = curve as CatmullRomCurve3;
  if (isCatmullRomCurve3) {
    const alpha = { centripetal: 0.5, chordal: 1, catmullrom: 0 }[curveType];
    return [points, { closed, alpha, tension: alpha ? 0 : 1 - 2 * tension }];
  }
  const parts = partsOf(curve);
  const size = new Box3()
    .setFromPoints(parts.flatMap((part) => [0, ...PROBES, 1].map((t) => pointOn(part, t))))
    .getSize(new Vector3())
    .length();
  const waypoints: WaypointFields<Vector3>[] = [];
  for (const part of parts) fitPart(part, FIT * size, waypoints);

  const [first] = waypoints;
  const last = waypoints[waypoints.length - 1];
  const loops = waypoints.length > 2 && first.position.distanceTo(last.position) <= FIT * size;
  if (loops) first.handleIn = waypoints.pop()?.handleIn;
  return [waypoints, { closed: loops }];
}

function partsOf(curve: AnyCurve): AnyCurve[] {
  const { curves, autoClose } = curve as CurvePath<Vector3>;
  if (!curves?.length) return [curve];
  const start = pointOn(curves[0], 0);
  const end = pointOn(curves[curves.length - 1], 1);
  return [...curves.flatMap(partsOf), ...(autoClose && !start.equals(end) ? [new LineCurve3(end, start)] : [])];
}

function pointOn(curve: AnyCurve, t: number): Vector3 {
  return readPoint({ z: 0, ...curve.getPoint(t) }, `the curve's point at ${t}`);
}

/** The Bézier handle at `t` for a leg that runs to `t + span`, from a difference that looks only that way. */
function handleAt(curve: AnyCurve, t: number, span: number): Vector3 {
  const step = 1e-4;
  const here = pointOn(curve, t);
  const near = pointOn(curve, t + step * span).sub(here);
  const far = pointOn(curve, t + 2 * step * span).sub(here);
  return near
    .multiplyScalar(4)
    .sub(far)
    .divideScalar(6 * step);
}

/** Appends Bézier legs for one smooth part, halving each until it is within `tolerance`. */
function fitPart(curve: AnyCurve, tolerance: number, waypoints: WaypointFields<Vector3>[]): void {
  let splits = 0;
  const fit = (from: number, to: number): void => {
    const start = pointOn(curve, from);
    const end = pointOn(curve, to);
    const handleOut = handleAt(curve, from, to - from);
    const handleIn = handleAt(curve, to, from - to);
    const cubic = [start, end, handleOut.clone().multiplyScalar(3), handleIn.clone().multiplyScalar(-3)] as const;
    const strays = (t: number): boolean => pointOn(curve, lerp(from, to, t)).distanceTo(vectorAt(cubic, t)) > tolerance;
    // A leg that ends where it starts would be taken for a turn on the spot.
    const returns = start.distanceTo(end) <= tolerance && handleOut.length() > 10 * tolerance;
    if (to - from > FINEST && (returns || PROBES.some(strays)) && splits++ < MOST_SPLITS) {
      fit(from, (from + to) / 2);
      fit((from + to) / 2, to);
      return;
    }
    const last = waypoints.at(-1);
    if (last && last.position.distanceTo(start) <= tolerance) last.handleOut = handleOut;
    else waypoints.push({ position: start, handleOut });
    waypoints.push({ position: end, handleIn });
  };
  // A spline through points is one cubic between each two of them.
  const legs = Math.max(
    ((curve as CatmullRomCurve3).points?.length ?? 2) - ((curve as CatmullRomCurve3).closed ? 0 : 1),
    1,
  );
  for (let leg = 0; leg < legs; leg++) fit(leg / legs, (leg + 1) / legs);
}
