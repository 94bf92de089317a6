import { type Axes, NOSES } from '../files/axes.js';
import type { Opener } from '../files/Opener.js';
import type { Studio } from '../Studio.js';
import { emptyShot, sampleShot } from '../sampleShot.js';
import type { Folder } from './Folder.js';

/** How files are read. Returns what keeps the controls up to date. */
export function addOpeningFolder(panel: Folder, studio: Studio, opener: Opener): () => void {
  const folder = panel.folder('Files', true);
  folder.field(
    'Z up',
    () => opener.axes.zUp,
    (zUp) => opener.setAxes({ zUp }),
  );
  folder.field(
    'recorded nose',
    () => opener.axes.nose,
    (nose) => opener.setAxes({ nose }),
    Object.keys(NOSES) as Axes['nose'][],
  );
  const moves = folder.field(
    'animation',
    () => opener.moveIndex,
    (index) => opener.openMove(index),
    [],
  );
  folder.button('Start an empty shot', () => studio.load({ shot: emptyShot() }));
  folder.button('Load the sample shot', () => studio.load({ shot: sampleShot(), scenery: 'ruins' }));

  let listed: typeof opener.moves | undefined;
  return () => {
    if (listed !== opener.moves) {
      listed = opener.moves;
      const entries = listed.map(({ label }, index) => [`${index + 1}. ${label}`, index]);
      moves.options({ 'choose one': -1, ...Object.fromEntries(entries) }).show(listed.length > 0);
    }
  };
}
