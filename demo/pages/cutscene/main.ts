import { Group, type Object3D, PerspectiveCamera, Vector3 } from 'three';
import { create, find } from '../../shared/dom.js';
import { Stage } from '../../shared/Stage.js';
import { paintGround } from '../common/landscape.js';
import { createClip } from './acting.js';
import { createFilm, renderFilm } from './recipe.js';
import { createRobot } from './robot.js';
import { createClearing, createCrystal, createRoad } from './scenery.js';
import { addTransport } from './transport.js';

const stage = new Stage(find('.stage'), { radius: 24 });
paintGround(stage, '#6f9a62');
stage.skylight.intensity = 1.9;
stage.sun.shadow.mapSize.setScalar(2048);

const road = createRoad();
const robot = createRobot();
const shoulder = new PerspectiveCamera(42);
shoulder.position.set(-1.5, 2, -2.6);
shoulder.lookAt(new Vector3(0, 1.3, 4));
const root = new Group().add(robot.add(shoulder), createCrystal());
stage.scene.add(createClearing(road), root);

const face = robot.getObjectByName('Face') as Object3D;
const film = createFilm(stage.camera, { root, clip: createClip(robot, road), face, shoulder });
if (matchMedia('(prefers-reduced-motion: reduce)').matches) film.pause();
const showTransport = addTransport(film);

const [button, size] = [find('#render'), find<HTMLSelectElement>('.card select')];
const [bar, status] = [find<HTMLProgressElement>('progress'), find('#status')];
const link = create('a', { download: 'cutscene.mp4' }, 'Save it again');
let job: AbortController | undefined;

function showProgress(progress: number): void {
  bar.value = progress;
  status.textContent = `Rendering: ${Math.floor(100 * progress)}%`;
}

function setJob(next: AbortController | undefined): void {
  job = next;
  button.textContent = job ? 'Cancel' : 'Render';
  bar.hidden = !job;
  size.disabled = find<HTMLFieldSetElement>('.transport').disabled = !!job;
}

async function render(controller: AbortController): Promise<void> {
  const { signal } = controller;
  setJob(controller);
  showProgress(0);
  try {
    const video = await renderFilm(film, stage, size.value.split('x').map(Number), {
      onProgress: showProgress,
      signal,
    });
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(video);
    status.replaceChildren(`The video is ${(video.size / 1e6).toFixed(1)} MB. `, link);
    link.click();
  } catch (error) {
    status.textContent = signal.aborted ? 'Cancelled.' : `Could not render: ${(error as Error).message}.`;
  } finally {
    setJob(undefined);
  }
}

button.addEventListener('click', () => (job ? job.abort() : render(new AbortController())));
stage.run(
  (delta) => {
    if (!job) film.update(delta);
    showTransport();
  },
  () => job ?? stage.renderer.render(stage.scene, stage.camera),
);

// For the browser's console, and for tests.
Object.assign(window, { demo: { film, robot, camera: stage.camera } });
