import GUI from 'lil-gui';
import { find } from '../../shared/dom.js';
import type { Tools } from '../authoring/Tools.js';
import type { Opener } from '../files/Opener.js';
import type { Studio } from '../Studio.js';
import { whenChanged } from '../whenChanged.js';
import { addAnimationFolder } from './animationFolder.js';
import { Folder } from './Folder.js';
import { addFollowerFolder } from './followerFolder.js';
import { addPathFolder } from './pathFolder.js';
import { addSceneryFolder } from './sceneryFolder.js';
import { addShakeFolder } from './shakeFolder.js';
import { addTurretFolder } from './turretFolder.js';
import { addWaypointFolder } from './waypointFolder.js';

/** Builds the settings panel. Returns the function that brings it up to date, to call on each frame. */
export function addPanel(studio: Studio, { clearance }: Tools, opener: Opener): () => void {
  const gui = new GUI({ container: find('.panel'), title: 'Settings' });
  const panel = new Folder(gui, studio.editor);
  const refreshers = [addPathFolder(panel, studio, clearance), addWaypointFolder(panel, studio)];
  addFollowerFolder(panel, studio);
  refreshers.push(addShakeFolder(panel, studio));
  addTurretFolder(panel, studio);
  refreshers.push(addSceneryFolder(panel, studio, opener), addAnimationFolder(panel, opener));

  const { shot, editor, world, views } = studio;
  return whenChanged(
    () => [
      shot.path.revision,
      shot.options,
      shot.notes,
      editor.selected,
      views.riding,
      world.scenery,
      world.shownModel,
      world.turret.settings,
      opener.model,
      opener.moveIndex,
    ],
    () => {
      for (const refresh of refreshers) refresh();
      // A field that is being typed in is left alone.
      for (const control of gui.controllersRecursive()) {
        if (!control.domElement.querySelector('input:not([type=checkbox]):focus')) control.updateDisplay();
      }
    },
  );
}
