import { type Box3, Matrix4, Quaternion, Ray, Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { type PointInput, readDirection } from '../input/points.js';
import { normalize } from '../math/direction.js';
import { Frame } from '../math/Frame.js';
import { falloff } from '../math/falloff.js';
import type { Viewport } from '../scene/Viewport.js';
import { aimRay } from './aimRay.js';

/** A camera is on a subject already if it misses the centre by under the first of these many radii, and not by over the second. */
const ON_SUBJECT = 0.6;
const OFF_SUBJECT = 1;
/** A view is from straight above within the first of these many radians, and not at all beyond the second. */
const OVERHEAD = 0.1;
const STEEP = 0.25;
/** A camera stands on the same ground as a subject if it is under the first of these many heights below its base. */
const ON_GROUND = 0.1;
const OFF_GROUND = 0.5;
/** From there, it backs away no further down than this share of the way from the centre to the base. */
const LOWEST = 0.8;

/** Where a camera is and how it faces, in the world, and the direction that it stays level about. */
export interface Stance {
  readonly position: Vector3;
  readonly forward: Vector3;
  readonly left: Vector3;
  readonly up: Vector3;
}

/**
 * The level frame that faces a subject's box `from` a direction, or else from the camera's side, for it to be shown in
 * `room`. An orthographic camera keeps its own direction, and so does one that looks straight down.
 */
export function faceSubject(box: Box3, stance: Stance, room: Viewport, from?: PointInput | null): Frame {
  if (from != null) return faceAlong(readDirection(from, 'from').negate(), stance);
  if (room.isFlat) return faceAlong(stance.forward, stance);
  const { position, forward, up } = stance;
  const ray = room.pointAt(0, 0, new Vector3()).setZ(-1).normalize();
  const ownSight = ray.clone().applyQuaternion(rotationOf(stance));
  const centre = box.getCenter(new Vector3());
  // A fit centres the outline and not the box. So a camera that is on the subject keeps its sight, or each fit would move it on.
  const miss = new Ray(position, ownSight).distanceToPoint(centre) / centre.distanceTo(box.max);
  const onSubject = falloff(miss, ON_SUBJECT, OFF_SUBJECT);
  const toCentre = normalize(centre.sub(position));

  // With a one-sided padding, the camera stays on its line of sight, and turns to leave the room.
  const frame = faceAlong(keepAboveGround(mix(toCentre, ownSight, onSubject), box, stance, room, onSubject), stance);
  const rotation = rotationOf(frame);
  aimRay(rotation, ray, frame.forward, up, Infinity);
  const turned = new Vector3(0, 0, -1).applyQuaternion(rotation);

  // From above, any turn would swing the ground round, so there it slides.
  const nadir = up.clone().negate();
  const overhead = falloff(forward.angleTo(nadir), OVERHEAD, STEEP);
  const slid = mix(toCentre, forward, Math.max(onSubject, overhead));
  const spare = slid.angleTo(nadir) - Math.acos(-ray.z);
  return faceAlong(mix(turned, slid, Math.max(overhead, falloff(spare, OVERHEAD, STEEP))), stance);
}

/** The direction from a box to a point, unless that is its centre. */
export function sideOf(box: Box3, point: Vector3): Vector3 | undefined {
  const side = box.getCenter(new Vector3()).sub(point).negate();
  return side.lengthSq() > 0 ? side : undefined;
}

/** Where a camera is once it has gone round a box to face along a frame, keeping its range. */
export function originOf({ forward }: Frame, stance: Stance, box: Box3): Vector3 {
  const centre = box.getCenter(new Vector3());
  return forward.equals(stance.forward)
    ? stance.position
    : centre.addScaledVector(forward, -centre.distanceTo(stance.position));
}

/** The direction that is a share of the way from one to another, or the second if they leave none. */
function mix(from: Vector3, to: Vector3, share: number): Vector3 {
  const between = normalize(from.clone().lerp(to, share));
  return between.lengthSq() > 0 ? between : to.clone();
}

/**
 * Flattens a sight that looks up from the ground, as backing away along it would go under that. A camera that is on the
 * subject may be orbiting a globe, so it is taken to be on the ground only if the subject stands at a height of 0.
 */
function keepAboveGround(
  sight: Vector3,
  box: Box3,
  { position, left, up }: Stance,
  { halfSpan }: Viewport,
  onSubject: number,
): Vector3 {
  const size = box.getSize(new Vector3());
  const height = Math.abs(size.x * up.x) + Math.abs(size.y * up.y) + Math.abs(size.z * up.z);
  const base = box.getCenter(new Vector3()).dot(up) - height / 2;
  // No fit is further off than that of the ball round the box.
  const range = size.length() / 2 / Math.sin(Math.atan(halfSpan));
  const steepest = (LOWEST * height) / 2 / range;
  const rise = sight.dot(up);
  if (!(rise > steepest && height > 0)) return sight;
  const [beside, atZero] = [base - position.dot(up), Math.abs(base)].map((gap) =>
    falloff(gap / height, ON_GROUND, OFF_GROUND),
  );
  const kept = lerp(rise, steepest, beside * lerp(1, atZero, onSubject));
  if (sight.projectOnPlane(up).lengthSq() < 1e-18) sight.crossVectors(left, up);
  return sight.setLength(Math.sqrt(Math.max(1 - kept * kept, 0))).addScaledVector(up, kept);
}

function faceAlong(direction: Vector3, { left, up }: Stance): Frame {
  const frame = new Frame();
  frame.forward.copy(direction);
  // Straight up or down, a `lookAt` has to lean a hair to say which way round the view is.
  if (Math.abs(direction.dot(up)) > 1 - 1e-9)
    frame.forward.add(new Vector3().crossVectors(left, up).setLength(1e-4)).normalize();
  return frame.level(up);
}

/** The rotation of a camera that faces so. */
function rotationOf({ left, forward }: Pick<Stance, 'left' | 'forward'>): Quaternion {
  const basis = new Matrix4().makeBasis(left.clone().negate(), forward.clone().cross(left), forward.clone().negate());
  return new Quaternion().setFromRotationMatrix(basis).normalize();
}
