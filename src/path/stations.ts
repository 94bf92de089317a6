import { Vector3 } from 'three';
import type { Cursor, Spline } from '../spline/Spline.js';
import type { PathGeometry } from './PathGeometry.js';
import { PathSample } from './PathSample.js';

/** The cosine of the most that the tangent turns from one station to the next: 5°. */
const STATION_TURN = 0.9962;
/** A turn within this much of the parameter is a cusp, and is not resolved. */
const CUSP = 1e-7;

const probe = /* @__PURE__ */ new PathSample();
const run = /* @__PURE__ */ new Vector3();
const controls = [/* @__PURE__ */ new Vector3(), /* @__PURE__ */ new Vector3(), /* @__PURE__ */ new Vector3()];

/** A place at which a leg has been looked at. On another lap of a closed path, its leg and distance count on. */
export interface Station {
  readonly leg: number;
  readonly t: number;
  readonly distance: number;
  readonly forward: Vector3;
}

/** Stations from end to end of a leg, if it moves: at least `fewest` steps, and enough that the tangent turns little on each. */
export function stationsOn(geometry: PathGeometry, leg: number, fewest: number): Station[] {
  const spline = geometry.spline;
  const own = geometry.wrapLeg(leg);
  const stations: Station[] = [];
  for (let reached = 0, step = 0; reached < 1 && spline.legLengths[own] > 0; ) {
    spline.measure(own, Math.min(reached + step, 1), probe);
    const forward = spline.tangent(probe, probe.forward);
    const alignment = step > 0 ? forward.dot(stations[stations.length - 1].forward) : 1;
    if (alignment < STATION_TURN && step > CUSP) {
      step /= 2;
      continue;
    }
    reached = probe.t;
    const distance = reached === 1 ? geometry.distanceOf(leg + 1) : geometry.distanceOf(leg - own) + probe.distance;
    stations.push({ leg, t: reached, distance, forward: forward.clone() });
    const roomToGrow = 1 - alignment < (1 - STATION_TURN) / 4;
    step = Math.min(roomToGrow ? 2 * step || 1 : step, 1 / fewest);
  }
  return stations;
}

/** The same on the legs from `first` up to `end`. */
export function stationsOver(geometry: PathGeometry, first: number, end: number, fewest: number): Station[] {
  return Array.from({ length: end - first }, (_, i) => stationsOn(geometry, first + i, fewest)).flat();
}

/** Whether a leg surely climbs and falls by less than `slope` times its run. */
export function isShallow(spline: Spline, leg: number, up: Vector3, slope: number): boolean {
  // Every tangent is a blend of the derivative's three Bézier controls. If all three lie in one wedge, it does too.
  probe.leg = leg;
  for (let i = 0; i < 3; i++) {
    probe.t = i / 2;
    spline.derivative(probe, controls[i]);
  }
  const [first, middle, last] = controls;
  middle.multiplyScalar(2).addScaledVector(run.addVectors(first, last), -1 / 2);
  const rise = run.add(middle).dot(up);
  if (Math.abs(rise) >= slope * run.addScaledVector(up, -rise).length()) return false;
  run.normalize();
  // At a stall, rounding leaves a control that should be zero pointing anywhere.
  const slack = 1e-12 * spline.legLengths[leg];
  return controls.every((control) => Math.abs(control.dot(up)) <= slope * control.dot(run) + slack);
}

/** Puts a cursor at a distance, but not out of a leg's take. Returns how far beyond the take that distance is. */
export function locateInTake(geometry: PathGeometry, leg: number, distance: number, cursor: Cursor): number {
  geometry.spline.locate(distance, cursor);
  if (!geometry.hasCuts) return geometry.closed ? 0 : distance - cursor.distance;
  const first = geometry.takeStart(leg);
  const end = geometry.takeEnd(leg);
  const isPast = distance >= geometry.distanceOf(end);
  if (!isPast && distance > geometry.distanceOf(first)) return 0;
  const edge = isPast ? geometry.nextMovingLeg(end, -1) : geometry.nextMovingLeg(first - 1, 1);
  geometry.spline.measure(geometry.wrapLeg(edge ?? leg), isPast ? 1 : 0, cursor);
  return distance - geometry.distanceOf(isPast ? end : first);
}
