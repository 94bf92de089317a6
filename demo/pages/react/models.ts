import { IcosahedronGeometry, type Mesh, SphereGeometry, Vector3 } from 'three';
import { addMountains, addTree, pick, random, scatter } from '../common/landscape.js';
import { Model } from '../common/Model.js';

/** The height of the grass, and of the lighthouse's lamp. */
const GRASS = 2.2;
export const LAMP_HEIGHT = 12;

function addLighthouse(model: Model): void {
  const radiusAt = (band: number): number => 1.6 - 0.12 * band;
  for (let band = 0; band < 5; band++)
    model.column(
      band % 2 ? '#d8483f' : '#f6efe2',
      [radiusAt(band), radiusAt(band + 1), 1.76],
      [0, GRASS + 1.76 * band, 0],
      12,
    );
  model.column('#2d3142', [1.1, 1.6, 0.3], [0, LAMP_HEIGHT - 1, 0], 12);
  for (let post = 0; post < 6; post++)
    model.column('#2d3142', [0.05, 0.05, 1.5], [Math.cos(1.047 * post), LAMP_HEIGHT - 0.7, Math.sin(1.047 * post)], 4);
  model.column('#d8483f', [1.4, 0, 1.2], [0, LAMP_HEIGHT + 0.8, 0], 12);
}

function addCottage(model: Model, x: number, z: number, roof: string): void {
  model.box('#f6efe2', [2.4, 1.6, 2.4], [x, GRASS, z]);
  model.add(roof, new SphereGeometry(2, 4, 1, 0, 2 * Math.PI, 0, Math.PI / 2).rotateY(Math.PI / 4).scale(1, 0.65, 1), [
    x,
    GRASS + 1.6,
    z,
  ]);
  for (const side of [-0.55, 0.55]) model.box('#ffc65c', [0.5, 0.6, 0.1], [x + side, GRASS + 0.6, z + 1.2]);
}

export function createIsland(): Mesh {
  const model = new Model();
  model.column('#7fb6c4', [15, 14.5, 0.06], [0, 0, 0], 22);
  model.column('#e3c896', [13.2, 11, 0.6], [0, 0, 0], 17);
  model.column('#7b7486', [10.8, 9.8, GRASS - 0.25], [0, 0, 0], 11);
  model.column('#6fa862', [10, 9.7, 0.25], [0, GRASS - 0.25, 0], 11);
  for (const { x, z } of scatter(34, 10, 14)) {
    if (z < 8 || Math.abs(x - 5) > 2.5)
      model.add(pick(['#7b7486', '#8f8898']), new IcosahedronGeometry(random(0.4, 1.3)), [x, 0.3, z]);
  }
  for (const { x, z } of scatter(46, 3.5, 8.8))
    if (z < 0 || x < -5.5) addTree(model, new Vector3(x, GRASS, z), random(2, 3.8));
  addLighthouse(model);
  addCottage(model, 4.8, 2.8, '#b5483a');
  addCottage(model, -2.6, 5, '#3f6a9c');
  model.box('#8a6446', [1.6, 0.15, 9], [5, 0.8, 13.5]);
  for (let z = 12; z < 18; z += 1.9)
    for (const x of [4.2, 5.8]) model.column('#6b4a3a', [0.12, 0.12, 1.4], [x, 0, z], 5);
  addMountains(model, 420);
  return model.toMesh();
}

/** Its nose is +Z. */
export function createAirship(): Mesh {
  const model = new Model();
  for (let gore = 0; gore < 12; gore++) {
    const geometry = new SphereGeometry(1.15, 1, 12, (gore * Math.PI) / 6, Math.PI / 6)
      .rotateX(Math.PI / 2)
      .scale(1, 1, 2.6);
    model.add(gore % 2 ? '#ffb454' : '#fff4e0', geometry);
  }
  model.box('#d8483f', [2.6, 0.08, 0.9], [0, -0.04, -2.5]).box('#d8483f', [0.08, 2.6, 0.9], [0, -1.3, -2.5]);
  model.box('#6b4a3a', [0.6, 0.55, 1.7], [0, -1.6, 0.2]).box('#ffe9a8', [0.64, 0.18, 1.3], [0, -1.4, 0.2]);
  return model.toMesh();
}
