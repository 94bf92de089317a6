import { type Raycaster, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { find } from '../../shared/dom.js';
import { Stage } from '../../shared/Stage.js';
import { watchClicks } from '../common/clicks.js';
import { addOrbit } from '../common/orbit.js';
import { Drone } from './Drone.js';
import { Gun } from './Gun.js';
import { Limits } from './Limits.js';
import { addPanel } from './panel.js';
import { armMortar, armTank, createRoads, type Target } from './recipe.js';
import { Shells } from './Shells.js';
import { addRange, createMortar, createTank, TRACK } from './scenery.js';
import { Waves } from './Waves.js';

/** Seconds. Long frames are cut into steps, so that slow devices get as many chances to fire. */
const LONGEST_STEP = 1 / 50;
/** Units. Targets are small and on the move, so a click need only come this near one. */
const CLICK_REACH = 5;

const stage = new Stage(find('.stage'), { radius: 75 });
const controls = addOrbit(stage, { target: [-3, 2, -14], wide: [-26, 38, 68], tall: [-3, 104, 104] });

const gravity = new Vector3(0, -9.81, 0);
const shells = new Shells(gravity);
const [tankParts, mortarParts] = [createTank(), createMortar()];
const tank = new Gun('Tank', armTank(tankParts, gravity), shells, 0.7);
const mortar = new Gun('Mortar', armMortar(mortarParts, gravity), shells, 2.6);
const { hull } = tankParts;
const limits = new Limits(tank.turret, hull);

const track = new WaypointPath(TRACK, { closed: true });
const drive = new PathFollower(hull, track, { speed: 3.5 });
const drones = Array.from({ length: 8 }, (_, index) => new Drone(index));
const roads = createRoads();
const waves = new Waves(roads);
const getTargets = (): Target[] => [...drones, ...waves.trucks];

addRange(stage, track, roads);
stage.scene.add(hull, mortarParts.hull, tank.sight, mortar.sight, shells.sparks.mesh, waves.group);
stage.scene.add(...drones.map((drone) => drone.body));
addPanel([tank, mortar], gravity, limits);

function findTarget({ ray }: Raycaster): Target | undefined {
  const gapOf = ({ follower }: Target): number => ray.distanceToPoint(follower.object.position);
  const near = getTargets().filter((target) => target.alive && gapOf(target) < CLICK_REACH);
  return near.sort((a, b) => gapOf(a) - gapOf(b))[0];
}

watchClicks(stage, findTarget, (target) => {
  (target instanceof Drone ? tank : mortar).ordered = target;
});
find('#reset').addEventListener('click', () => {
  shells.reset();
  waves.reset();
  tank.ordered = mortar.ordered = undefined;
});

function step(delta: number): void {
  drive.update(delta);
  for (const drone of drones) drone.update(delta);
  waves.update(delta);
  shells.update(delta, getTargets());
  tank.update(delta, drones);
  mortar.update(delta, waves.trucks);
}

stage.run((delta) => {
  const steps = Math.ceil(delta / LONGEST_STEP);
  for (let i = 0; i < steps; i++) step(delta / steps);
  controls.update();
  tank.report(find('#tank'), stage.camera);
  mortar.report(find('#mortar'), stage.camera);
  find('#hits').textContent = `${shells.hits}`;
  find('#misses').textContent = `${shells.misses}`;
  find('#wave').textContent = `${waves.wave}`;
  find('#through').textContent = `${waves.through}`;
});

// For the browser's console, and for tests.
const { camera } = stage;
Object.assign(window, {
  demo: { camera, turret: tank.turret, tank, mortar, hull, limits, shells, drones, waves, step },
});
