import { BoxGeometry, CatmullRomCurve3, Group, Mesh, MeshBasicMaterial, TubeGeometry, type Vector3Tuple } from 'three';
import type { WaypointPath } from 'three-path-follower';
import type { Floors } from 'three-path-follower/walk';
import type { Stage } from '../../shared/Stage.js';
import { pick } from '../common/landscape.js';
import { Model } from '../common/Model.js';

/** Metres. Six square rooms stand in two rows, and a gallery lies over the north row. */
const ROOM = 10;
const HEIGHT = 4.6;
export const UPSTAIRS = 4.8;
const EAVES = 9;
const STEPS = 27;
const TREAD = 0.28;
const DOOR_HEIGHT = 3.1;
const PLASTER = '#f3ede2';
const BRASS = '#c9a45c';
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

/** Lays boards from the north wall southward, in so many rows. */
function addBoards(model: Model, height: number, rows: number): void {
  for (let row = 0; row < rows; row++) {
    for (let x = -18 + (row % 3); x < 15; x += 3) {
      const [from, to] = [Math.max(x, -15), Math.min(x + 3, 15)];
      if (to > from) model.box(pick(BOARDS), [to - from, 0.02, 0.5], [(from + to) / 2, height - 0.02, row / 2 - 9.75]);
    }
  }
}

/** Adds the gallery, with its balustrade, and the staircase that climbs to it along the east wall. */
function addUpperStorey(model: Model): void {
  model.box(PLASTER, [30, UPSTAIRS - HEIGHT - 0.02, ROOM], [0, HEIGHT, -5]);
  addBoards(model, UPSTAIRS, 20);
  for (const run of WALLS.slice(0, 4)) addSlab(model, PLASTER, run, [HEIGHT, EAVES, 0.3]);
  addSlab(model, PAINTS[0], [-14.8, -9.88, 14.8, -9.88], [UPSTAIRS, EAVES - 0.8, 0.1]);
  for (let x = -15; x <= 15; x += 2.5) model.box(PLASTER, [0.14, 0.25, 20], [x, EAVES, 0]);
  addSlab(model, BRASS, [-15, 0, 13.3, 0], [UPSTAIRS + 1, UPSTAIRS + 1.06, 0.08]);
  for (let x = 13.3; x > -15; x -= 0.3) model.box(BRASS, [0.03, 1, 0.03], [x, UPSTAIRS, 0]);
  for (let step = 0; step < STEPS; step++) {
    const [top, z] = [UPSTAIRS * (1 - step / STEPS), (step + 0.5) * TREAD];
    model
      .box(PLASTER, [1.45, top - 0.04, TREAD], [14.125, 0, z])
      .box(BOARDS[0], [1.47, 0.04, TREAD], [14.125, top - 0.04, z]);
    model.box(BRASS, [0.03, 1, 0.03], [13.42, top, z]);
  }
  const [run, rise] = [STEPS * TREAD, UPSTAIRS];
  const rail = new BoxGeometry(0.08, 0.06, Math.hypot(run, rise)).rotateX(Math.atan2(rise, run));
  model.add(BRASS, rail, [13.42, 1.1 + rise / 2, run / 2]);
}

/** Adds the rooms, lit for indoors, and returns them. */
export function addBuilding(stage: Stage): Group {
  const shell = new Model();
  for (const run of WALLS) {
    addSlab(shell, PLASTER, run, [0, HEIGHT, 0.3]);
    addSlab(shell, '#4a3a30', run, [0, 0.2, 0.4]);
  }
  for (const run of DOORS) addSlab(shell, PLASTER, run, [DOOR_HEIGHT, HEIGHT, 0.29]);
  for (const run of [...WALLS, ...DOORS]) addSlab(shell, '#fffaf0', run, [3.8, 3.95, 0.46]);
  for (const [index, paint] of PAINTS.entries()) paintRoom(shell, paint, ROOM * ((index % 3) - 1), index < 3 ? -5 : 5);
  addBoards(shell, 0, 40);
  addUpperStorey(shell);

  const building = new Group().add(shell.toMesh());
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
export function addInlay({ scene }: Stage, path: WaypointPath, floors: Floors): void {
  const points = path.getSpacedPoints(2000);
  for (const point of points) point.y -= floors.cast(point, point.clone().setY(-1), 0.05) + 0.05;
  const line = new TubeGeometry(new CatmullRomCurve3(points), points.length, 0.02, 4);
  scene.add(new Mesh(line, new MeshBasicMaterial({ color: '#ffdf91' })));
}
