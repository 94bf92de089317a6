import { Vector3 } from 'three';
import type { Spline } from '../spline/Spline.js';
import { Place } from './Place.js';

/** The cosine of the most that the tangent turns from one station to the next: 5°. */
const STATION_TURN = 0.9962;
/** A turn within this much of the parameter is a cusp, and is not resolved. */
const CUSP = 1e-7;

const station = /* @__PURE__ */ new Place();
const previous = /* @__PURE__ */ new Vector3();

/**
 * Visits stations from end to end of a leg that has some length: at least `fewest` steps, and enough that the tangent
 * turns little on each. A station has its `leg`, `t`, `distance` and `forward`, and is overwritten by the next.
 */
export function forEachStation(spline: Spline, leg: number, fewest: number, visit: (station: Place) => void): void {
  for (let reached = 0, step = 0; reached < 1; ) {
    station.leg = leg;
    station.t = Math.min(reached + step, 1);
    spline.tangent(station, station.forward);
    const alignment = step > 0 ? station.forward.dot(previous) : 1;
    if (alignment < STATION_TURN && step > CUSP) {
      step /= 2;
      continue;
    }
    reached = station.t;
    previous.copy(station.forward);
    spline.arcs.measure(station);
    visit(station);
    const roomToGrow = 1 - alignment < (1 - STATION_TURN) / 4;
    step = Math.min(roomToGrow ? 2 * step || 1 : step, 1 / fewest);
  }
}

/** Whether a leg surely climbs and falls by less than `slope` times its run. */
export function isShallow(spline: Spline, leg: number, up: Vector3, slope: number): boolean {
  // Every tangent is a blend of the derivative's three Bézier controls. If all three lie in one wedge, it does too.
  const v = spline.velocityOf(leg);
  const run = previous.set(v[0] + v[1] / 2 + v[2] / 3, v[3] + v[4] / 2 + v[5] / 3, v[6] + v[7] / 2 + v[8] / 3);
  const rise = run.dot(up);
  if (Math.abs(rise) >= slope * run.addScaledVector(up, -rise).length()) return false;
  run.normalize();
  for (let i = 0; i < 3; i++) {
    const square = i >> 1;
    const control = station.forward.set(
      v[0] + (i * v[1]) / 2 + square * v[2],
      v[3] + (i * v[4]) / 2 + square * v[5],
      v[6] + (i * v[7]) / 2 + square * v[8],
    );
    if (Math.abs(control.dot(up)) > slope * control.dot(run)) return false;
  }
  return true;
}
