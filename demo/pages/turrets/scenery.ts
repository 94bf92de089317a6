import {
  BoxGeometry,
  CylinderGeometry,
  DodecahedronGeometry,
  IcosahedronGeometry,
  Mesh,
  Object3D,
  type Vector3,
  type Vector3Tuple,
} from 'three';
import { type PathNetwork, SweepGeometry, type WaypointPath } from 'three-path-follower';
import type { Stage } from '../../shared/Stage.js';
import { addMountains, addTree, paintGround, pick, random, scatter } from '../common/landscape.js';
import { Model } from '../common/Model.js';
import { dashedLines, footprint } from '../common/trackwork.js';
import type { GunParts } from './recipe.js';

export const TRACK: Vector3Tuple[] = [
  [-10, 0, 15],
  [3, 0, 17],
  [15, 0, 11],
  [14, 0, -3],
  [1, 0, -3],
  [-12, 0, -7],
  [-19, 0, 4],
];

const ARMOUR = '#5c8a68';
const DARK = '#2b3140';

/** A cylinder that lies along +Z from its origin. */
const pipe = (radius: number, length: number): CylinderGeometry =>
  new CylinderGeometry(radius, radius, length, 10).translate(0, length / 2, 0).rotateX(Math.PI / 2);

/** Each part is a child of the one before, and faces +Z. */
export function createTank(): GunParts {
  const body = new Model().box(ARMOUR, [3, 1.1, 5.6], [0, 0.5, 0]);
  for (const x of [-1.8, 1.8]) {
    body.box(DARK, [0.9, 1.2, 4.8], [x, 0, 0]).box(ARMOUR, [1.1, 0.2, 5.6], [x, 1.25, 0]);
    for (const z of [-2.4, 2.4]) body.add(DARK, pipe(0.6, 0.9).rotateY(Math.PI / 2), [x - 0.45, 0.6, z]);
    for (let z = -2.4; z < 2.5; z += 1.2) body.add('#8d96a8', pipe(0.4, 1).rotateY(Math.PI / 2), [x - 0.5, 0.6, z]);
  }
  const hull = body.toMesh();
  const base = new Model()
    .column('#74a67d', [1.7, 1.25, 1.2], [0, 1.6, 0])
    .column(DARK, [0.5, 0.45, 0.25], [0.3, 2.8, -0.4])
    .toMesh();
  const barrel = new Model()
    .add('#74a67d', pipe(0.45, 1.3))
    .add(DARK, pipe(0.2, 3.8))
    .add('#ffb454', pipe(0.3, 0.5), [0, 0, 3.4])
    .toMesh();
  const muzzle = new Object3D();
  barrel.position.set(0, 2.25, 0.8);
  muzzle.position.z = 3.9;
  hull.add(base.add(barrel.add(muzzle)));
  return { hull, base, barrel, muzzle };
}

/** A mortar on a tower in the fork of the road. */
export function createMortar(): GunParts {
  const tower = new Model().column('#a39a92', [4.4, 3.8, 3], [0, 0, 0], 12);
  for (let i = 0; i < 12; i++) {
    tower.add('#bdb4aa', new BoxGeometry(1.1, 0.7, 0.6).translate(0, 3.3, 3.4).rotateY((i * Math.PI) / 6));
  }
  const hull = tower.toMesh();
  const carriage = new Model().column(DARK, [2.2, 2, 0.5], [0, 3, 0], 12);
  for (const x of [-1.15, 1.15]) carriage.box('#c2703d', [0.4, 1.6, 1.6], [x, 3.4, 0]);
  const base = carriage.toMesh();
  const barrel = new Model()
    .add('#46506a', pipe(0.85, 4), [0, 0, -0.8])
    .add('#ffb454', pipe(1, 0.5), [0, 0, 2.8])
    .toMesh();
  const muzzle = new Object3D();
  hull.position.set(0, 0, -22);
  hull.rotation.y = Math.PI;
  barrel.position.y = 4.4;
  muzzle.position.z = 3.3;
  hull.add(base.add(barrel.add(muzzle)));
  return { hull, base, barrel, muzzle };
}

/** Its origin is at its middle, one unit above the road, as that is what a gun aims at. */
export function createTruckBody(): Mesh {
  const truck = new Model()
    .box('#d8453a', [2, 1.5, 1.4], [0, -0.5, 1.4])
    .box('#bfe3f5', [1.7, 0.6, 0.1], [0, 0.25, 2.1])
    .box('#f4f1ea', [2.2, 2, 2.8], [0, -0.4, -0.75]);
  for (const z of [-1.3, 1.3]) truck.add(DARK, pipe(0.5, 2.4).rotateY(Math.PI / 2), [-1.2, -0.5, z]);
  return truck.toMesh();
}

export function createDroneBody(): Mesh {
  const drone = new Model().add('#ff5a4a', new IcosahedronGeometry(0.95, 1));
  drone.box(DARK, [2.6, 0.15, 0.2], [0, 0.2, 0]).box(DARK, [0.2, 0.15, 2.6], [0, 0.2, 0]);
  for (const side of [-1.3, 1.3]) {
    drone.column('#f4f1ea', [0.55, 0.55, 0.1], [side, 0.35, 0], 10);
    drone.column('#f4f1ea', [0.55, 0.55, 0.1], [0, 0.35, side], 10);
  }
  return drone.toMesh();
}

/** A barn that trucks drive into or out of. */
function addBarn(model: Model, { x, z }: Vector3, color: string): void {
  model.box('#efe6d6', [8, 4.5, 8], [x, 0, z]).box(DARK, [4.6, 3.6, 8.1], [x, 0, z]);
  model.add(color, new CylinderGeometry(0, 6.8, 3.2, 4).rotateY(Math.PI / 4), [x, 6.1, z]);
}

/** The tank's dirt `track` and the trucks' `roads`, among rocks and trees. */
export function addRange(stage: Stage, track: WaypointPath, roads: PathNetwork): void {
  const range = new Model().add('#dcc493', new SweepGeometry(track, { width: 6 }), [0, 0.03, 0]);
  const paint = dashedLines([0.5], 0.04, 3);
  for (const road of roads.paths) {
    const tarmac = new SweepGeometry(road, { width: 4.6 });
    range.add('#5d6172', tarmac, [0, 0.05, 0]);
    stage.scene.add(new Mesh(tarmac, paint).translateY(0.08));
    for (const { name, position } of road.waypoints) {
      if (name && name !== 'fork') addBarn(range, position, name === 'depot' ? '#d8453a' : '#3f7fb5');
    }
  }
  const verges = [track, ...roads.paths].map((path) => footprint(path, 7));
  const isFree = (spot: Vector3): boolean => !verges.some((isOnVerge) => isOnVerge(spot));
  for (const spot of scatter(120, 0, 80).filter(isFree)) {
    const rock = new DodecahedronGeometry(random(0.3, 1.3)).scale(1.3, 0.8, 1).rotateY(random(0, 3));
    range.add(pick(['#8e8a8c', '#a59a8c']), rock, spot.toArray());
  }
  for (const spot of scatter(520, 52, 170).filter(isFree)) if (spot.z < 15) addTree(range, spot, random(4, 9));
  addMountains(range, 320);
  paintGround(stage, '#a9bd78');
  stage.scene.add(range.toMesh());
}
