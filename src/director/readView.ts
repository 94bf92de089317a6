import { Box3, type Object3D, type OrthographicCamera, Quaternion, Vector3 } from 'three';
import { checkKeys, wrongType } from '../input/check.js';
import { isObject3D, readPoint } from '../input/points.js';
import { Quat } from '../math/Quat.js';
import { readWaypoint, type Waypoint, type WaypointFields, type WaypointInput } from '../path/waypoint.js';
import { type ViewAxes, viewToward } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import { aspectOf, type PoseWriter } from '../scene/PoseWriter.js';
import { NO_VALUES, Source, type Values } from './Source.js';
import type { WorldPose } from './WorldPose.js';

/** An object or a box to fill the screen with. `position` picks the side to see it from. */
interface Framing extends Partial<Pick<WaypointFields, 'position' | 'fov' | 'values'>> {
  /** What to centre, so that it fills nine tenths of the screen. */
  frame: Object3D | Box3;
}

/** Where to fly, in world coordinates: a waypoint, a camera, or `{ frame }` with an object or a box to fit to the screen. */
export type ViewInput = WaypointInput | Framing;

/** The end of a flight. */
export interface Goal {
  readonly pose: WorkingPose;
  /** The point that it looks at, if one was named. */
  readonly subject?: Vector3;
  readonly values: Values;
}

/** The share of the screen's half-width or half-height that a framed object reaches. */
const FILL = 0.9;

/** Checks a view. Whatever it leaves unsaid stays as it is at `start`. */
export function readView(view: ViewInput, start: WorkingPose, camera: WorldPose, axes: ViewAxes): Goal {
  const pose = new WorkingPose().copy(start);
  if (isObject3D(view) && 'isCamera' in view) {
    if (view !== camera.writer.object) new Source(view, camera, axes).recall(pose);
    pose.fov ||= start.fov;
    return { pose, values: NO_VALUES };
  }
  const frames = typeof view === 'object' && view !== null && 'frame' in view;
  if (frames) checkKeys(view, 'view', ['frame', 'position', 'fov', 'values']);
  const fields = readFields(frames ? { ...view, position: view.position ?? start.position } : view);
  const { position, quaternion, lookAt, up = axes.up, roll, values = NO_VALUES } = fields;
  pose.position.copy(position);
  pose.fov = fields.fov ?? start.fov;
  pose.zoom = fields.zoom ?? start.zoom;
  if (frames) return { pose, values, subject: fit(boundsOf(view.frame), pose, camera.writer, axes, !!view.position) };

  const point = lookAt === 'ahead' ? position.clone().multiplyScalar(2).sub(start.position) : lookAt;
  if (quaternion) pose.quaternion.copy(quaternion);
  if (point) viewToward(point, pose, { up, nose: axes.nose }, pose.quaternion);
  if (roll && !quaternion) {
    const lean = new Quat().setFromVector(axes.nose.forward.clone().multiplyScalar(roll));
    pose.quaternion.setProduct(pose.quaternion, lean);
  }
  return { pose, values, subject: lookAt === 'ahead' ? undefined : lookAt };
}

/** A view is checked as a waypoint is, but has no index for its errors to give. */
function readFields(view: unknown): Waypoint {
  try {
    return readWaypoint(view, 0);
  } catch (error) {
    throw Object.assign(error as Error, { message: (error as Error).message.replace('waypoint 0', 'view') });
  }
}

function boundsOf(frame: Object3D | Box3): Box3 {
  if (isObject3D(frame)) frame.updateWorldMatrix(true, true);
  else if (!frame?.isBox3) wrongType('frame', frame, 'an Object3D or a Box3');
  const box = isObject3D(frame) ? new Box3().setFromObject(frame) : frame;
  if (box.isEmpty() || box.min.equals(box.max))
    throw new RangeError('frame is empty: it has no size to fit to the screen');
  return new Box3(readPoint(box.min, 'frame.min'), readPoint(box.max, 'frame.max'));
}

/** Aims a pose at the middle of a box, which it returns, and moves or zooms it until the box just fits on the screen. */
function fit(
  box: Box3,
  pose: WorkingPose,
  { lens, framedFor = 0 }: PoseWriter,
  axes: ViewAxes,
  hasSide: boolean,
): Vector3 {
  if (!lens) throw new TypeError('frame needs the director to have a perspective or orthographic camera');
  const centre = box.getCenter(new Vector3());
  const isFlat = 'isOrthographicCamera' in lens;
  const { forward, left, up } = axes.nose;
  // An orthographic view, such as an isometric one, keeps its direction.
  if (hasSide || !isFlat) viewToward(centre, pose, axes, pose.quaternion);
  const toView = new Quaternion().copy(pose.quaternion).invert();

  const frustum = lens as OrthographicCamera;
  const height = isFlat ? Math.abs(frustum.top - frustum.bottom) / 2 : Math.tan((pose.fov * Math.PI) / 360) / pose.zoom;
  const aspect = aspectOf(lens) || 1;
  const halfHeight = FILL * height * Math.max(1, framedFor / aspect);
  let [range, largest] = [isFlat ? centre.distanceTo(pose.position) : 0, 0];
  for (let corner = 0; corner < 8; corner++) {
    const [x, y, z] = [1, 2, 4].map((bit) => (corner & bit ? box.max : box.min));
    const offset = new Vector3(x.x, y.y, z.z).sub(centre).applyQuaternion(toView);
    const size = Math.max(Math.abs(offset.dot(left)) / aspect, Math.abs(offset.dot(up))) / halfHeight;
    largest = Math.max(largest, size);
    range = Math.max(range, Math.max(isFlat ? 0 : size, lens.near / FILL) - offset.dot(forward));
  }
  if (isFlat && largest > 0) pose.zoom = 1 / largest;
  pose.position.copy(forward).applyQuaternion(pose.quaternion).multiplyScalar(-range).add(centre);
  return centre;
}
