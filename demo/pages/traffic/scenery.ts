import { type Mesh, Shape, Vector2, type Vector3 } from 'three';
import { SweepGeometry, type WaypointPath } from 'three-path-follower';
import type { Stage } from '../../shared/Stage.js';
import { addTree, pick, random, scatter } from '../common/landscape.js';
import { Model } from '../common/Model.js';
import { addPillars, footprint } from '../common/trackwork.js';

export const ROAD_WIDTH = 12;
/** The width of the strip between the two directions. */
export const MEDIAN = 0.6;

/** Half of the deck's cross-section, which has a parapet and lies just under the tarmac. */
const HALF_DECK = [
  [6.1, -0.1],
  [6.1, 0.35],
  [6.5, 0.35],
  [6.5, -0.75],
];
const DECK = new Shape([
  ...HALF_DECK.map(([x, y]) => new Vector2(-x, y)),
  ...HALF_DECK.map(([x, y]) => new Vector2(x, y)).reverse(),
]);

const WALLS = ['#c9cfdf', '#aab4cf', '#e3d9cf', '#8f9dbf'];
const STOREY = 2.4;

function addTower(model: Model, { x, z }: Vector3, storeys: number): void {
  const [walls, width, depth] = [pick(WALLS), random(6, 9), random(6, 9)];
  model.box('#46557a', [width - 0.4, storeys * STOREY, depth - 0.4], [x, 0, z]);
  for (let floor = 1; floor <= storeys; floor++) model.box(walls, [width, 1.3, depth], [x, floor * STOREY - 1.2, z]);
}

/** Builds a flyover along `road`, and a town round it, and returns them. */
export function addCity({ scene }: Stage, road: WaypointPath): Mesh {
  const city = new Model().add('#2a3045', new SweepGeometry(road, { width: ROAD_WIDTH + 0.2 }));
  city.add('#9ba4bd', new SweepGeometry(road, { width: MEDIAN / 3, tolerance: 0.01 }), [0, 0.06, 0]);
  city.add('#e9e4dc', new SweepGeometry(road, { shape: DECK }));
  addPillars(city, road, { spacing: 12, radius: 1, depth: 0.5, clearance: ROAD_WIDTH / 2 + 2 });

  const isByRoad = footprint(road, ROAD_WIDTH / 2 + 3);
  for (const spot of scatter(230, 0, 76)) if (!isByRoad(spot)) addTree(city, spot, random(2.5, 4.5));
  for (const spot of scatter(220, 82, 170)) {
    // Towers stand on a street grid, and only behind the road.
    spot.divideScalar(13).round().multiplyScalar(13);
    if (spot.z < 25) addTower(city, spot, Math.round(random(2, 7)));
  }
  const mesh = city.toMesh();
  scene.add(mesh);
  return mesh;
}
