import { Vector3 } from 'three';
import { knotSlope } from '../core/cubic.js';
import { clamp } from '../core/range.js';
import type { LegShape } from '../spline/LegStore.js';
import type { PathGeometry } from './PathGeometry.js';

const chord = /* @__PURE__ */ new Vector3();
const neighbour = /* @__PURE__ */ new Vector3();
const shape = {
  start: chord,
  end: chord,
  leaving: /* @__PURE__ */ new Vector3(),
  arriving: /* @__PURE__ */ new Vector3(),
};

/** Gives the slope at a leg's start (`side` −1) or end (+1), where that replaces Catmull-Rom's. */
export interface SlopeSolver {
  slopeAt(leg: number, side: number): Vector3 | undefined;
}

/** A leg's cubic, from the waypoints around it. The next call overwrites it. */
export function shapeOfLeg(geometry: PathGeometry, leg: number, solver?: SlopeSolver): LegShape {
  shape.start = shape.end = geometry.stop(leg).position;
  if (geometry.moves(leg)) {
    shape.end = geometry.endOfLeg(leg).position;
    slopeAtEnd(geometry, leg, -1, shape.leaving, solver?.slopeAt(leg, -1));
    slopeAtEnd(geometry, leg, 1, shape.arriving, solver?.slopeAt(leg, 1));
  } else {
    shape.arriving.copy(shape.leaving.set(0, 0, 0));
  }
  return shape;
}

/** The slope, per unit of the leg's parameter, at its start (`side` −1) or its end (+1). One that is `solved` replaces Catmull-Rom's. */
export function slopeAtEnd(
  geometry: PathGeometry,
  leg: number,
  side: number,
  slope: Vector3,
  solved?: Vector3,
): Vector3 {
  const settings = geometry.settings;
  const waypoint = side < 0 ? geometry.stop(leg) : geometry.endOfLeg(leg);
  const handle = side < 0 ? waypoint.handleOut : waypoint.handleIn;
  const next = handle ? undefined : geometry.nextMovingLeg(leg, side);
  chord.subVectors(geometry.endOfLeg(leg).position, geometry.stop(leg).position);
  // An open end mirrors its neighbour, which makes the leg beyond it a copy of this one.
  if (next === undefined) neighbour.copy(chord);
  else neighbour.subVectors(geometry.endOfLeg(next).position, geometry.stop(next).position);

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
    if (solved)
      slope.addScaledVector(
        solved.addScaledVector(neighbour, -1 / (1 + gap)).addScaledVector(chord, -gap / (1 + gap)),
        1 - tension,
      );
  }
  if (settings.clampHeight) {
    // A cubic stays between its ends if each slope is 0 to 3 times its rise. Heeding both legs keeps the knot smooth.
    const up = geometry.up;
    const climb = slope.dot(up);
    slope.addScaledVector(up, limitClimb(limitClimb(climb, chord.dot(up)), neighbour.dot(up)) - climb);
  }
  return slope;
}

function limitClimb(climb: number, rise: number): number {
  return clamp(climb, Math.min(0, 3 * rise), Math.max(0, 3 * rise));
}
