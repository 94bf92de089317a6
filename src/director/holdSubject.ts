import type { Vector3 } from 'three';
import type { WorkingPose } from '../scene/Pose.js';
import { Viewport } from '../scene/Viewport.js';
import type { WorldPose } from '../scene/WorldPose.js';
import { type Course, poseAt } from './Course.js';
import type { Sights } from './findSights.js';
import type { Goal } from './Goal.js';

/** A flight is tried at this many steps of its time. */
const STEPS = 32;
/** The least weight that will do is found by this many halvings. */
const HALVINGS = 6;
/** A subject is in view within the first of these shares of the way to the screen's edge, and lost beyond the second. */
const IN_VIEW = 0.9;
const LOST = 0.95;

/**
 * A straight flight can pass its subject before it has turned to it. If one would lose a subject that it has shown, this
 * raises the weight of its arc just enough to keep that on the screen. `courseWith` makes the flight for some sights.
 */
export function holdSubject(
  sights: Sights,
  goal: Goal,
  camera: WorldPose,
  courseWith: (sights: Sights) => Course,
): Sights {
  const { subject } = goal;
  if (!subject || sights.weight === 1) return sights;
  const loses = (weight: number): boolean => {
    const course = courseWith({ ...sights, weight });
    const poses = Array.from({ length: STEPS }, (_, step) => poseAt(course, step / STEPS, goal.pose));
    const shares = poses.map((pose) => shareToEdge(subject, pose, camera));
    const first = shares.findIndex((share) => share < IN_VIEW);
    return first >= 0 && shares.slice(first).some((share) => share > LOST);
  };
  if (!loses(sights.weight) || loses(1)) return sights;
  let tooLittle = sights.weight;
  let enough = 1;
  for (let halved = 0; halved < HALVINGS; halved++) {
    const weight = (tooLittle + enough) / 2;
    if (loses(weight)) tooLittle = weight;
    else enough = weight;
  }
  return { ...sights, weight: enough };
}

/** The share of the way from the middle of the screen to its edge at which a pose shows a point, in perspective. */
function shareToEdge(point: Vector3, pose: WorkingPose, { nose, writer: { lens, framedFor } }: WorldPose): number {
  const sight = point.clone().sub(pose.position);
  const [depth, leftward, upward] = [nose.forward, nose.left, nose.up].map((axis) =>
    axis.clone().applyQuaternion(pose.quaternion).dot(sight),
  );
  if (!(lens && depth > 0)) return Infinity;
  const { left, right, bottom, top } = new Viewport().read(lens, pose.fov, pose.zoom, framedFor);
  const across = (-leftward / depth - left) / (right - left);
  const above = (upward / depth - bottom) / (top - bottom);
  return Math.max(Math.abs(2 * across - 1), Math.abs(2 * above - 1));
}
