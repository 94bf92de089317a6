import { findMoves } from '../files/moves.js';
import type { Opener } from '../files/Opener.js';
import { whenChanged } from '../whenChanged.js';
import type { Folder } from './Folder.js';

/** The moves in a glTF file, while there is one. Returns what keeps the controls up to date. */
export function addAnimationFolder(panel: Folder, opener: Opener): () => void {
  const folder = panel.folder('Animation in the file', true);
  const zUp = folder.field(
    'Z up',
    () => opener.model?.up === '+Z',
    (zUp) => opener.setMoveUp(zUp ? '+Z' : '+Y'),
  );
  const moves = folder.field(
    'animation',
    () => opener.moveIndex,
    (index) => opener.openMove(index),
    [],
  );

  return whenChanged(
    () => [opener.model],
    () => {
      const { model } = opener;
      const entries = (model ? findMoves(model) : []).map(({ label }, index) => [`${index + 1}. ${label}`, index]);
      moves.options({ 'choose one': -1, ...Object.fromEntries(entries) }).show(entries.length > 0);
      // Scenery has its own choice of up.
      const isBare = model?.bounds.isEmpty() ?? false;
      zUp.show(isBare);
      folder.gui.show(isBare || entries.length > 0);
    },
  );
}
