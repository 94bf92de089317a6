import { ExtrudeGeometry, Group, Mesh, MeshBasicMaterial, PlaneGeometry, Shape, type Vector3Tuple } from 'three';
import type { WaypointPath } from 'three-path-follower';
import type { Stage } from '../../shared/Stage.js';
import { pick } from '../common/landscape.js';
import { Model } from '../common/Model.js';

/** Metres. Six square rooms stand in two rows. */
const ROOM = 10;
const HEIGHT = 4.6;
const DOOR_HEIGHT = 3.1;
const PLASTER = '#f3ede2';
const PAINTS = ['#2f6169', '#e6dcc8', '#8f3f3a', '#33456e', '#d9cdb4', '#5d7a5c'];
const BOARDS = ['#b98a5a', '#b08050', '#c29464', '#aa7b4e'];

/** From one x and z to another, along an axis. */
type Run = [number, number, number, number];

// biome-ignore format: one line of the building to a row
/** The stretches of wall between the doors. */
export const WALLS: Run[] = [
  [-15, -10, 15, -10], [-15, 10, 15, 10], [-15, -10, -15, 10], [15, -10, 15, 10],
  [-15, 0, -13.4, 0], [-11, 0, -1.6, 0], [1.6, 0, 11, 0], [13.4, 0, 15, 0],
  [-5, -10, -5, -4], [-5, -1.6, -5, 5], [-5, 7.4, -5, 10],
  [5, -10, 5, -8.4], [5, -6, 5, 5], [5, 7.4, 5, 10],
];

// biome-ignore format: as above
const DOORS: Run[] = [
  [-13.4, 0, -11, 0], [-1.6, 0, 1.6, 0], [11, 0, 13.4, 0],
  [-5, -4, -5, -1.6], [-5, 5, -5, 7.4],
  [5, -8.4, 5, -6], [5, 5, 5, 7.4],
];

/** Adds a slab along a run, between two heights. */
function addSlab(model: Model, color: string, [x, z, toX, toZ]: Run, [foot, top, thickness]: Vector3Tuple): void {
  model.box(color, [toX - x + thickness, top - foot, toZ - z + thickness], [(x + toX) / 2, foot, (z + toZ) / 2]);
}

/** Paints the walls of the room whose middle is at `x`, `z`, with a thin coat on its own side of each. */
function paintRoom(model: Model, color: string, x: number, z: number): void {
  const reach = ROOM / 2 - 0.12;
  for (const [fromX, fromZ, toX, toZ] of WALLS) {
    if (fromX > x + ROOM / 2 || toX < x - ROOM / 2 || fromZ > z + ROOM / 2 || toZ < z - ROOM / 2) continue;
    const within = (value: number, middle: number): number => Math.min(Math.max(value, middle - reach), middle + reach);
    const coat: Run = [within(fromX, x), within(fromZ, z), within(toX, x), within(toZ, z)];
    addSlab(model, color, coat, [0.2, 3.8, 0.1]);
  }
}

/** Adds the rooms under their glass roof, lit for indoors, and returns them. */
export function addBuilding(stage: Stage): Group {
  const shell = new Model();
  for (const run of WALLS) {
    addSlab(shell, PLASTER, run, [0, HEIGHT, 0.3]);
    addSlab(shell, '#4a3a30', run, [0, 0.2, 0.4]);
  }
  for (const run of DOORS) addSlab(shell, PLASTER, run, [DOOR_HEIGHT, HEIGHT, 0.29]);
  for (const run of [...WALLS, ...DOORS]) addSlab(shell, '#fffaf0', run, [3.8, 3.95, 0.46]);
  for (const [index, paint] of PAINTS.entries()) paintRoom(shell, paint, ROOM * ((index % 3) - 1), index < 3 ? -5 : 5);
  for (let x = -15; x <= 15; x += 2.5) shell.box(PLASTER, [0.14, 0.25, 20], [x, HEIGHT, 0]);
  for (const [x, z] of [
    [-9, -4],
    [9, -4],
    [-8.6, 3],
  ]) {
    shell.box('#3a2f2c', [2.2, 0.12, 0.7], [x, 0.38, z]).box('#c9a45c', [1.8, 0.38, 0.4], [x, 0, z]);
  }
  for (let row = 0; row < 40; row++) {
    for (let x = -15 + (row % 3); x < 18; x += 3) shell.box(pick(BOARDS), [3, 0.02, 0.5], [x - 1.5, 0, row / 2 - 9.75]);
  }

  // Without the glass, the shortest way to the next room would be over the wall.
  const glazing = new MeshBasicMaterial({ color: '#dcecff', transparent: true, opacity: 0.45 });
  const glass = new Mesh(new PlaneGeometry(30, 20).rotateX(Math.PI / 2).translate(0, HEIGHT + 0.2, 0), glazing);
  const building = new Group().add(shell.toMesh(), glass);
  stage.scene.add(building);
  stage.ground.visible = false;
  stage.skylight.color.set('#ffffff');
  stage.skylight.groundColor.set('#ddd3c8');
  stage.skylight.intensity = 2.7;
  stage.sun.intensity = 1.1;
  stage.sun.position.set(-18, 52, 24);
  stage.sun.shadow.radius = 3;
  return building;
}

/** Lays a brass line in the floor, under `path`. */
export function addInlay({ scene }: Stage, path: WaypointPath): void {
  const section = new Shape().moveTo(-0.025, 0).lineTo(0.025, 0).lineTo(0, 0.01);
  const line = new ExtrudeGeometry(section, { extrudePath: path, steps: 1200 })
    .scale(1, 0.001, 1)
    .translate(0, 0.03, 0);
  scene.add(new Mesh(line, new MeshBasicMaterial({ color: '#ffdf91' })));
}
