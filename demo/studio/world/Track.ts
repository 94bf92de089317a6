import {
  Box3,
  BufferGeometry,
  CircleGeometry,
  DoubleSide,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  type PerspectiveCamera,
  Vector3,
  type Vector3Tuple,
} from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import type { ShotNotes } from '../notes.js';

/** Widths are in pixels of a picture this high, so that a video of any size looks like the inset. */
const HEIGHT = 540;
const MARKER_RADIUS = 9;

const next = new Vector3();

/** The track is drawn over the scenery, in this order, so that no hill hides the rider. */
const overlay = { depthTest: false, depthWrite: false, transparent: true, fog: false };

const CURTAIN = new MeshBasicMaterial({
  color: '#ffb454',
  opacity: 0.08,
  transparent: true,
  depthWrite: false,
  side: DoubleSide,
});

function createLine(color: string, linewidth: number, renderOrder: number): LineSegments2 {
  const line = new LineSegments2(undefined, new LineMaterial({ color, linewidth, side: DoubleSide, ...overlay }));
  // It would measure its width in the canvas's own pixels.
  line.onBeforeRender = () => {};
  return Object.assign(line, { renderOrder });
}

function createDisc(color: string, radius: number, renderOrder: number): Mesh {
  const disc = new Mesh(new CircleGeometry(radius, 32), new MeshBasicMaterial({ color, ...overlay }));
  return Object.assign(disc, { renderOrder });
}

/** The track of a fly-over: its line, the part that has been ridden, a curtain that shows its height, and a marker for the rider. */
export class Track {
  readonly model = new Group();
  readonly marker = new Group().add(createDisc('#ffffff', 1, 4), createDisc('#ff3d5a', 0.72, 5));
  readonly bounds = new Box3();
  readonly #line = createLine('#ffffff', 3, 2);
  readonly #ridden = createLine('#ff8a2a', 5, 3);
  readonly #curtain = new Mesh(new BufferGeometry(), CURTAIN);
  /** The part of the present step that has been ridden: the diagonal of a unit cube, scaled to fit. */
  readonly #tip = createLine('#ff8a2a', 5, 3);
  readonly #lines = [this.#line, this.#ridden, this.#tip];
  #takes: ShotNotes['track'];
  /** The start and the end of each of the rider's steps. */
  #steps: Vector3Tuple[][] = [];

  constructor() {
    this.model.add(...this.#lines, this.#curtain, this.marker).visible = false;
    this.#tip.geometry.setPositions([0, 0, 0, 1, 1, 1]);
  }

  show(takes: ShotNotes['track']): void {
    if (takes === this.#takes) return;
    this.#takes = takes;
    this.#steps = takes?.flatMap((take) => take.slice(1).map((end, step) => [take[step], end])) ?? [];
    this.model.visible = takes !== undefined;
    const points = this.#steps.flat().map((point) => new Vector3(...point));
    this.bounds.setFromPoints(points);
    // The GPU's numbers are too coarse for map coordinates, so it gets offsets from the middle.
    const middle = this.bounds.getCenter(new Vector3());
    const offsets = points.flatMap((point) => point.sub(middle).toArray());
    for (const line of [this.#line, this.#ridden]) {
      line.geometry.dispose();
      line.geometry = new LineSegmentsGeometry().setPositions(offsets);
      line.position.copy(middle);
    }
    const below = (point: Vector3): Vector3 => point.clone().setY(this.bounds.min.y - middle.y);
    const corners = this.#steps.flatMap((_, step) => {
      const [from, to] = [points[2 * step], points[2 * step + 1]];
      return [from, below(from), to, to, below(from), below(to)];
    });
    this.#curtain.geometry.dispose();
    this.#curtain.geometry = new BufferGeometry().setFromPoints(corners);
    this.#curtain.position.copy(middle);
  }

  /** Puts the rider a share of the way through its steps. */
  place(share: number): void {
    const steps = this.#steps;
    if (!steps.length) return;
    const at = MathUtils.clamp(share, 0, 1) * steps.length;
    const step = Math.min(Math.floor(at), steps.length - 1);
    this.marker.position.fromArray(steps[step][0]).lerp(next.fromArray(steps[step][1]), at - step);
    this.#ridden.geometry.instanceCount = step;
    this.#tip.scale.subVectors(this.marker.position, this.#tip.position.fromArray(steps[step][0]));
  }

  /** Sizes the lines and the marker for a camera's picture. */
  prepare(camera: PerspectiveCamera): void {
    if (!this.model.visible) return;
    for (const line of this.#lines) line.material.resolution.set(HEIGHT * camera.aspect, HEIGHT);
    const slope = Math.tan(MathUtils.degToRad(camera.getEffectiveFOV() / 2));
    this.marker.scale.setScalar(
      (2 * MARKER_RADIUS * slope * camera.position.distanceTo(this.marker.position)) / HEIGHT,
    );
    this.marker.quaternion.copy(camera.quaternion);
  }
}
