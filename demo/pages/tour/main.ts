import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { find } from '../../shared/dom.js';
import { Stage } from '../../shared/Stage.js';
import { addExample } from '../common/example.js';
import { keepClear } from '../common/keepClear.js';
import { startTour, toggleLooking } from './recipe.js';
import { addIsland } from './scenery.js';

addExample('tour.html');
const stage = new Stage(find('.stage'), { radius: 50 });
const { camera } = stage;
const tour = startTour(camera);
const { solids, sails } = addIsland(stage);

const controls = new OrbitControls(camera, stage.renderer.domElement);
Object.assign(controls, { enabled: false, enableDamping: true, maxPolarAngle: 1.56 });
Object.assign(controls, { minDistance: 12, maxDistance: 160, maxTargetRadius: 60 });
keepClear(controls, [stage.ground, ...solids], 1);

const exploreButton = find('#explore');
exploreButton.addEventListener('click', () => {
  toggleLooking(tour, controls);
  document.documentElement.classList.toggle('exploring', tour.released);
  exploreButton.textContent = tour.released ? 'Back to the tour' : 'Look around';
});

const heading = find('h1');
const captions = [...find('.captions').children];
const progress = find<HTMLProgressElement>('progress');

/** Shows the name and the caption of the waypoint that is nearest along the path. */
function showCaption(): void {
  const { path, distance } = tour;
  const gaps = path.waypoints.map((_, index) => Math.abs(path.getWaypointDistance(index) - distance));
  const nearest = gaps.indexOf(Math.min(...gaps));
  const { name = '' } = path.waypoints[nearest];
  if (heading.textContent === name) return;
  heading.textContent = name;
  for (const caption of captions) caption.classList.toggle('shown', caption === captions[nearest]);
}

stage.run((delta) => {
  tour.update(delta);
  if (controls.enabled) controls.update();
  sails.rotateZ(-0.5 * delta);
  showCaption();
  progress.value = tour.progress;
});

// For the browser's console, and for tests.
Object.assign(window, { demo: { camera, tour, controls } });
