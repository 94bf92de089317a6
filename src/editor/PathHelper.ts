import { type ColorRepresentation, Object3D } from 'three';
import { checkBetween, checkBoolean, checkKeys, checkPositive, wrongType } from '../input/check.js';
import { type PointInput, readDirection } from '../input/points.js';
import type { WaypointPath } from '../path/WaypointPath.js';
import { Facing } from './Facing.js';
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

/** Draws a path, its waypoints and their orientations, and follows edits by itself. The path lies in its coordinates. */
export class PathHelper extends Object3D {
  readonly isPathHelper = true;
  override readonly type: string = 'PathHelper';
  readonly path: WaypointPath;
  /** @internal */
  readonly facing: Facing;
  /** @internal The waypoint whose orientation is shown however dense the path is. */
  selected: number | null = null;

  readonly #options: PathHelperOptions;
  readonly #line: PathLine;
  readonly #dots: WaypointDots;
  readonly #marks: OrientationMarks;
  readonly #parts: readonly (PathLine | WaypointDots | OrientationMarks)[];
  #drawnRevision = -1;
  #drawnSelected: number | null = null;

  constructor(path: WaypointPath, options: PathHelperOptions = {}) {
    super();
    if (!path?.isWaypointPath) wrongType('path', path, 'a WaypointPath; WaypointPath.fromCurve makes one of any curve');
    checkKeys(options, 'options', OPTIONS);
    const { color = 0xffb454, lineWidth = 3, opacity = 1, forward = [0, 0, -1] } = options;
    const { markers = true, markerColor = 0xffffff, markerSize = 14 } = options;
    this.path = path;
    this.facing = new Facing(readDirection(forward, 'forward'));
    this.#options = { ...options };
    this.#line = new PathLine(color, checkPositive(lineWidth, 'lineWidth'), checkBetween(opacity, 'opacity', 0, 1));
    this.#dots = new WaypointDots(markerColor, checkPositive(markerSize, 'markerSize'));
    this.#marks = new OrientationMarks(markerColor);
    this.#parts = checkBoolean(markers, 'markers') ? [this.#line, this.#dots, this.#marks] : [this.#line];
    // A helper is no part of the scenery, so the application's own raycasts pass through it.
    for (const part of this.#parts) part.raycast = () => {};
    this.add(...this.#parts);
    this.#draw();
  }

  /** three calls this before each render, which is when edits are picked up. */
  override updateMatrixWorld(force?: boolean): void {
    if (this.visible && (this.#drawnRevision !== this.path.revision || this.#drawnSelected !== this.selected)) {
      this.#draw();
    }
    super.updateMatrixWorld(force);
  }

  /** Another helper for the same path. */
  override clone(): this {
    return new PathHelper(this.path, this.#options).copy(this, false) as this;
  }

  /** Takes the helper out of the scene and frees its GPU resources. */
  override dispose(): void {
    this.removeFromParent();
    for (const { geometry, material } of this.#parts) {
      geometry.dispose();
      material.dispose();
    }
  }

  #draw(): void {
    const { path } = this;
    // Vertices are float32, so they count from the first waypoint: a path far from the origin stays smooth.
    if (path.waypoints.length) for (const part of this.#parts) part.position.copy(path.waypoints[0].position);
    this.#line.draw(path);
    if (this.#dots.parent) {
      this.#dots.draw(path);
      this.#marks.draw(path, this.facing, this.selected);
    }
    this.#drawnRevision = path.revision;
    this.#drawnSelected = this.selected;
  }
}
