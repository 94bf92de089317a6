import {
  CylinderGeometry,
  DodecahedronGeometry,
  IcosahedronGeometry,
  type Mesh,
  Object3D,
  type Vector3Tuple,
} from 'three';
import type { WaypointPath } from 'three-path-follower';
import type { Stage } from '../../shared/Stage.js';
import { addMountains, addTree, paintGround, pick, random, scatter } from '../common/landscape.js';
import { Model } from '../common/Model.js';
import { footprint, sweep } from '../common/trackwork.js';

export const ROAD: Vector3Tuple[] = [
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
export function createTank(): Record<'hull' | 'base' | 'barrel' | 'muzzle', Object3D> {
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

export function createDroneBody(): Mesh {
  const drone = new Model().add('#ff5a4a', new IcosahedronGeometry(0.95, 1));
  drone.box(DARK, [2.6, 0.15, 0.2], [0, 0.2, 0]).box(DARK, [0.2, 0.15, 2.6], [0, 0.2, 0]);
  for (const side of [-1.3, 1.3]) {
    drone.column('#f4f1ea', [0.55, 0.55, 0.1], [side, 0.35, 0], 10);
    drone.column('#f4f1ea', [0.55, 0.55, 0.1], [0, 0.35, side], 10);
  }
  return drone.toMesh();
}

/** A dirt track along `road`, among rocks and trees. */
export function addRange(stage: Stage, road: WaypointPath): void {
  const range = new Model().add('#bfa274', sweep(road, { x: 0, y: 0, width: 6, height: 0.06 }));
  const isOnRoad = footprint(road, 5);
  for (const spot of scatter(110, 0, 75)) {
    const rock = new DodecahedronGeometry(random(0.3, 1.3)).scale(1.3, 0.8, 1).rotateY(random(0, 3));
    if (!isOnRoad(spot)) range.add(pick(['#8e8a8c', '#a59a8c']), rock, spot.toArray());
  }
  for (const spot of scatter(160, 70, 150)) if (spot.z < 10) addTree(range, spot, random(4, 8));
  addMountains(range, 320);
  paintGround(stage, '#e2c692');
  stage.scene.add(range.toMesh());
}
