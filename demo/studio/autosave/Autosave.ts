import { create } from '../../shared/dom.js';
import { download } from '../files/download.js';
import { attempt, warn } from '../notices.js';
import { readSavedShot } from '../ShotDocument.js';
import type { Studio } from '../Studio.js';
import type { Model } from '../world/scenery.js';
import { Shelf } from './Shelf.js';

const TAB_KEY = 'three-path-follower-tab';

/** Stores the work after each undo step, and brings it back on the next visit. Tabs do not overwrite each other. */
export class Autosave {
  readonly #studio: Studio;
  #shelf: Shelf | undefined;
  #tab = Math.random().toString(36).slice(2);
  /** The model that is stored for this tab, or undefined if that is not known. */
  #storedModel: Model | null | undefined;
  #writes = 0;
  #failure: HTMLElement | undefined;

  constructor(studio: Studio) {
    this.#studio = studio;
  }

  /** Loads the last visit's work, if any, and starts saving. */
  async start(): Promise<void> {
    const { editor } = this.#studio;
    await attempt('Autosave is off in this browser', async () => {
      this.#shelf = await Shelf.open();
      await this.#restore(this.#shelf);
    });
    editor.addEventListener('commit', () => this.#save());
    // A slider or a field that has not been let go of yet is work too.
    document.addEventListener('visibilitychange', () => editor.commit());
    window.addEventListener('beforeunload', (event) => {
      editor.commit();
      if (this.#failure || this.#writes > 0) event.preventDefault();
    });
  }

  async #restore(shelf: Shelf): Promise<void> {
    const found = await shelf.take(sessionStorage.getItem(TAB_KEY));
    if (!found) return;
    const { work, model: source } = found;
    try {
      const shot = readSavedShot(JSON.parse(work.shot));
      this.#studio.load({ shot, scenery: work.scenery, turret: work.turret });
    } catch (error) {
      // This tab saves under a new name, so what could not be read is not overwritten.
      const onclick = (): void => download('autosave.json', work.shot, 'application/json');
      warn('Could not read the autosaved shot', error).append(
        create('button', { className: 'button', onclick }, 'Download'),
      );
      return;
    }
    if (found.tab === sessionStorage.getItem(TAB_KEY)) this.#tab = found.tab;
    if (!source) return;
    await attempt(`Could not bring back ${source.file.name}`, async () => {
      const { readModel } = await import('../files/readModel.js');
      this.#studio.load({ model: await readModel(source, this.#studio.stage.renderer), scenery: work.scenery });
      this.#studio.frame();
    });
  }

  async #save(): Promise<void> {
    const { shot, world } = this.#studio;
    const { scenery, model, turret } = world;
    this.#writes++;
    try {
      if (!this.#shelf) throw new Error('this browser gives the page no storage');
      sessionStorage.setItem(TAB_KEY, this.#tab);
      const work = { shot: JSON.stringify(shot), scenery, turret: turret.settings };
      // Written apart, so that a model too large to store cannot take the shot down too.
      const writes = [this.#shelf.put(this.#tab, work)];
      if (model !== this.#storedModel) writes.push(this.#shelf.putModel(this.#tab, model?.source ?? null));
      this.#storedModel = model;
      await Promise.all(writes);
      this.#failure?.remove();
      this.#failure = undefined;
    } catch (error) {
      this.#storedModel = undefined;
      this.#failure?.remove();
      this.#failure = warn('Autosave failed, so use Save JSON to keep your work', error);
    } finally {
      this.#writes--;
    }
  }
}
