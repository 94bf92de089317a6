import { MathUtils, type Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { pointToward } from './bearings.js';

/** What a fly-over needs of `Obstacles`. */
export interface GroundLike {
  /** As `Obstacles.getGap`. */
  getGap(point: Vector3): number;
  /** As `Obstacles.cast`. */
  cast(from: Vector3, to: Vector3, radius: number): number;
}

/** How far the camera looks down, in radians: as a rule, at most, and the steps that are tried between. */
export const USUAL_TILT = /* @__PURE__ */ MathUtils.degToRad(31);
const STEEPEST_TILT = /* @__PURE__ */ MathUtils.degToRad(86);
const TILT_STEPS = 11;
/** The room round the camera, as a share of its distance from the rider. */
const CLEARANCE = 0.05;
/** Ground is looked for up and down to this many times the gap, which finds any slope but a sheer wall. */
const REACH = 100;

/** A point, raised if need be to `height` above the nearest surface over or under it. So a rider passes under a bridge. */
export function liftOnto(ground: GroundLike, point: Vector3, height: number): Vector3 {
  const above = (distance: number): Vector3 => pointToward(point, { heading: 0, pitch: Math.PI / 2 }, distance);
  const reach = REACH * (ground.getGap(point) + height);
  if (reach === Infinity) return point;
  // Each ray starts behind the point, so that it meets a surface which the point is on.
  const [over, under] = [1, -1].map((way) => way * (ground.cast(above(-way * height), above(way * reach), 0) - height));
  const surface = Math.abs(over) < Math.abs(under) ? over : under;
  return above(Math.max(surface + height, 0));
}

/** The least tilt from which upward the camera is clear and sees the rider, with a step to spare. */
export function findTilt(ground: GroundLike, rider: Vector3, cameraAt: (tilt: number) => Vector3): number {
  const tiltAt = (step: number): number => lerp(USUAL_TILT, STEEPEST_TILT, Math.min(step / TILT_STEPS, 1));
  for (let step = TILT_STEPS; step >= -1; step--) {
    const camera = cameraAt(tiltAt(step));
    const isHidden = ground.cast(rider, camera, 0) < Infinity;
    if (isHidden || ground.getGap(camera) < CLEARANCE * camera.distanceTo(rider)) return tiltAt(step + 2);
  }
  return USUAL_TILT;
}
