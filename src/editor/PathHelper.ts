import { type ColorRepresentation, type JSONMeta, Object3D, type Object3DJSON, Quaternion, type Vector3 } from 'three';
import { checkBetween, checkBoolean, checkKeys, checkPositive, wrongType } from '../input/check.js';
import { type PointInput, readDirection } from '../input/points.js';
import { Frame } from '../math/Frame.js';
import type { WaypointPath } from '../path/WaypointPath.js';
import { ModelAxes } from '../scene/ModelAxes.js';
import { OrientationMarks } from './OrientationMarks.js';
import { PathLine } from './PathLine.js';
import { WaypointDots } from './WaypointDots.js';

/** Options of a `PathHelper`. */
export interface PathHelperOptions {
  /** The line's colour. Default amber, `0xffb454`. */
  color?: ColorRepresentation;
  /** The line's width in CSS pixels. Default 3. */
  lineWidth?: number;
  /** The line's opacity, from 0 to 1. Default 1. */
  opacity?: number;
  /** Whether to mark the waypoints and their orientations. Default true. */
  markers?: boolean;
  /** The markers' colour. Default white. */
  markerColor?: ColorRepresentation;
  /** The width of a waypoint's dot in CSS pixels. Default 14. */
  markerSize?: number;
  /** The nose of the object that the waypoints' quaternions are for. Default −Z, a camera's. */
  forward?: PointInput;
}

const OPTIONS = ['color', 'lineWidth', 'opacity', 'markers', 'markerColor', 'markerSize', 'forward'];

const view = /* @__PURE__ */ new Frame();

/**
 * Draws a path, its waypoints and their orientations, and follows edits by itself. The path lies in its coordinates. It
 * takes three draw calls at any size, and on a long path it shows only some of the orientations. Dots show through the
 * scene, and shrink away where they are crowded. Raycasts pass through it.
 */
export class PathHelper extends Object3D {
  /** Tells it from other objects, as three's own flags do. */
  readonly isPathHelper = true;
  override readonly type: string = 'PathHelper';
  /** The path that is drawn. */
  readonly path: WaypointPath;
  /** @internal */
  readonly __v_skip = true;
  /** @internal The waypoint whose orientation is shown however dense the path is. */
  selected: number | null = null;

  readonly #options: PathHelperOptions;
  readonly #forward: Vector3;
  /** The children that the helper or its editor made. Copies and saved scenes leave them out. */
  readonly #own = new Set<Object3D>();
  readonly #line: PathLine;
  readonly #dots: WaypointDots;
  readonly #marks: OrientationMarks;
  readonly #parts: readonly (PathLine | WaypointDots | OrientationMarks)[];
  #model: { top: Vector3; axes: ModelAxes } | undefined;
  #drawnRevision = -1;
  #drawnSelected: number | null = null;

  constructor(path: WaypointPath, options: PathHelperOptions = {}) {
    super();
    if (!path?.isWaypointPath) wrongType('path', path, 'a WaypointPath; WaypointPath.fromCurve makes one of any curve');
    checkKeys(options, 'options', OPTIONS);
    const { color = 0xffb454, lineWidth = 3, opacity = 1, forward = [0, 0, -1] } = options;
    const { markers = true, markerColor = 0xffffff, markerSize = 14 } = options;
    this.path = path;
    this.#forward = readDirection(forward, 'forward');
    this.#options = { ...options };
    this.#line = new PathLine(color, checkPositive(lineWidth, 'lineWidth'), checkBetween(opacity, 'opacity', 0, 1));
    this.#dots = new WaypointDots(markerColor, checkPositive(markerSize, 'markerSize'));
    this.#marks = new OrientationMarks(markerColor);
    this.#parts = checkBoolean(markers, 'markers') ? [this.#line, this.#dots, this.#marks] : [this.#line];
    // A helper is no part of the scenery, so the application's own raycasts pass through it.
    for (const part of this.#parts) part.raycast = () => {};
    this.addOwn(...this.#parts);
    this.#draw();
  }

  /** three calls this before each render, which is when edits are picked up. */
  override updateMatrixWorld(force?: boolean): void {
    if (this.visible && (this.#drawnRevision !== this.path.revision || this.#drawnSelected !== this.selected)) {
      this.#draw();
    }
    super.updateMatrixWorld(force);
  }

  /** Another helper for the same path, with no editor. */
  override clone(recursive?: boolean): this {
    return new PathHelper(this.path, this.#options).copy(this, recursive) as this;
  }

  /** Takes on another object's transform and, if `recursive`, clones of the children that you added to it. */
  override copy(source: Object3D, recursive?: boolean): this {
    return super.copy(source instanceof PathHelper ? source.#plain() : source, recursive);
  }

  /** Saves it as a plain `Object3D` with the children that you added, so that a saved scene loads anywhere. */
  override toJSON(meta?: JSONMeta): Object3DJSON {
    return this.#plain().toJSON(meta);
  }

  /** Takes the helper out of the scene and frees its GPU resources. */
  override dispose(): void {
    this.removeFromParent();
    for (const { geometry, material } of [...this.#parts, this.#line.quads, this.#dots.quads]) {
      geometry.dispose();
      material.dispose();
    }
    this.#dots.quads.material.map?.dispose();
  }

  /** @internal Adds children that are no part of the user's scene. */
  addOwn(...objects: Object3D[]): void {
    for (const object of objects) this.#own.add(object);
    this.add(...objects);
  }

  /** @internal The frame at a waypoint: +Z is the way it faces, by default along the path, and +Y is its up. */
  readonly getFrame = (index: number, target: Quaternion): Quaternion => {
    const { path } = this;
    const { position, quaternion, lookAt, roll = 0, up = path.up } = path.waypoints[index];
    if (quaternion) return target.multiplyQuaternions(quaternion, this.#axes().toQuaternion(new Quaternion()));
    if (!lookAt || lookAt === 'ahead' || lookAt.equals(position))
      return path.getFrameAtDistance(path.getWaypointDistance(index), target);
    view.forward.subVectors(lookAt, position).normalize();
    return view.level(up).lean(roll).toQuaternion(target);
  };

  /** @internal The `quaternion` that gives a waypoint this frame. */
  quaternionFor(frame: Quaternion): Quaternion {
    return this.#axes().toQuaternion(new Quaternion()).invert().premultiply(frame);
  }

  /** There is no model here to ask for its top, so the path's up stands in. */
  #axes(): ModelAxes {
    const top = this.path.up;
    if (!this.#model?.top.equals(top)) this.#model = { top, axes: new ModelAxes(this.#forward, top) };
    return this.#model.axes;
  }

  /** A stand-in without the helper's own children. It lists the others, but they keep their parent. */
  #plain(): Object3D {
    const children = this.children.filter((child) => !this.#own.has(child));
    return Object.assign(new Object3D().copy(this, false), { uuid: this.uuid, children });
  }

  #draw(): void {
    const { path } = this;
    // Vertices are float32, so they count from the first waypoint: a path far from the origin stays smooth.
    if (path.waypoints.length) for (const part of this.#parts) part.position.copy(path.waypoints[0].position);
    this.#line.draw(path);
    if (this.#dots.parent) {
      this.#dots.draw(path);
      this.#marks.draw(path.waypoints, this.getFrame, this.selected);
    }
    this.#drawnRevision = path.revision;
    this.#drawnSelected = this.selected;
  }
}
