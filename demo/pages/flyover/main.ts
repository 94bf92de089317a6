import { find } from '../../shared/dom.js';
import { Stage } from '../../shared/Stage.js';
import { paintGround } from '../common/landscape.js';
import { type CameraMode, Cameras } from './Cameras.js';
import { watchFiles } from './files.js';
import { Outing } from './Outing.js';
import { createSampleGpx } from './sample.js';

const stage = new Stage(find('.stage'));
paintGround(stage, '#3f86b0');
stage.skylight.intensity = 1.8;
const cameras = new Cameras(stage, () => setMode('map'));
const modeButtons = document.querySelectorAll<HTMLButtonElement>('fieldset button');
const trackList = find<HTMLSelectElement>('.card select');

let file = new File([createSampleGpx()], 'A made-up ride');
let outing: Outing | undefined;

function setMode(mode: CameraMode): void {
  cameras.mode = mode;
  for (const button of modeButtons) button.ariaPressed = `${button.value === mode}`;
}

function show({ scenery, terrain, size, fit, flyover, file: { waypoints, names, pick } }: Outing): void {
  stage.scene.add(scenery);
  stage.fit(terrain.center, size);
  const isLong = fit.length >= 1000;
  find('#points').textContent = waypoints.length.toLocaleString('en');
  find('#seconds').textContent = flyover.ride.duration.toFixed(0);
  find('#length').textContent = (isLong ? fit.length / 1000 : fit.length).toFixed(1);
  find('#unit').textContent = isLong ? 'km' : 'metres';
  find('#file').textContent = file.name;
  trackList.replaceChildren(...names.map((name, index) => new Option(name || `Track ${index + 1}`)));
  Object.assign(trackList, { selectedIndex: pick, hidden: names.length < 2 });
}

/** Flies over a track of a file. If it cannot, it says why, and the present flight goes on. */
async function open(next: File, pick?: number): Promise<void> {
  find('#file').textContent = `Reading ${next.name}…`;
  try {
    const made = new Outing(await next.text(), pick);
    outing?.dispose();
    [file, outing] = [next, made];
    find('.notice').textContent = '';
  } catch (error) {
    find('.notice').textContent = `${next.name} was not opened: ${(error as Error).message}`;
  }
  if (outing) show(outing);
}

setMode('cuts');
for (const button of modeButtons) {
  button.addEventListener('click', () => {
    setMode(button.value as CameraMode);
    cameras.recut();
  });
}
trackList.addEventListener('change', () => open(file, trackList.selectedIndex));
watchFiles(open);
await open(file);

stage.run((delta) => {
  if (!outing) return;
  outing.flyover.update(delta);
  cameras.update(outing, delta);
});

// For the browser's console, and for tests.
Object.assign(window, { demo: { camera: stage.camera, getOuting: () => outing } });
