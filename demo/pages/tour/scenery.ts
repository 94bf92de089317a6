import { BoxGeometry, CylinderGeometry, DodecahedronGeometry, type Mesh, Vector3, type Vector3Tuple } from 'three';
import type { Stage } from '../../shared/Stage.js';
import { addMountains, addTree, paintGround, pick, random, scatter } from '../common/landscape.js';
import { Model } from '../common/Model.js';

const WHITE = '#f4f1ea';
const RED = '#e0453c';
const WOOD = '#8a6248';
const SLATE = '#39425d';

/** The island is a stack of round terraces, lowest first. Each is given by the middle of its top, and its radius. */
const TERRACES: [Vector3Tuple, number][] = [
  [[-4, 1.6, 0], 31],
  [[24, 4, 2], 11],
  [[-10, 4.2, -4], 19],
  [[2, 6, -14], 11],
];
const MILL: Vector3Tuple = [-20, 4.2, -2];
const STONES = TERRACES[3][0];
const LIGHTHOUSE: Vector3Tuple = [27, 4, 2];

function addLand(model: Model): void {
  for (const [[x, y, z], radius] of TERRACES) {
    model.column('#5fb7c9', [radius + 8, radius + 8, y / 100], [x, 0, z], 22);
    model.column('#e6d3a3', [radius + 4.5, radius + 2, 0.4 + y / 100], [x, 0, z], 18);
    model.column('#9a8b80', [radius + 1.6, radius, y - 0.3], [x, 0, z], 14);
    model.column('#74ad68', [radius + 0.2, radius, 0.3], [x, y - 0.3, z], 14);
  }
  const sights = [MILL, STONES, LIGHTHOUSE].map((sight) => new Vector3(...sight));
  for (const spot of scatter(170, 0, 36)) {
    const beneath = TERRACES.filter(([[x, , z], radius]) => Math.hypot(spot.x - x, spot.z - z) < radius - 1);
    spot.y = Math.max(0, ...beneath.map(([[, y]]) => y));
    const isClear = spot.z < 14 && sights.every((sight) => sight.distanceTo(spot) > 10);
    if (spot.y > 0 && isClear) addTree(model, spot, random(3, 6));
  }
  for (const spot of scatter(26, 40, 47)) {
    if (spot.z < 20) model.add('#8e8a8c', new DodecahedronGeometry(random(0.6, 2)), spot.toArray());
  }
}

function addHouse(model: Model, x: number, z: number): void {
  const height = random(2.6, 4.2);
  const roof = new CylinderGeometry(2.3, 2.3, 4, 3).rotateX(-Math.PI / 2).scale(1, 0.55, 1);
  model.box(pick([WHITE, '#ffc978', '#8fc4e8', '#f2a08f']), [3.4, height, 3.6], [x, 1.6, z]);
  model.add(pick([RED, SLATE]), roof, [x, 2.2 + height, z]);
  model.box(WOOD, [0.8, 1.5, 0.1], [x - 0.7, 1.6, z + 1.8]);
  model.box(SLATE, [0.8, 0.8, 3.7], [x + 0.7, height, z]).box(SLATE, [3.5, 0.8, 0.8], [x, height, z]);
}

function addHarbour(model: Model): void {
  for (let x = -19; x < 12; x += 4.8) addHouse(model, x, 24.5 - (x + 4) ** 2 / 55 + random(-1, 0.5));
  model.box(WOOD, [2.6, 0.25, 15], [-4, 1.3, 36]);
  for (let z = 32; z < 44; z += 3.6) for (const x of [-5.3, -2.7]) model.column(WOOD, [0.2, 0.2, 2.1], [x, 0, z]);
  for (const [x, z] of [
    [-9, 40],
    [1, 41],
    [9, 44],
  ]) {
    model.add(pick([RED, SLATE]), new CylinderGeometry(1, 0.6, 0.9, 6).scale(1.1, 1, 2.6), [x, 0.35, z]);
    model.column(WOOD, [0.08, 0.06, 5], [x, 0.8, z + 0.9]);
    model.add(WHITE, new CylinderGeometry(0, 1.5, 4, 4).scale(0.06, 1, 1), [x, 3.5, z]);
  }
}

function createMill(): { mill: Mesh; sails: Mesh } {
  const cross = new Model();
  for (let turn = 0; turn < 4; turn++) {
    const angle = (turn * Math.PI) / 2;
    cross.add(WOOD, new BoxGeometry(0.25, 6.5, 0.25).translate(0, 3.2, 0).rotateZ(angle));
    cross.add(WHITE, new BoxGeometry(1.5, 4.8, 0.08).translate(0.85, 4, 0).rotateZ(angle));
  }
  const sails = cross.toMesh();
  const mill = new Model()
    .column('#d9b28c', [3, 1.9, 8], [0, 0, 0])
    .column(SLATE, [2.4, 0, 3], [0, 8, 0])
    .box(SLATE, [0.5, 0.5, 3], [0, 8.2, 1.6])
    .box(WOOD, [1.1, 2, 1], [0, 0, 2.5])
    .toMesh();
  sails.position.set(0, 8.45, 3.1);
  mill.position.set(...MILL);
  return { mill: mill.add(sails).rotateY(-0.5), sails };
}

function addStones(model: Model): void {
  for (let i = 0; i < 12; i++) {
    const angle = (i * Math.PI) / 6;
    model.add('#c4c0bd', new BoxGeometry(1.2, 3, 0.8).translate(0, 1.5, 5.5).rotateY(angle), STONES);
    const lintel = new BoxGeometry(4.2, 0.7, 0.9).translate(0, 3.3, 5.3).rotateY(angle + Math.PI / 12);
    if (i % 3 === 0) model.add('#aaa6a6', lintel, STONES);
  }
  model.column('#aaa6a6', [1.5, 1.4, 0.7], STONES, 6);
}

function addLighthouse(model: Model): void {
  const [x, y, z] = LIGHTHOUSE;
  for (let band = 0; band < 5; band++) {
    model.column(band % 2 ? RED : WHITE, [2.8 - band / 5, 2.6 - band / 5, 2.8], [x, y + 2.8 * band, z], 12);
  }
  model.column(SLATE, [2, 2.7, 0.6], [x, y + 14, z], 12);
  model.column('#ffe27a', [1.3, 1.3, 2], [x, y + 14.6, z]);
  model.column(RED, [2, 0, 1.8], [x, y + 16.6, z]);
}

/** Builds the island. Returns all that is solid on it, and the windmill's sails. */
export function addIsland(stage: Stage): { solids: Mesh[]; sails: Mesh } {
  const island = new Model();
  for (const add of [addLand, addHarbour, addStones, addLighthouse]) add(island);
  addMountains(island, 420);
  const { mill, sails } = createMill();
  paintGround(stage, '#3f8fb8');
  const solids = [island.toMesh(), mill];
  stage.scene.add(...solids);
  return { solids, sails };
}
