import { Quaternion, Vector3 } from 'three';
import { clamp, wrapAngle } from '../core/range.js';

/** A level view turns about its line of sight by no more than this many times as much as that line swings, up to 65° of pitch. */
const LEVEL_TWIST = 2.2;
/** Radians a second at which a view that has passed right over its subject comes level again. */
const RIGHTING = Math.PI;

const swing = /* @__PURE__ */ new Quaternion();
const sight = /* @__PURE__ */ new Vector3();
const left = /* @__PURE__ */ new Vector3();

/**
 * Turns a camera's rotation so that `ray`, a unit vector in its own axes, points in a `direction`, with the view level
 * about `up`. A level view would whip round as it passed straight down, so there it catches up over the `seconds` given.
 */
export function aimRay(rotation: Quaternion, ray: Vector3, direction: Vector3, up: Vector3, seconds: number): void {
  const moved = sight.copy(ray).applyQuaternion(rotation).distanceTo(direction);
  if (moved > 1e-14) rotation.premultiply(swing.setFromUnitVectors(sight, direction)).normalize();
  // As the view twists, the height of its left side is a constant, plus a cosine and a sine.
  left.set(-1, 0, 0).applyQuaternion(rotation);
  const constant = left.dot(direction) * direction.dot(up);
  const cosine = left.dot(up) - constant;
  const sine = sight.crossVectors(direction, left).dot(up);
  const size = Math.sqrt(cosine * cosine + sine * sine);
  const twist = size > 1e-9 ? wrapAngle(Math.atan2(-cosine, sine) - Math.asin(clamp(constant / size, -1, 1))) : 0;
  const most = LEVEL_TWIST * moved + RIGHTING * seconds;
  if (Math.abs(twist) > 1e-14) rotation.premultiply(swing.setFromAxisAngle(direction, clamp(twist, -most, most)));
}
