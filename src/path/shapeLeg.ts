import { Vector3 } from 'three';
import { knotSlope } from '../core/cubic.js';
import { clamp } from '../core/range.js';
import type { Spline } from '../spline/Spline.js';
import type { PathSettings } from './settings.js';
import type { Waypoint } from './waypoint.js';

/** Points this close, as a share of their size, differ only by rounding. */
const ROUNDING = 1e-12;

const chord = /* @__PURE__ */ new Vector3();
const neighbour = /* @__PURE__ */ new Vector3();
const leaving = /* @__PURE__ */ new Vector3();
const arriving = /* @__PURE__ */ new Vector3();
const STILL = /* @__PURE__ */ new Vector3();

/** Whether two points are one position, to within the rounding of coordinates as large as those of `scale`. */
export function samePosition(a: Vector3, b: Vector3, scale: Vector3 = a): boolean {
  return a.distanceToSquared(b) <= ROUNDING ** 2 * Math.max(a.lengthSq(), scale.lengthSq()) + 1e-100;
}

/** The next leg that moves, going from `leg` in steps of ±1, or −1 past an open end. */
export function nextMovingLeg(stops: readonly Waypoint[], closed: boolean, leg: number, step: number): number {
  const legs = stops.length - 1;
  for (let tries = 0, next = leg; tries < legs; tries++) {
    next = closed ? (next + step + legs) % legs : next + step;
    if (next < 0 || next >= legs) break;
    if (!samePosition(stops[next].position, stops[next + 1].position)) return next;
  }
  return -1;
}

/** Sets one leg of the spline, from `stops[leg]` to the next. */
export function shapeLeg(spline: Spline, stops: readonly Waypoint[], settings: PathSettings, leg: number): void {
  const start = stops[leg].position;
  const end = stops[leg + 1]?.position ?? start;
  if (samePosition(start, end)) {
    spline.setLeg(leg, start, STILL, STILL, STILL);
    return;
  }
  chord.subVectors(end, start);
  slopeAtEnd(stops, settings, leg, -1, leaving);
  slopeAtEnd(stops, settings, leg, 1, arriving);
  spline.setLeg(leg, start, chord, leaving, arriving);
}

/** The slope, per unit of the leg's parameter, at its start (`side` −1) or its end (+1). */
function slopeAtEnd(
  stops: readonly Waypoint[],
  settings: PathSettings,
  leg: number,
  side: number,
  slope: Vector3,
): void {
  const waypoint = stops[side < 0 ? leg : leg + 1];
  const handle = side < 0 ? waypoint.handleOut : waypoint.handleIn;
  const next = handle ? -1 : nextMovingLeg(stops, settings.closed, leg, side);
  // An open end mirrors its neighbour, which makes the leg beyond it a copy of this one.
  if (next < 0) neighbour.copy(chord);
  else neighbour.subVectors(stops[next + 1].position, stops[next].position);

  // The neighbour's knot gap, in units of this leg's. Dividing by it gives its mean velocity in the same units.
  const gap = (neighbour.lengthSq() / chord.lengthSq()) ** (settings.alpha / 2);
  neighbour.divideScalar(gap);

  if (handle) {
    slope.copy(handle).multiplyScalar(-3 * side);
  } else {
    // Seen from the leg's end, the knot is the mirror image of that at its start: the bias changes sign.
    const tension = waypoint.tension ?? settings.tension;
    const bias = -side * (waypoint.bias ?? settings.bias);
    const continuity = waypoint.continuity ?? settings.continuity;
    slope.copy(neighbour).multiplyScalar(knotSlope(1 / (1 + gap), 0, tension, bias, continuity));
    slope.addScaledVector(chord, knotSlope(0, gap / (1 + gap), tension, bias, continuity));
  }
  if (settings.clampHeight) {
    // A cubic stays between its ends if each slope is 0 to 3 times its rise. Heeding both legs keeps the knot smooth.
    const climb = slope.dot(settings.up);
    const allowed = limitClimb(limitClimb(climb, chord.dot(settings.up)), neighbour.dot(settings.up));
    slope.addScaledVector(settings.up, allowed - climb);
  }
}

function limitClimb(climb: number, rise: number): number {
  return clamp(climb, Math.min(0, 3 * rise), Math.max(0, 3 * rise));
}
