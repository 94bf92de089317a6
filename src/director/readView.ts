import { readPadding } from '../framing/subject.js';
import { checkKeys } from '../input/check.js';
import { isObject3D } from '../input/points.js';
import { Quat } from '../math/Quat.js';
import { readWaypoint, type Waypoint, type WaypointInput } from '../path/waypoint.js';
import { type ViewAxes, viewToward } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import type { WorldPose } from '../scene/WorldPose.js';
import { floorsOf } from './Clearing.js';
import { type FramedView, frameView, type Room } from './frameView.js';
import type { Goal } from './Goal.js';
import { NO_VALUES, Source } from './Source.js';

/**
 * Where to fly, in world coordinates: a waypoint, a camera, or `{ frame }` with a subject to fit to the screen. What a
 * waypoint leaves out stays as it is, and a camera counts as it stands at the call. A flight ends on a framed subject
 * wherever that has moved to, and with `avoid` and perspective on the nearest side from which it is seen. Members
 * that stand apart are each to be seen.
 */
export type ViewInput = WaypointInput | FramedView;

/** Checks a view. Whatever it leaves unsaid stays as it is at `start`. */
export function readView(view: ViewInput, start: WorkingPose, camera: WorldPose, axes: ViewAxes, room: Room): Goal {
  const pose = new WorkingPose().copy(start);
  if (isObject3D(view) && 'isCamera' in view) {
    if (view !== camera.writer.object) new Source(view, camera, axes).recall(pose);
    pose.fov ||= start.fov;
    stand(pose, room);
    return { pose, values: NO_VALUES };
  }
  const frames = typeof view === 'object' && view !== null && 'frame' in view;
  if (frames) checkKeys(view, 'view', ['frame', 'from', 'padding', 'position', 'fov', 'values']);
  const fields = readFields(frames ? { ...view, position: view.position ?? start.position } : view);
  const { position, quaternion, lookAt, up = axes.up, roll, values = NO_VALUES } = fields;
  pose.position.copy(position);
  pose.fov = fields.fov ?? start.fov;
  pose.zoom = fields.zoom ?? start.zoom;
  if (frames) {
    const margins = readPadding(view.padding);
    const subject = frameView(view, margins, pose, camera.writer, axes, room);
    if (stand(pose, room)) viewToward(subject, pose, axes, pose.quaternion);
    return { pose, values, subject, framed: { subject: view.frame, margins, screen: camera.writer } };
  }

  stand(pose, room);
  const point = lookAt === 'ahead' ? pose.position.clone().multiplyScalar(2).sub(start.position) : lookAt;
  if (quaternion) pose.quaternion.copy(quaternion);
  if (point) viewToward(point, pose, { up, nose: axes.nose }, pose.quaternion);
  if (roll && !quaternion) {
    const lean = new Quat().setFromVector(axes.nose.forward.clone().multiplyScalar(roll));
    pose.quaternion.setProduct(pose.quaternion, lean);
  }
  return {
    pose,
    values,
    subject: lookAt === 'ahead' ? undefined : lookAt,
    hasNoAim: !quaternion && lookAt === undefined,
  };
}

/** On floors, moves a pose to the nearest place where a walker's eye can be. Returns whether there are floors. */
function stand({ position }: WorkingPose, { avoid }: Room): boolean {
  const floors = floorsOf(avoid);
  if (floors) position.copy(floors.getNearest(position));
  return floors !== undefined;
}

/** A view is checked as a waypoint is, but has no index for its errors to give. */
function readFields(view: unknown): Waypoint {
  try {
    return readWaypoint(view, 0);
  } catch (error) {
    throw Object.assign(error as Error, { message: (error as Error).message.replace('waypoint 0', 'view') });
  }
}
