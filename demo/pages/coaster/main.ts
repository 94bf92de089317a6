import { PathFollower, WaypointPath } from 'three-path-follower';
import { find } from '../../shared/dom.js';
import { Stage } from '../../shared/Stage.js';
import { addExample } from '../common/example.js';
import { addOrbit } from '../common/orbit.js';
import { LAYOUT } from './layout.js';
import { addPark, CAR_LENGTH, createCar } from './scenery.js';

addExample('coaster.html');
const stage = new Stage(find('.stage'), { radius: 56 });
const { scene, camera } = stage;
const controls = addOrbit(stage, { target: [-9, 15, 0], wide: [10, 25, 96], tall: [-140, 50, 124] });

const path = new WaypointPath(LAYOUT, { closed: true });
const cars = Array.from({ length: 6 }, (_, index) => createCar(index));
addPark(stage, path);
scene.add(...cars);

const train = new PathFollower(cars[0], path, { acceleration: 7 });
for (let i = 1; i < cars.length; i++) train.addTrailer(cars[i], i * CAR_LENGTH);
// The page opens at the top of the lift.
train.seek(train.getWaypointTime(3));

const rideButton = find('#ride');
rideButton.addEventListener('click', () => {
  const riding = controls.enabled;
  controls.enabled = !riding;
  rideButton.ariaPressed = `${riding}`;
  camera.fov = riding ? 80 : 45;
  camera.updateProjectionMatrix();
  if (riding) {
    // Cars face +Z and cameras −Z.
    cars[2].add(camera);
    camera.position.set(0, 2.9, -0.5);
    camera.rotation.set(0, Math.PI, 0);
  } else {
    camera.removeFromParent();
    controls.reset();
  }
});

stage.run((delta) => {
  train.update(delta);
  if (controls.enabled) controls.update();
  find('#speed').textContent = (3.6 * train.currentSpeed).toFixed(0);
  find('#height').textContent = cars[0].position.y.toFixed(0);
});

// For the browser's console, and for tests.
Object.assign(window, { demo: { camera, train, cars } });
