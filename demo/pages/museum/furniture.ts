import type { Mesh, Vector3Tuple } from 'three';
import { Model } from '../common/Model.js';
import { UPSTAIRS } from './building.js';

const WOOD = '#3a2f2c';
const BRASS = '#c9a45c';

function addBench(model: Model, [x, y, z]: Vector3Tuple): void {
  model.box(WOOD, [2.2, 0.12, 0.7], [x, y + 0.38, z]).box(BRASS, [1.8, 0.38, 0.4], [x, y, z]);
}

/** A round table with three stools. */
function addTable(model: Model, [x, y, z]: Vector3Tuple): void {
  model.column('#fbf7ee', [0.6, 0.6, 0.05], [x, y + 0.72, z], 20).column(BRASS, [0.25, 0.05, 0.72], [x, y, z]);
  for (const angle of [0.5, 2.6, 4.7])
    model.column('#8f3f3a', [0.2, 0.24, 0.48], [x + Math.cos(angle), y, z + Math.sin(angle)], 12);
}

/** What a visitor has to walk round, though a camera could fly over it. */
export function createFurniture(): Mesh {
  const model = new Model();
  for (const [x, z] of [
    [-9, -4],
    [9, -4],
    [-8.6, 3],
  ])
    addBench(model, [x, 0, z]);
  for (const [x, z] of [
    [-5, -4],
    [-9, -6.5],
    [-11.5, -3],
  ])
    addTable(model, [x, UPSTAIRS, z]);
  addBench(model, [10, UPSTAIRS, -3.6]);
  // The front desk.
  model.box(WOOD, [0.7, 1, 2.6], [-3.2, 0, 2.6]).box('#fbf7ee', [0.9, 0.06, 2.8], [-3.2, 1, 2.6]);
  return model.toMesh();
}
