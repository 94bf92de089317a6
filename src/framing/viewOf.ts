import { BufferGeometry, type Camera, Matrix4, Points, Vector3 } from 'three';
import { checkBetween, checkKeys, wrongType } from '../input/check.js';
import { isObject3D, type PointInput, readDirection } from '../input/points.js';
import type { Frame } from '../math/Frame.js';
import { PoseWriter } from '../scene/PoseWriter.js';
import { readWorldMatrix } from '../scene/sceneGraph.js';
import { findLens, type Lens, type Margins, Viewport } from '../scene/Viewport.js';
import { fitSlices, intoView } from './fit.js';
import { Outline } from './Outline.js';
import { faceSubject, originOf, type Stance, sideOf } from './side.js';
import { type Padding, readPadding, type Subject } from './subject.js';

/** Options of `viewOf`. */
export interface ViewOptions {
  /**
   * The direction from the subject to the camera. Default: the side that the camera is on, but not from under the ground
   * that both stand on. Otherwise a camera keeps its direction if it is on the subject already, looks straight down or is
   * orthographic.
   */
  from?: PointInput | null;
  /** The share of the screen to keep clear at every edge, or at each of `left`, `right`, `top` and `bottom`. Default 0.05. */
  padding?: Padding | null;
}

/** Options of `orbitAround`. */
export interface OrbitOptions extends Pick<ViewOptions, 'padding'> {
  /** Radians above the level from which it looks. Default 0.35. */
  elevation?: number | null;
}

/** A waypoint that shows a subject. It has the `fov` that it was made for, or the `zoom` that an orthographic camera needs. */
export interface View {
  /** In world coordinates. */
  position: Vector3;
  /** The point straight ahead that is as far off as the subject. */
  lookAt: Vector3;
  /** In degrees. */
  fov?: number;
  /** The camera's `zoom`. */
  zoom?: number;
}

/** An orbit has this many waypoints, and keeps this much more padding, as the spline through them is not quite round. */
const ORBIT_STOPS = 12;
const ORBIT_SLACK = 0.003;
/** Its target is moved along the line of sight by at most this share of the range. */
const TARGET_SHIFT = 0.9;
/** How many sides the rings have that stand for a subject as seen from all round. */
const RING_SIDES = 96;

/**
 * A waypoint that shows all of a subject, centred and as large as fits, with the camera's lens as it is now. Throws a
 * `RangeError` if the subject has nothing visible or reaches beyond the camera's `far`, or if the padding leaves no
 * room. It goes by the vertices, and heeds the camera's aspect, zoom and view offset.
 */
export function viewOf(subject: Subject, camera: Camera, options: ViewOptions = {}): View {
  checkKeys(options, 'options', ['from', 'padding']);
  const { lens, stance } = readCamera(camera);
  const viewport = new Viewport().read(lens);
  const outline = Outline.of(subject, 'subject');
  const margins = readPadding(options.padding);
  const frame = faceSubject(outline.box, stance, new Viewport().inset(viewport, margins), options.from);
  return showFrom(frame, originOf(frame, stance, outline.box), outline, lens, viewport, margins);
}

/**
 * Waypoints for a closed, level orbit that never crops a subject. It starts on the camera's side, and goes
 * anticlockwise as seen from above. It throws as `viewOf` does.
 */
export function orbitAround(subject: Subject, camera: Camera, options: OrbitOptions = {}): View[] {
  checkKeys(options, 'options', ['elevation', 'padding']);
  const elevation = checkBetween(options.elevation ?? 0.35, 'elevation', -1.57, 1.57);
  const { lens, stance } = readCamera(camera);
  const { up } = stance;
  const outline = Outline.of(subject, 'subject');
  const centre = outline.box.getCenter(new Vector3());
  const slack = { left: ORBIT_SLACK, right: ORBIT_SLACK, top: ORBIT_SLACK, bottom: ORBIT_SLACK };
  const viewport = new Viewport().inset(new Viewport().read(lens), slack);
  const margins = readPadding(options.padding);
  const side = viewport.isFlat ? sideOf(outline.box, stance.position) : undefined;
  const frame = faceSubject(outline.box, stance, new Viewport().inset(viewport, margins), side);
  const ahead = new Vector3().crossVectors(frame.left, up);
  const upward = { left: frame.left, up: ahead, forward: up };
  const rings = outline
    .slice(intoView(upward, centre), true)
    .flatMap(([, radius, , , low, high]) =>
      [low, high].map((height) => ({ radius: radius / Math.cos(Math.PI / RING_SIDES), height })),
    );
  const swept = new BufferGeometry().setFromPoints(
    rings.flatMap(({ radius, height }) =>
      Array.from({ length: RING_SIDES }, (_, i) =>
        ahead
          .clone()
          .multiplyScalar(radius)
          .applyAxisAngle(up, (2 * Math.PI * i) / RING_SIDES)
          .addScaledVector(up, height),
      ),
    ),
  );
  frame.forward.copy(ahead).multiplyScalar(Math.cos(elevation)).addScaledVector(up, -Math.sin(elevation));
  const origin = stance.position.clone().sub(centre);
  const view = showFrom(frame.level(up), origin, Outline.of(new Points(swept), 'subject'), lens, viewport, margins);
  // A target on the axis is the same for every waypoint. A steep view that is off centre may meet the axis nowhere near.
  const toAxis = -view.lookAt.dot(ahead) / Math.cos(elevation);
  if (Math.abs(toAxis) < TARGET_SHIFT * view.lookAt.distanceTo(view.position))
    view.lookAt.addScaledVector(frame.forward, toAxis);
  return Array.from({ length: ORBIT_STOPS }, (_, i) => {
    const [position, lookAt] = [view.position, view.lookAt].map((point) =>
      point
        .clone()
        .applyAxisAngle(up, (2 * Math.PI * i) / ORBIT_STOPS)
        .add(centre),
    );
    return { ...view, position, lookAt };
  });
}

function readCamera(camera: Camera): { lens: Lens; stance: Stance } {
  const lens =
    (isObject3D(camera) && findLens(camera)) || wrongType('camera', camera, 'a perspective or orthographic camera');
  const matrix = readWorldMatrix(lens, new Matrix4());
  const [left, forward] = [new Vector3(-1, 0, 0), new Vector3(0, 0, -1)].map((axis) => axis.transformDirection(matrix));
  const position = new Vector3().setFromMatrixPosition(matrix);
  return { lens, stance: { position, forward, left, up: readDirection(lens.up, 'camera.up') } };
}

/** The view of a subject along a frame. An orthographic camera stays as far off as `origin` is, if it can. */
export function showFrom(
  frame: Frame,
  origin: Vector3,
  outline: Outline,
  lens: Lens,
  viewport: Viewport,
  margins: Margins,
  far = lens.far,
): View {
  const matrix = intoView(frame, origin);
  const { position, middle, zoom } = fitSlices(outline.slice(matrix), lens, viewport, margins, far);
  const lookAt = position.clone().setZ(middle).applyMatrix4(matrix.invert());
  // A `framedFor` that has widened the lens will widen this view's too.
  const own = new PoseWriter(lens);
  return {
    position: position.applyMatrix4(matrix),
    lookAt,
    ...(zoom ? { zoom: zoom * (own.zoom / lens.zoom) } : { fov: own.fov }),
  };
}
