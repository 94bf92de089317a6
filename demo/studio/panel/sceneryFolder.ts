import { UPS } from '../axes.js';
import type { Opener } from '../files/Opener.js';
import type { Studio } from '../Studio.js';
import type { Model, Scenery } from '../world/scenery.js';
import { type Folder, property } from './Folder.js';

/** What stands round the path. Returns what keeps the controls up to date. */
export function addSceneryFolder(panel: Folder, studio: Studio, opener: Opener): () => void {
  const { world, views, shot } = studio;
  const folder = panel.folder('Scenery', true);
  const sceneries: Scenery[] = ['ruins', 'bare ground', 'model'];
  const scenery = folder.field(
    'scenery',
    () => world.scenery,
    (value) => world.setScenery(value),
    sceneries,
  );
  folder.field('turret, drone, grid', ...property(world, 'propsShown'));

  const ups = folder.field(
    'model’s up',
    () => world.model?.up ?? '+Y',
    (up) => opener.setModelUp(up),
    UPS,
  );
  const tied = folder.field(
    'path turns with it',
    () => shot.notes.pathOnModel ?? false,
    (tied) => (shot.notes = { ...shot.notes, pathOnModel: tied || undefined }),
  );
  const layouts = folder.field(
    'cameras’ axes',
    () => shot.notes.capture?.chosen ?? '',
    (name) => opener.setLayout(name),
    [],
  );
  const frame = folder.button('Frame the model', () => views.frame((world.model as Model).bounds));
  const orbit = folder.button('Replace the path with an orbit', () => opener.orbit());

  return () => {
    (scenery.domElement.querySelector('option:last-child') as HTMLOptionElement).disabled = !world.model;
    const isShown = world.scenery === 'model';
    for (const control of [ups, tied, frame, orbit]) control.show(isShown);
    const names = shot.notes.capture?.layouts.map(({ name }) => name) ?? [];
    layouts.options(names).show(isShown && names.length > 1 && world.model?.splats !== undefined);
  };
}
