import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { find } from '../../shared/dom.js';
import { Stage } from '../../shared/Stage.js';
import { addExample } from '../common/example.js';
import { addIsland } from './scenery.js';

addExample('tour.html');
const stage = new Stage(find('.stage'), { radius: 50 });
const { camera } = stage;
const animateIsland = addIsland(stage);

// Each name is the id of a caption.
const path = new WaypointPath([
  { name: 'island', position: [-8, 28, 96], lookAt: [1, 2, 0], fov: 42 },
  { name: 'lighthouse', position: [20, 13, 36], lookAt: [27, 12, 2], fov: 45, duration: 3, hold: 1 },
  { name: 'harbour', position: [-23, 8, 56], lookAt: [-5, 3.5, 26], fov: 45, duration: 3, hold: 1 },
  { name: 'mill', position: [-44, 12, 20], lookAt: [-20, 11, -2], fov: 45, duration: 3, hold: 1 },
  { name: 'stones', position: [-30, 32, -26], lookAt: [2, 6, -14], fov: 26, duration: 3 },
]);
const tour = new PathFollower(camera, path, { smoothing: 0.3 });

function followScroll(): void {
  tour.scrubTo(scrollY / (document.documentElement.scrollHeight - innerHeight));
}
followScroll();
addEventListener('scroll', followScroll);

const controls = new OrbitControls(camera, stage.renderer.domElement);
Object.assign(controls, {
  enabled: false,
  enableDamping: true,
  maxPolarAngle: 1.56,
  minDistance: 12,
  maxDistance: 160,
});

const exploreButton = find('#explore');
exploreButton.addEventListener('click', () => {
  if (tour.released) tour.resume({ duration: 1.5 });
  else tour.release(controls);
  document.documentElement.classList.toggle('exploring', tour.released);
  exploreButton.textContent = tour.released ? 'Back to the tour' : 'Look around';
});

/** Shows the caption of the waypoint that is nearest along the path. */
function showCaption(): void {
  const gaps = path.waypoints.map((_, index) => Math.abs(path.getWaypointDistance(index) - tour.distance));
  const nearest = gaps.indexOf(Math.min(...gaps));
  path.waypoints.forEach(({ name }, index) => {
    find(`#${name}`).hidden = index !== nearest;
  });
}

stage.run((delta) => {
  // `fov` is vertical, so a tall screen zooms out to keep each sight in the picture.
  camera.zoom = Math.min(1, camera.aspect);
  camera.updateProjectionMatrix();
  tour.update(delta);
  if (controls.enabled) controls.update();
  animateIsland(delta);
  showCaption();
  find<HTMLProgressElement>('progress').value = tour.progress;
});

// For the browser's console, and for tests.
Object.assign(window, { demo: { camera, tour, controls } });
