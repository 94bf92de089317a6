import { readModel } from '../files/readModel.js';
import { attempt } from '../notices.js';
import type { Studio } from '../Studio.js';
import { type Model, type Scenery, UP_TURNS, type UpAxis } from '../world/scenery.js';
import { type Folder, property } from './Folder.js';

/** What stands round the path. Returns what keeps the controls up to date. */
export function addSceneryFolder(panel: Folder, studio: Studio): () => void {
  const { world, views, stage, editor } = studio;
  const folder = panel.folder('Scenery', true);
  const sceneries: Scenery[] = ['ruins', 'bare ground', 'model'];
  const scenery = folder.field(
    'scenery',
    () => world.scenery,
    (value) => world.setScenery(value),
    sceneries,
  );
  folder.field('turret, drone, grid', ...property(world, 'propsShown'));

  const frameModel = (): void => views.frame((world.model as Model).bounds);
  // The model is read again, since undo keeps the one that there is.
  const turn = async (up: UpAxis): Promise<void> => {
    const before = world.model as Model;
    const turned = await readModel({ ...before.source, up }, stage.renderer);
    if (world.model !== before) return;
    world.setScenery('model', turned);
    editor.commit();
    frameModel();
  };
  const up = folder.field(
    'model’s up',
    () => world.model?.up ?? '+Y',
    (up) => attempt('Could not turn the model', () => turn(up)),
    Object.keys(UP_TURNS) as UpAxis[],
  );
  editor.addEventListener('commit', () => up.updateDisplay());
  const frame = folder.button('Frame the model', frameModel);

  return () => {
    (scenery.domElement.querySelector('option:last-child') as HTMLOptionElement).disabled = !world.model;
    for (const control of [up, frame]) control.show(world.scenery === 'model');
  };
}
