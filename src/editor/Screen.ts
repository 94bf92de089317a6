import {
  type Camera,
  Matrix4,
  type PerspectiveCamera,
  Quaternion,
  Ray,
  Vector2,
  Vector3,
  WebGPUCoordinateSystem,
} from 'three';
import type { WaypointFields } from '../path/waypoint.js';
import type { PathHelper } from './PathHelper.js';
import { segmentCount } from './PathLine.js';

/** A place in the window, in CSS pixels. */
export interface ClientPoint {
  readonly clientX: number;
  readonly clientY: number;
}

/** A half turn about Y: a camera looks along its −Z, and a waypoint's frame along its +Z. */
const ABOUT_FACE = /* @__PURE__ */ new Quaternion(0, 1, 0, 0);

const toView = /* @__PURE__ */ new Matrix4();
const toClip = /* @__PURE__ */ new Matrix4();
const fromClip = /* @__PURE__ */ new Matrix4();
const ray = /* @__PURE__ */ new Ray();
const point = /* @__PURE__ */ new Vector3();
const from = /* @__PURE__ */ new Vector3();
const to = /* @__PURE__ */ new Vector3();
const projected = /* @__PURE__ */ new Vector3();

/** Relates places on screen to the path. Reach is in pixels, so picking feels the same at any scale. */
export class Screen {
  /** The pointer, from −1 to 1 across the element. */
  readonly pointer = new Vector2();
  readonly #helper: PathHelper;
  readonly #camera: Camera;
  readonly #element: HTMLElement;
  readonly #halfSize = new Vector2();

  constructor(helper: PathHelper, camera: Camera, element: HTMLElement) {
    this.#helper = helper;
    this.#camera = camera;
    this.#element = element;
  }

  /** Sets the pointer that the picking methods use. */
  pointAt({ clientX, clientY }: ClientPoint): this {
    const { left, top } = this.#measure();
    this.pointer.set((clientX - left) / this.#halfSize.x - 1, 1 - (clientY - top) / this.#halfSize.y);
    return this;
  }

  /** The waypoint nearest the pointer, or `null` if none is within `reach`, and how many are. */
  pickWaypoint(reach: number): { index: number | null; crowd: number } {
    const { waypoints } = this.#helper.path;
    let index: number | null = null;
    let least = reach;
    let crowd = 0;
    for (let i = 0; i < waypoints.length; i++) {
      const gap = this.#gapTo(waypoints[i].position);
      if (gap < reach) crowd++;
      if (gap < least) [index, least] = [i, gap];
    }
    return { index, crowd };
  }

  /** Whether a waypoint lies between the camera's clipping planes. */
  sees(index: number): boolean {
    return this.#gapTo(this.#helper.path.waypoints[index].position) < Infinity;
  }

  /** The distance along the path that is nearest the pointer, or `null` if none is within `reach`. */
  pickDistance(reach: number): number | null {
    const { path } = this.#helper;
    const count = segmentCount(path);
    const step = path.length / count;
    ray.origin.set(this.pointer.x, this.pointer.y, this.#nearDepth).applyMatrix4(fromClip);
    ray.lookAt(point.set(this.pointer.x, this.pointer.y, 0.5).applyMatrix4(fromClip));
    let distance: number | null = null;
    let least = reach;
    for (let i = 0; i < count; i++) {
      path.getPointAtDistance(i * step, from);
      path.getPointAtDistance((i + 1) * step, to);
      ray.distanceSqToSegment(from, to, undefined, point);
      const gap = this.#gapTo(point);
      if (gap < least) [distance, least] = [(i + point.distanceTo(from) / from.distanceTo(to)) * step, gap];
    }
    return distance;
  }

  /** A point of the path's space, moved right, up and away from the viewer by lengths that are given in pixels. */
  shift(position: Vector3, right: number, up: number, away: number): Vector3 {
    this.#measure();
    const seen = position.clone().applyMatrix4(toView);
    // The clip coordinate w: the depth for a perspective camera, 1 for an orthographic one.
    const { elements } = this.#camera.projectionMatrix;
    const perPixel = Math.abs(elements[11] * seen.z + elements[15]) / (elements[5] * this.#halfSize.y);
    return seen.addScaledVector(point.set(right, up, -away), perPixel).applyMatrix4(toView.invert());
  }

  /** The waypoint, in the path's space, from which an object would see what the camera sees now. */
  viewWaypoint(): WaypointFields {
    this.#measure();
    const position = new Vector3();
    const frame = new Quaternion();
    this.#helper.matrixWorld.clone().invert().multiply(this.#camera.matrixWorld).decompose(position, frame, point);
    const quaternion = this.#helper.quaternionFor(frame.multiply(ABOUT_FACE));
    return { position, quaternion, fov: (this.#camera as PerspectiveCamera).fov };
  }

  /** Puts the camera where a waypoint is, facing its way and with its fov. */
  lookThrough(index: number): void {
    this.#measure();
    const camera = this.#camera as PerspectiveCamera;
    const { position, fov } = this.#helper.path.waypoints[index];
    const facing = this.#helper.getFrame(index, new Quaternion()).multiply(ABOUT_FACE);
    const pose = new Matrix4().compose(position, facing, point.setScalar(1)).premultiply(this.#helper.matrixWorld);
    if (camera.parent) pose.premultiply(camera.parent.matrixWorld.clone().invert());
    pose.decompose(camera.position, camera.quaternion, point);
    if (fov === undefined || !camera.isPerspectiveCamera) return;
    camera.fov = fov;
    camera.updateProjectionMatrix();
  }

  /** The near plane's depth once projected. Depths run from −1 to 1 in WebGL, 0 to 1 in WebGPU, and 1 to 0 if reversed. */
  get #nearDepth(): number {
    if (this.#camera.reversedDepth) return 1;
    return this.#camera.coordinateSystem === WebGPUCoordinateSystem ? 0 : -1;
  }

  /** Brings the shared matrices and the element's size up to date, and returns the element's box. */
  #measure(): DOMRect {
    const camera = this.#camera;
    camera.updateWorldMatrix(true, false);
    this.#helper.updateWorldMatrix(true, false);
    toView.multiplyMatrices(camera.matrixWorldInverse, this.#helper.matrixWorld);
    toClip.multiplyMatrices(camera.projectionMatrix, toView);
    fromClip.copy(toClip).invert();
    const box = this.#element.getBoundingClientRect();
    this.#halfSize.set(box.width / 2, box.height / 2);
    return box;
  }

  /** Pixels from the pointer to a point of the path's space. `Infinity` if the camera clips it. */
  #gapTo(position: Vector3): number {
    const { x, y, z } = projected.copy(position).applyMatrix4(toClip);
    if (!(z >= Math.min(this.#nearDepth, 0) && z <= 1)) return Infinity;
    return Math.hypot((x - this.pointer.x) * this.#halfSize.x, (y - this.pointer.y) * this.#halfSize.y);
  }
}
