import type { Studio } from '../Studio.js';
import type { Scenery } from '../world/scenery.js';
import type { Folder } from './Folder.js';

/** What stands round the path. Returns what keeps the controls up to date. */
export function addFilesFolder(panel: Folder, { world }: Studio): () => void {
  const folder = panel.folder('Scenery', true);
  const sceneries: Scenery[] = ['ruins', 'bare ground', 'model'];
  const scenery = folder.field(
    'scenery',
    () => world.scenery,
    (value) => world.setScenery(value),
    sceneries,
  );
  return () => {
    (scenery.domElement.querySelector('option:last-child') as HTMLOptionElement).disabled = !world.model;
  };
}
