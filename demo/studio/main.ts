import { find } from '../shared/dom.js';
import { addMenu } from '../shared/menu.js';
import { Stage } from '../shared/Stage.js';
import { Tools } from './authoring/Tools.js';
import { Documents } from './documents/Documents.js';
import { addShotName } from './documents/nameField.js';
import { acceptFiles } from './files/acceptFiles.js';
import { Opener } from './files/Opener.js';
import { VideoDialog } from './files/VideoDialog.js';
import { attempt, warn } from './notices.js';
import { addPanel } from './panel/panel.js';
import { Studio } from './Studio.js';
import { sampleShot } from './startingShots.js';
import { addTimeline } from './timeline/timeline.js';
import { addToolbar } from './toolbar.js';

addMenu('index.html');
window.addEventListener('error', ({ error }) => error && warn('Something went wrong', error));
find<HTMLDetailsElement>('.help').open = matchMedia('(width >= 1200px) and (height >= 900px)').matches;

const stage = new Stage(find('.stage'), { logarithmicDepthBuffer: true });
const studio = new Studio(stage);
const documents = new Documents(studio);
const video = new VideoDialog(studio, documents);

studio.load({ shot: sampleShot() });
await documents.start();
// Loading the sample is no step to undo.
studio.editor.clearHistory();
// With a waypoint selected from the start, its controls and the gizmo are there to be found. In one's own shot it is
// the last, so that Add view carries on from there.
studio.editor.selectNext(documents.isStored ? -1 : 4);

const tools = new Tools(studio);
const opener = new Opener(studio, documents, tools.simplifier);
acceptFiles((files) => opener.open(files));
const steps: ((delta: number) => void)[] = [
  ...[studio, tools, documents, opener.offer].map((part) => (delta: number) => part.update(delta)),
  addPanel(studio, tools, opener),
  addTimeline(studio, tools.clearance),
  addToolbar(studio, tools, video, documents),
  addShotName(documents),
];
stage.run(
  (delta) => {
    if (video.rendering) return;
    // An error that left this function would end the animation loop, and with it any chance to undo.
    for (const step of steps) attempt('Something went wrong', () => step(delta));
  },
  () => video.rendering || studio.views.draw(),
);

// For the browser's console, and for tests.
Object.assign(window, { studio, documents });
