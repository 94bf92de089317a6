import type { Vector3 } from 'three';
import { WorkingPose } from '../scene/Pose.js';
import type { PoseBlend } from '../scene/PoseBlend.js';

/** The way that a flight takes to a view. */
export interface Course {
  /** It keeps the flight's time, and gives any part of the pose that the course does not set. */
  readonly blend: PoseBlend;
  /** Changes a copy of the goal's pose into the pose at the blend's `elapsed`. */
  apply(pose: WorkingPose): void;
}

/** The course that is a blend and nothing more: the straight line. */
export function straightCourse(blend: PoseBlend): Course {
  return { blend, apply: (pose) => blend.apply(pose) };
}

/** Where a course is at a share of its time. Its clock stays as it is. */
export function positionAt(course: Course, share: number, goal: WorkingPose): Vector3 {
  const { blend } = course;
  const { elapsed } = blend;
  const pose = new WorkingPose().copy(goal);
  blend.elapsed = share * blend.duration;
  if (share < 1) course.apply(pose);
  blend.elapsed = elapsed;
  return pose.position;
}

/** Its positions at even steps of time, with both ends. */
export function pointsOf(course: Course, goal: WorkingPose, steps: number): Vector3[] {
  return Array.from({ length: steps + 1 }, (_, step) => positionAt(course, step / steps, goal));
}
