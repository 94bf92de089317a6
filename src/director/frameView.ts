import type { Vector3 } from 'three';
import { Outline } from '../framing/Outline.js';
import { faceSubject, originOf, sideOf } from '../framing/side.js';
import type { Subject } from '../framing/subject.js';
import { showFrom, type View, type ViewOptions } from '../framing/viewOf.js';
import type { PointInput } from '../input/points.js';
import type { WaypointFields } from '../path/waypoint.js';
import { type ViewAxes, viewToward } from '../scene/Orbit.js';
import type { WorkingPose } from '../scene/Pose.js';
import type { PoseWriter } from '../scene/PoseWriter.js';
import { type Margins, Viewport } from '../scene/Viewport.js';
import { type ObstaclesLike, usualClearance } from './Clearing.js';
import { Sight } from './Sight.js';

/** A subject to fill the screen with. `from`, or else `position`, picks the side to see it from. */
export interface FramedView extends ViewOptions, Partial<Pick<WaypointFields, 'position' | 'fov' | 'values'>> {
  /** What to show. The flight ends on it wherever it has moved to by then, and further back if it has grown or turned. */
  frame: Subject;
}

/** What a view has to keep clear of. */
export interface Room {
  readonly avoid?: ObstaclesLike | null;
  readonly clearance?: number | null;
}

/** Moves a pose to the view of a subject, and returns the point that it then looks at. */
export function frameView(
  view: FramedView,
  margins: Margins,
  pose: WorkingPose,
  { lens, framedFor, zoom }: PoseWriter,
  axes: ViewAxes,
  room: Room,
): Vector3 {
  if (!lens) throw new TypeError('frame needs the director to have a perspective or orthographic camera');
  const outline = Outline.of(view.frame, 'frame');
  const viewport = new Viewport().read(lens, pose.fov, pose.zoom, framedFor);
  const [forward, left] = [axes.nose.forward, axes.nose.left].map((axis) =>
    axis.clone().applyQuaternion(pose.quaternion),
  );
  const stance = { position: pose.position.clone(), forward, left, up: axes.up };
  const padded = new Viewport().inset(viewport, margins);
  const viewFrom = (side?: PointInput, standIn?: Outline): View => {
    const frame = faceSubject(outline.box, stance, padded, side);
    // A stand-in is larger than the subject, so it may reach beyond the far plane where that does not.
    const far = standIn ? Infinity : lens.far;
    return showFrom(frame, originOf(frame, stance, outline.box), standIn ?? outline, lens, viewport, margins, far);
  };

  let shown = viewFrom(view.from ?? (view.position ? sideOf(outline.box, pose.position) : undefined));
  // An orthographic view, such as an isometric one, keeps its direction whatever is in the way.
  if (room.avoid && !viewport.isFlat) {
    const length = shown.position.distanceTo(stance.position);
    const radius = 1.5 * (room.clearance ?? usualClearance(lens, length));
    const sight = new Sight(room.avoid, outline, axes.up, radius, room.clearance ?? usualClearance(lens, 0));
    shown = sight.findView(shown, viewFrom);
  }
  pose.position.copy(shown.position);
  // The viewport was read at the pose's zoom, and not the camera's.
  if (shown.zoom) pose.zoom *= shown.zoom / zoom;
  viewToward(shown.lookAt, pose, axes, pose.quaternion);
  return shown.lookAt;
}
