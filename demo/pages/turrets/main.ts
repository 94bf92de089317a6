import { Vector3 } from 'three';
import { PathFollower, TurretController, WaypointPath } from 'three-path-follower';
import { find } from '../../shared/dom.js';
import { addMenu } from '../../shared/menu.js';
import { Stage } from '../../shared/Stage.js';
import { addOrbit } from '../common/orbit.js';
import { Drone } from './Drone.js';
import { Limits } from './Limits.js';
import { addPanel } from './panel.js';
import { Shells } from './Shells.js';
import { addRange, createTank, ROAD } from './scenery.js';

/** Seconds. */
const RELOAD = 0.7;
/** Seconds. Long frames are cut into steps, so that slow devices get as many chances to fire. */
const LONGEST_STEP = 1 / 50;

addMenu('turrets.html');
const stage = new Stage(find('.stage'), { radius: 44 });
const controls = addOrbit(stage, { target: [-2, 7.5, 0], wide: [-4, 13, 52], tall: [-34, 20, 66] });

const road = new WaypointPath(ROAD, { closed: true });
const { hull, base, barrel, muzzle } = createTank();
const drive = new PathFollower(hull, road, { speed: 3.5 });
const drones = Array.from({ length: 8 }, (_, index) => new Drone(index));

const gravity = new Vector3(0, -9.81, 0);
const turret = new TurretController({
  yaw: { object: base, speed: 2.2, acceleration: 8, min: -2.2, max: 2.2 },
  pitch: { object: barrel, speed: 1.2, min: 0, max: 1 },
  muzzle,
  projectileSpeed: 30,
  gravity,
});

const shells = new Shells(drones, gravity);
const limits = new Limits(turret, hull);
addRange(stage, road);
stage.scene.add(hull, shells.sparks.mesh, ...drones.map((drone) => drone.body));
addPanel(turret, gravity, limits);

let chosen = 0;
let reloading = 0;

function step(delta: number): void {
  drive.update(delta);
  for (const drone of drones) drone.update(delta);
  shells.update(delta);

  // The turret aims last, once its mount and its target have moved.
  turret.target = drones[chosen].body;
  turret.update(delta);
  reloading -= delta;
  const canHit = drones[chosen].flying && turret.reachable;
  const fires = canHit && turret.onTarget && reloading <= 0;
  if (fires) {
    shells.fire(turret.getBore(), turret.projectileSpeed);
    reloading = RELOAD;
  }
  if (fires || !canHit) chosen = (chosen + 1) % drones.length;
}

stage.run((delta) => {
  const steps = Math.ceil(delta / LONGEST_STEP);
  for (let i = 0; i < steps; i++) step(delta / steps);
  controls.update();
  find('#hits').textContent = `${shells.hits}`;
  find('#misses').textContent = `${shells.misses}`;
});

// For the browser's console, and for tests.
Object.assign(window, { demo: { turret, hull, limits, shells, step } });
