import { BoxGeometry, IcosahedronGeometry, type Mesh, Shape } from 'three';
import { SweepGeometry, type WaypointPath } from 'three-path-follower';
import type { Stage } from '../../shared/Stage.js';
import { addMountains, addTree, paintGround, pick, random, scatter } from '../common/landscape.js';
import { Model } from '../common/Model.js';
import { addPillars, every, footprint } from '../common/trackwork.js';
import { CAR_LENGTH } from './recipe.js';

const SHIRTS = ['#6fd3f7', '#f4f1ea', '#ff8f87', '#9be08f'];
const SKINS = ['#f2c9a0', '#c68b5e', '#80543a'];

/** A car with two riders. Its origin is between the rails, and it faces +Z. */
export function createCar(index: number): Mesh {
  const car = new Model()
    .box('#232a3d', [1.5, 0.25, CAR_LENGTH], [0, 0.1, 0])
    .box('#ffc233', [2, 0.7, 2.4], [0, 0.35, 0])
    .box('#4fb3e8', [1.8, 0.45, 0.2], [0, 1.05, -0.9]);
  if (index === 0) car.add('#ffc233', new IcosahedronGeometry(1, 1).scale(1, 0.45, 1.1), [0, 0.7, 1.1]);
  for (const x of [-0.48, 0.48]) {
    car.box(pick(SHIRTS), [0.66, 0.5, 0.45], [x, 1.05, -0.5]);
    car.add(pick(SKINS), new IcosahedronGeometry(0.26, 1), [x, 1.8, -0.5]);
  }
  return car.toMesh();
}

/** The rails, ties and pillars along `path`. */
export function createRails(path: WaypointPath): Mesh {
  const model = new Model();
  const pipe = (x: number, y: number, radius: number): SweepGeometry =>
    new SweepGeometry(path, { shape: new Shape().absarc(x, y, radius, 0, 2 * Math.PI), tolerance: 0.02 });
  model
    .add('#ff6a55', pipe(-0.8, 0, 0.13))
    .add('#ff6a55', pipe(0.8, 0, 0.13))
    .add('#e0453c', pipe(0, -0.55, 0.3));
  for (const distance of every(1.3, path)) {
    const tie = new BoxGeometry(1.8, 0.18, 0.22).translate(0, -0.2, 0);
    tie.applyQuaternion(path.getFrameAtDistance(distance));
    model.add('#f4f1ea', tie, path.getPointAtDistance(distance).toArray());
  }
  addPillars(model, path, { spacing: 6.5, radius: 0.26, depth: 0.6, clearance: 2.8 });
  return model.toMesh();
}

function addStation(model: Model): void {
  for (const z of [-22.8, -17.2]) {
    model.box('#d9cdb8', [14, 2, 3], [-30, 0, z]);
    for (const x of [-36, -30, -24]) model.column('#f4f1ea', [0.15, 0.15, 4.2], [x, 2, z]);
  }
  for (let i = 0; i < 7; i++) model.box(i % 2 ? '#f4f1ea' : '#3d8fd1', [2, 0.3, 9], [-36 + 2 * i, 6.2, -20]);
}

/** Builds a park round `path`. */
export function addPark(stage: Stage, path: WaypointPath): void {
  const park = new Model();
  addStation(park);
  park.column('#d9cdb8', [12, 12, 0.05], [14, 0, -1], 24).column('#58a9d6', [11, 11, 0.1], [14, 0, -1], 24);
  const isNearTrack = footprint(path, 8);
  for (const spot of scatter(240, 28, 130)) {
    const hidesLoop = spot.z > 18 && spot.z < 75 && spot.x > -70;
    if (!isNearTrack(spot) && !hidesLoop) addTree(park, spot, random(4, 9));
  }
  addMountains(park, 420);
  paintGround(stage, '#84b873');
  stage.scene.add(park.toMesh());
}
