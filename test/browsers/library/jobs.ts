import { BoxGeometry, Mesh, Object3D, PerspectiveCamera, Vector3 } from 'three';
import { parsePath } from '../../../src/formats/index.js';
import { PathFollower, TurretController, WaypointPath } from '../../../src/index.js';
import * as mini from '../../../src/mini/index.js';
import { Obstacles } from '../../../src/obstacles/index.js';
import { Floors } from '../../../src/walk/index.js';

// Each export does a job with the library and returns numbers, which should be the same in every engine.

const VIEWS = [
  { position: [0, 2, 10], lookAt: [0, 1, 0], fov: 50 },
  { position: [8, 3, 0], lookAt: [0, 1, 0], hold: 1 },
  { position: [0, 6, -9], lookAt: [0, 0, -20], fov: 35 },
];

function fly(Follower, path) {
  const camera = new PerspectiveCamera();
  const follower = new Follower(camera, path, { speed: 3 });
  return Array.from({ length: 24 }, () => {
    follower.update(0.5);
    return [...camera.position, ...camera.quaternion, camera.fov];
  }).flat();
}

export const flyCamera = () => fly(PathFollower, new WaypointPath(VIEWS));

export const flyMiniCamera = () => fly(mini.PathFollower, new mini.WaypointPath(VIEWS));

export const flySavedPath = () =>
  fly(PathFollower, WaypointPath.fromJSON(JSON.parse(JSON.stringify(new WaypointPath(VIEWS)))));

export function aimTurret() {
  const [base, barrel, target] = [new Object3D(), new Object3D(), new Object3D()];
  base.add(barrel);
  const turret = new TurretController({
    yaw: { object: base },
    pitch: { object: barrel },
    target,
    projectileSpeed: 70,
  });
  for (let frame = 0; frame < 180; frame++) {
    target.position.set(frame / 10, 5, 20);
    turret.update(1 / 60);
  }
  return [...barrel.getWorldDirection(new Vector3())];
}

/** Engines differ most in the dates that they can read. */
export function readFiles() {
  const fix = (lat, time) => `<trkpt lat="${lat}" lon="8"><ele>400</ele><time>${time}</time></trkpt>`;
  const files = [
    `<gpx><trk>${fix(47, '2024-03-01T10:00:00Z')}${fix(47.001, '2024-03-01T11:00:30.5+01:00')}</trk></gpx>`,
    'time,x,y,z\n2024-03-01 10:00:00,1,2,3\n2024-03-01 10:00:07,4,5,6',
    '[[1, 2, 3], [4, 5, 6]]',
  ];
  return files.flatMap((text) => parsePath(text).waypoints.flatMap(({ position, time }) => [...position, time ?? 0]));
}

export function measureClearance() {
  const path = new WaypointPath(VIEWS);
  return [new Obstacles(new Mesh(new BoxGeometry(2, 2, 2))).getClearance(path).gap];
}

export async function standOnFloor() {
  const floors = await Floors.from(new Mesh(new BoxGeometry(9, 1, 9)));
  return [...floors.getNearest([1, 0.5, 1])];
}
