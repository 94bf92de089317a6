import { find } from '../../shared/dom.js';
import { Stage } from '../../shared/Stage.js';
import { keepClear } from '../common/keepClear.js';
import { addOrbit } from '../common/orbit.js';
import { letSwipesScroll } from '../common/sliders.js';
import { Fleet } from './Fleet.js';
import { road, startTraffic } from './recipe.js';
import { Stopwatch } from './Stopwatch.js';
import { addCity } from './scenery.js';

/** One for each notch of the slider. */
const COUNTS = [200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];

letSwipesScroll(find('.card'));
const stage = new Stage(find('.stage'), { radius: 70 });
const controls = addOrbit(stage, { target: [0, 0, 10], wide: [8, 68, 108], tall: [0, 160, 180] });

const fleet = new Fleet(stage.scene, road);
keepClear(controls, [stage.ground, addCity(stage, road)], 0.8);

function createTraffic(count: number): (delta: number) => void {
  const { mesh, lanes, laneWidth } = fleet.rebuild(count);
  find('#cars').textContent = slider.ariaValueText = mesh.count.toLocaleString('en');
  find('#lanes').textContent = `${lanes.length}`;
  stopwatch.reset();
  return startTraffic(mesh, lanes, laneWidth);
}

const slider = find<HTMLInputElement>('#count');
const stopwatch = new Stopwatch(find('#time'));
let moveTraffic = createTraffic(COUNTS[slider.valueAsNumber]);
slider.addEventListener('input', () => {
  moveTraffic = createTraffic(COUNTS[slider.valueAsNumber]);
});

stage.run((delta) => {
  stopwatch.time(() => moveTraffic(delta));
  controls.update();
});

// For the browser's console, and for tests.
Object.assign(window, { demo: { scene: stage.scene, camera: stage.camera, road } });
