import { Color, InstancedMesh, Matrix4, Mesh, type MeshLambertMaterial, type Scene } from 'three';
import { SweepGeometry, type WaypointPath } from 'three-path-follower';
import { pick } from '../common/landscape.js';
import { Model } from '../common/Model.js';
import { dashedLines } from '../common/trackwork.js';
import { MEDIAN, ROAD_WIDTH } from './scenery.js';

/** The room that a car gets along its lane, in lane widths. */
const HEADWAY = 4.5;
/** With more cars than this, each is a few pixels: a plain box with no shadow, on a road with no markings. */
const MOST_DETAILED = 5000;

const WARM = ['#ffc233', '#ff8a3d', '#ff5a4a', '#ffe3a8'].map((color) => new Color(color));
const COOL = ['#6fd3f7', '#3d9bff', '#7ff0d8', '#eaf6ff'].map((color) => new Color(color));
const colorFor = (offset: number): Color => pick(offset > 0 ? WARM : COOL);

// Both fit a lane one unit wide, and are white where each car's own colour goes.
const BLOCK = new Model().box('#fff', [0.85, 0.45, 2], [0, 0, 0]).toMesh();
const CAR = new Model()
  .box('#222', [0.6, 0.1, 1.1], [0, 0, 0])
  .box('#fff', [0.64, 0.24, 1.4], [0, 0.08, 0])
  .box('#3a4660', [0.56, 0.18, 0.75], [0, 0.32, -0.1])
  .box('#fff', [0.58, 0.04, 0.62], [0, 0.5, -0.13])
  .toMesh();

/** The cars and the lane markings. The more cars, the smaller they are and the more lanes the road has. */
export class Fleet {
  readonly #scene: Scene;
  readonly #road: WaypointPath;
  readonly #markings: Mesh<SweepGeometry, MeshLambertMaterial>;
  #mesh: InstancedMesh | undefined;

  constructor(scene: Scene, road: WaypointPath) {
    this.#markings = new Mesh(new SweepGeometry(road, { width: ROAD_WIDTH }), dashedLines([], 0, 1)).translateY(0.03);
    this.#scene = scene.add(this.#markings);
    this.#road = road;
  }

  /** Replaces the cars in the scene. `lanes` are offsets to the left of the road's middle. */
  rebuild(count: number): { mesh: InstancedMesh; lanes: number[]; laneWidth: number } {
    const carriageway = (ROAD_WIDTH - MEDIAN) / 2;
    const lanesEachWay = Math.ceil(Math.sqrt((count * HEADWAY * carriageway) / (2 * this.#road.length)));
    const laneWidth = carriageway / lanesEachWay;
    const leftLanes = Array.from({ length: lanesEachWay }, (_, lane) => MEDIAN / 2 + (lane + 0.5) * laneWidth);
    const lanes = leftLanes.flatMap((offset) => [offset, -offset]);

    const detailed = count <= MOST_DETAILED;
    const { geometry, material } = detailed ? CAR : BLOCK;
    const mesh = new InstancedMesh(geometry, material, count);
    mesh.castShadow = mesh.receiveShadow = detailed;
    const size = new Matrix4().makeScale(laneWidth, laneWidth, laneWidth);
    // Specks of mixed colours would blur into mud, so without detail each lane keeps to one.
    const laneColors = lanes.map(colorFor);
    for (let i = 0; i < count; i++) {
      const lane = i % lanes.length;
      mesh.setMatrixAt(i, size);
      mesh.setColorAt(i, detailed ? colorFor(lanes[lane]) : laneColors[lane]);
    }
    this.#mesh?.removeFromParent().dispose();
    this.#mesh = mesh;
    this.#scene.add(mesh);
    const lines = detailed ? lanes.slice(2).map((offset) => offset - (Math.sign(offset) * laneWidth) / 2) : [];
    // A whole number of dashes leaves no odd one where the road closes.
    const period = this.#road.length / Math.round(this.#road.length / (2 * laneWidth));
    this.#markings.material.map?.dispose();
    this.#markings.material.dispose();
    this.#markings.material = dashedLines(
      lines.map((offset) => 0.5 - offset / ROAD_WIDTH),
      (0.05 * laneWidth) / ROAD_WIDTH,
      period,
    );
    return { mesh, lanes, laneWidth };
  }
}
