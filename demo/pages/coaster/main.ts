import { Object3D } from 'three';
import { find } from '../../shared/dom.js';
import { Stage } from '../../shared/Stage.js';
import { addControls } from '../common/controls.js';
import { addOrbit } from '../common/orbit.js';
import { addSeat, CAR_COUNT, coast, createTrain, LIFT_TOP, shapeTrack, track } from './recipe.js';
import { addPark, createCar, createRails } from './scenery.js';

const stage = new Stage(find('.stage'), { radius: 56 });
const { scene, camera } = stage;
const controls = addOrbit(stage, { target: [-14, 14, 0], wide: [0, 34, 108], tall: [-120, 54, 132] });

const cars = Array.from({ length: CAR_COUNT }, (_, index) => createCar(index));
const rails = createRails(track);
addPark(stage, track);
const seat = new Object3D();
scene.add(rails, seat, ...cars);

const train = createTrain(cars);
train.distance = track.getWaypointDistance(LIFT_TOP);
const moveSeat = addSeat(train, seat);

const shape = { tension: 0, bias: 0, bank: 1 };
const gui = addControls(find('#controls')).onChange(() => shapeTrack(shape));
gui.add(shape, 'tension', -0.5, 0.9, 0.05);
gui.add(shape, 'bias', -1, 1, 0.05);
gui.add(shape, 'bank', 0, 1.5, 0.05);
find('#reset').addEventListener('click', () => gui.reset());

const rideButton = find('#ride');
rideButton.addEventListener('click', () => {
  const riding = controls.enabled;
  controls.enabled = !riding;
  rideButton.textContent = riding ? 'Get off' : 'Ride the train';
  camera.fov = riding ? 80 : 45;
  camera.updateProjectionMatrix();
  if (riding) {
    // The seat faces +Z and cameras −Z.
    seat.add(camera);
    camera.position.set(0, 2.9, -0.5);
    camera.rotation.set(0, Math.PI, 0);
  } else {
    camera.removeFromParent();
    controls.reset();
  }
});

let laidRevision = track.revision;
stage.run((delta) => {
  if (laidRevision !== track.revision) {
    laidRevision = track.revision;
    rails.geometry.dispose();
    rails.geometry = createRails(track).geometry;
  }
  coast(train, delta);
  moveSeat();
  if (controls.enabled) controls.update();
  find('#speed').textContent = (3.6 * train.currentSpeed).toFixed(0);
  find('#height').textContent = cars[0].position.y.toFixed(0);
});

// For the browser's console, and for tests.
Object.assign(window, { demo: { camera, train, cars, rails } });
