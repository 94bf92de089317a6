import { PathInstances, WaypointPath } from 'three-path-follower';
import { find } from '../../shared/dom.js';
import { Stage } from '../../shared/Stage.js';
import { addExample } from '../common/example.js';
import { random } from '../common/landscape.js';
import { addOrbit } from '../common/orbit.js';
import { Fleet } from './Fleet.js';
import { Stopwatch } from './Stopwatch.js';
import { addCity, KNOT } from './scenery.js';

/** One for each notch of the slider. */
const COUNTS = [200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];

addExample('traffic.html');
const stage = new Stage(find('.stage'), { radius: 70 });
const controls = addOrbit(stage, { target: [0, 0, 10], wide: [8, 68, 108], tall: [0, 160, 180] });

const road = new WaypointPath(KNOT, { closed: true });
const fleet = new Fleet(stage.scene, road);
addCity(stage, road);

function createTraffic(count: number): PathInstances {
  const { mesh, lanes, laneWidth } = fleet.rebuild(count);
  const traffic = new PathInstances(mesh, road, { lanes });
  // Cars in one lane share a speed, so they keep their gaps. Lanes on the left run the other way.
  const speeds = lanes.map((offset) => -Math.sign(offset) * random(3, 6) * Math.sqrt(laneWidth));
  for (let i = 0; i < count; i++) {
    traffic.speeds[i] = speeds[i % lanes.length];
    traffic.distances[i] += random(-0.4, 0.4) * laneWidth;
  }
  find('#cars').textContent = slider.ariaValueText = mesh.count.toLocaleString('en');
  find('#lanes').textContent = `${lanes.length}`;
  stopwatch.reset();
  return traffic;
}

const slider = find<HTMLInputElement>('#count');
const stopwatch = new Stopwatch(find('#time'));
let traffic = createTraffic(COUNTS[slider.valueAsNumber]);
slider.addEventListener('input', () => {
  traffic = createTraffic(COUNTS[slider.valueAsNumber]);
});

stage.run((delta) => {
  stopwatch.time(() => traffic.update(delta));
  controls.update();
});

// For the browser's console, and for tests.
Object.assign(window, { demo: { scene: stage.scene, road } });
