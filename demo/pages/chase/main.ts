import { PathFollower } from 'three-path-follower';
import { find } from '../../shared/dom.js';
import { Stage } from '../../shared/Stage.js';
import { paintGround } from '../common/landscape.js';
import { letSwipesScroll } from '../common/sliders.js';
import { Car } from './Car.js';
import { Pedals } from './Pedals.js';
import { createCameras, type View } from './recipe.js';
import { CAR_HEIGHT, createCar, createLap, createRail, showThroughWalls } from './scenery.js';
import { Town } from './Town.js';

const BLEND_SECONDS = 2;

letSwipesScroll(find('.card'));
const stage = new Stage(find('.stage'), { radius: 60 });
paintGround(stage, '#6f9a62');
stage.skylight.color.set('#dfe4ff');
stage.skylight.groundColor.set('#b09680');
stage.skylight.intensity = 1.9;
stage.sun.shadow.mapSize.setScalar(2048);

const town = new Town();
const car = createCar('#ff4d4d');
const rival = createCar('#2fa8ff');
car.position.set(-16.5, CAR_HEIGHT, 4);
car.rotation.y = Math.PI;
showThroughWalls(car, '#ffb0a8');
showThroughWalls(rival, '#8fd4ff');
stage.scene.add(town.scenery, car, rival);

const pedals = new Pedals(find('.pad'));
const driver = new Car(car, town.footprints, rival);
const lap = new PathFollower(rival, createLap(), { speed: 8 });
const cameras = createCameras(stage.camera, stage.renderer.domElement, {
  car,
  rival,
  walls: town.walls,
  rail: createRail(),
});

const viewButtons = document.querySelectorAll<HTMLButtonElement>('fieldset button');
const slider = find<HTMLInputElement>('.card input');

function show(view: View, blend: number): void {
  cameras.show(view, blend);
  for (const button of viewButtons) button.ariaPressed = `${button.value === view}`;
}

function setDeadZone(): void {
  const size = slider.valueAsNumber;
  cameras.setDeadZone(size);
  Object.assign(find('.zone').style, { width: `${100 * size}%`, height: `${100 * size}%` });
}

setDeadZone();
show('chase', 0);
slider.addEventListener('input', setDeadZone);
// After a drag, the arrow keys are for driving again.
slider.addEventListener('pointerup', () => slider.blur());
for (const button of viewButtons) {
  // A second finger makes no click, and the first may be on a pedal.
  for (const type of ['click', 'pointerup'])
    button.addEventListener(type, () => button.ariaPressed === 'true' || show(button.value as View, BLEND_SECONDS));
}

stage.run((delta) => {
  lap.update(delta);
  driver.update(delta, pedals.throttle, pedals.steering);
  cameras.update(delta);
});

// For the browser's console, and for tests.
Object.assign(window, { demo: { camera: stage.camera, car, rival, town } });
