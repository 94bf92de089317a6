import { finishTyping } from '../authoring/focus.js';
import { downloadShot } from '../files/download.js';
import { readModel } from '../files/readModel.js';
import { attempt, tell, warn } from '../notices.js';
import { readSavedShot } from '../ShotDocument.js';
import type { Content, Studio } from '../Studio.js';
import type { Model } from '../world/scenery.js';
import { Autosave } from './Autosave.js';
import { canClaim, claim, type Release } from './claim.js';
import { coverOf } from './cover.js';
import { Shelf, type Summary } from './Shelf.js';

/** Under this key, the tab's own storage says which shot it has open. A duplicated tab starts with the same. */
const TAB_KEY = 'three-path-follower-tab';
/** Seconds without an edit after which the thumbnail is drawn again. */
const THUMBNAIL_DELAY = 1;

const newSummary = (name: string): Summary => ({
  id: crypto.getRandomValues(new Uint32Array(3)).join('-'),
  name,
  time: 0,
});

/** The named shots that this browser keeps, and the one that the studio shows. No two tabs write the same one. */
export class Documents {
  readonly #studio: Studio;
  #shelf: Shelf | undefined;
  #autosave: Autosave;
  #release: Release | undefined;
  /** While another shot is loaded, the editor's steps are no edits of this one. */
  #loading = false;
  #untilThumbnail = Infinity;
  #queue: Promise<unknown> = Promise.resolve();

  /** The studio should be showing the sample. */
  constructor(studio: Studio) {
    this.#studio = studio;
    this.#autosave = new Autosave(studio, undefined, newSummary('Sample shot'), false);
  }

  /** The shot that the studio shows. */
  get current(): Summary {
    return this.#autosave.summary;
  }

  /** Whether the shot on show is in storage, and not just the sample. */
  get isStored(): boolean {
    return this.#autosave.stored;
  }

  /** Whether every edit is in storage. */
  get saved(): boolean {
    return this.#autosave.safe;
  }

  /** Brings back the shot that this tab had open, or else the newest, and starts saving. */
  async start(): Promise<void> {
    const { editor } = this.#studio;
    let blocked: HTMLElement | undefined;
    await attempt('This browser will not store your shots, so use Save JSON to keep them', async () => {
      this.#shelf = await Shelf.open(() => {
        blocked = warn('Waiting for your shots', 'close or reload the other tabs of the studio. Their work is kept');
      });
    });
    blocked?.remove();
    this.#show({}, this.current, await claim(this.current.id), false);
    await attempt('Could not bring back the last shot, which you can still download under Recent', async () => {
      const summaries = (await this.#shelf?.list()) ?? [];
      const last = summaries.find(({ id }) => id === sessionStorage.getItem(TAB_KEY)) ?? summaries[0];
      if (last) await this.open(last.id);
    });

    editor.addEventListener('commit', () => this.#loading || this.#save());
    // A slider or a field that has not been let go of yet is work too.
    const finishEdit = (): void => {
      finishTyping();
      editor.commit();
    };
    document.addEventListener('visibilitychange', finishEdit);
    window.addEventListener('beforeunload', (event) => {
      finishEdit();
      if (!this.saved) event.preventDefault();
    });
  }

  /** Keeps the thumbnail up to date. Call it on each frame, before drawing. */
  update(delta: number): void {
    this.#untilThumbnail -= delta;
    if (this.#untilThumbnail <= 0) this.#drawThumbnail();
  }

  /** Every stored shot, the last edited first, each with a thumbnail if it can be read. */
  async list(): Promise<Summary[]> {
    await this.#flush();
    const summaries = (await this.#shelf?.list()) ?? [];
    const illustrate = async (summary: Summary): Promise<Summary> => {
      const work = await this.#shelf?.get('works', summary.id);
      return { ...summary, thumbnail: coverOf(readSavedShot(JSON.parse(work?.shot ?? ''))) };
    };
    return Promise.all(
      summaries.map((summary) => (summary.thumbnail ? summary : illustrate(summary).catch(() => summary))),
    );
  }

  /** Makes a new shot of `content`, and of whatever that leaves as it is. False if the user chose to stay. */
  create(name: string, content: Content): Promise<boolean> {
    return this.inTurn(async () => {
      if (!(await this.#mayLeave())) return false;
      const summary = newSummary(await this.#unusedName(name));
      this.#show(content, summary, await claim(summary.id), false);
      this.#save();
      return true;
    });
  }

  /** Shows a stored shot. If another tab has it open, this one gets a copy. */
  open(id: string): Promise<void> {
    return this.inTurn(async () => {
      if (id === this.current.id || !(await this.#mayLeave())) return;
      const release = await claim(id);
      try {
        const { summary, content } = await this.#read(id);
        const copy = {
          ...summary,
          ...newSummary(await this.#unusedName(`${summary.name.replace(/ copy( \d+)?$/, '')} copy`)),
        };
        // The model may have been slow to load, and the shot on show edited meanwhile.
        await this.#flush();
        this.#show(content, release ? summary : copy, release ?? (await claim(copy.id)), release !== undefined);
        sessionStorage.setItem(TAB_KEY, id);
        if (!release && canClaim())
          tell(`“${summary.name}” is open in another tab, so edits here go to “${copy.name}”.`);
      } catch (error) {
        release?.();
        throw error;
      }
    });
  }

  /** Throws if another tab has the shot open. */
  async rename(id: string, name: string): Promise<void> {
    if (id === this.current.id) {
      this.#autosave.summary = { ...this.current, name };
      return this.#save();
    }
    await this.#withClaim(id, async (shelf) => {
      const summary = await shelf.get('summaries', id);
      if (summary) await shelf.put(id, { summaries: { ...summary, name } });
    });
  }

  /** Throws if another tab has the shot open. If this one has, `replacement` takes its place. */
  delete(id: string, replacement: Content): Promise<void> {
    return this.inTurn(async () => {
      if (id !== this.current.id) return this.#withClaim(id, (shelf) => shelf.delete(id));
      const summary = newSummary(await this.#unusedName('Untitled shot'));
      const release = await claim(summary.id);
      this.#untilThumbnail = Infinity;
      await this.#shelf?.delete(id);
      this.#show(replacement, summary, release, false);
    });
  }

  /** Runs something slow with no other shot being opened meanwhile, once those that are being opened are on show. */
  inTurn<T>(action: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(action);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #withClaim(id: string, action: (shelf: Shelf) => Promise<void>): Promise<void> {
    const release = await claim(id);
    if (!release && canClaim()) throw new Error('it is open in another tab. Do it there, or close that tab first');
    await action(this.#shelf as Shelf).finally(release);
  }

  async #read(id: string): Promise<{ summary: Summary; content: Content }> {
    const shelf = this.#shelf as Shelf;
    const [summary, work, source] = await Promise.all([
      shelf.get('summaries', id),
      shelf.get('works', id),
      shelf.get('models', id),
    ]);
    if (!summary || !work) throw new Error('it has been deleted in another tab');
    const shot = readSavedShot(JSON.parse(work.shot));
    let model: Model | null = null;
    if (source) {
      await attempt(`Could not bring back ${source.file.name}`, async () => {
        model = await readModel(source, this.#studio.stage.renderer);
      });
    }
    return { summary, content: { ...work, shot, model } };
  }

  /** Saves the file of a stored shot as it is, whether or not it can be read. */
  async download({ id, name }: Summary): Promise<void> {
    const work = await this.#shelf?.get('works', id);
    if (!work) throw new Error('it has been deleted in another tab');
    downloadShot(work.shot, name);
  }

  #show(content: Content, summary: Summary, release: Release | undefined, stored: boolean): void {
    const studio = this.#studio;
    this.#loading = true;
    try {
      studio.editor.clearHistory();
      studio.load(content);
      if (content.shot) studio.editor.clearHistory();
    } finally {
      this.#loading = false;
    }
    this.#release?.();
    this.#release = release;
    this.#autosave.dismiss();
    this.#autosave = new Autosave(studio, this.#shelf, summary, stored);
    this.#untilThumbnail = summary.thumbnail ? Infinity : THUMBNAIL_DELAY;
  }

  #save(): void {
    this.#autosave.save();
    this.#untilThumbnail = THUMBNAIL_DELAY;
    if (this.#shelf) sessionStorage.setItem(TAB_KEY, this.current.id);
  }

  #drawThumbnail(): void {
    this.#untilThumbnail = Infinity;
    this.#autosave.setThumbnail(coverOf(this.#studio.shot, this.#studio));
  }

  async #flush(): Promise<void> {
    this.#studio.editor.commit();
    await this.#autosave.settle();
    if (this.#untilThumbnail < Infinity && this.#autosave.stored) this.#drawThumbnail();
  }

  async #mayLeave(): Promise<boolean> {
    await this.#flush();
    if (!this.saved) this.#save();
    await this.#flush();
    return this.saved || confirm(`“${this.current.name}” could not be saved in this browser. Leave it, and lose it?`);
  }

  async #unusedName(name: string): Promise<string> {
    const taken = new Set((await this.#shelf?.list())?.map((summary) => summary.name));
    let unused = name;
    for (let count = 2; taken.has(unused); count++) unused = `${name} ${count}`;
    return unused;
  }
}
