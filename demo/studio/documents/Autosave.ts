import { warn } from '../notices.js';
import type { Studio } from '../Studio.js';
import type { ModelSource } from '../world/scenery.js';
import type { Shelf, Summary } from './Shelf.js';

/** Why a write failed, in plain words. */
function causeOf(error: unknown): unknown {
  const isFull = (error as Error | null)?.name === 'QuotaExceededError';
  return isFull ? 'the browser’s storage is full. Deleting shots under Recent makes room' : error;
}

/** Writes what the studio shows to one stored shot, and says so for as long as that fails. */
export class Autosave {
  summary: Summary;
  /** Whether the shot is in storage yet. The sample, or a copy, gets there with its first edit. */
  stored: boolean;
  readonly #studio: Studio;
  readonly #shelf: Shelf | undefined;
  /** Undefined if it is not known. */
  #storedModel: ModelSource | null | undefined;
  readonly #writes = new Set<Promise<void>>();
  #failure: HTMLElement | undefined;

  constructor(studio: Studio, shelf: Shelf | undefined, summary: Summary, stored: boolean) {
    this.#studio = studio;
    this.#shelf = shelf;
    this.summary = summary;
    this.stored = stored;
    // A stored model that failed to load counts as null here, and so is not overwritten.
    if (stored) this.#storedModel = studio.world.model?.source ?? null;
  }

  /** Whether closing the page now would lose nothing. */
  get safe(): boolean {
    return !this.#failure && this.#writes.size === 0;
  }

  /** Resolves when the writes that are under way have ended, well or badly. */
  async settle(): Promise<void> {
    await Promise.all(this.#writes);
  }

  save(): void {
    const write = this.#write().finally(() => this.#writes.delete(write));
    this.#writes.add(write);
  }

  /** Stores a new picture. It is no edit, and losing it loses no work. */
  async setThumbnail(thumbnail: string): Promise<void> {
    this.summary = { ...this.summary, thumbnail };
    if (this.stored) await this.#shelf?.put(this.summary.id, { summaries: this.summary }).catch(() => undefined);
  }

  /** Takes down the notice of a failure. */
  dismiss(): void {
    this.#failure?.remove();
    this.#failure = undefined;
  }

  async #write(): Promise<void> {
    const { shot, world } = this.#studio;
    const { id } = this.summary;
    const model = world.model?.source ?? null;
    const modelChanged = model !== this.#storedModel;
    let outcome = 'This shot is not being saved, so use Save JSON to keep it';
    try {
      if (!this.#shelf) throw new Error('the browser gives this page no storage, as in some private windows');
      this.summary = { ...this.summary, time: Date.now() };
      this.#storedModel = model;
      const works = { shot: JSON.stringify(shot), scenery: world.scenery, turret: world.turret.settings };
      // Written apart, so that a model too large to store cannot take the shot down too.
      const [shotWrite, modelWrite] = await Promise.allSettled([
        this.#shelf.put(id, { summaries: this.summary, works }),
        modelChanged && this.#shelf.put(id, { models: model }),
      ]);
      if (shotWrite.status === 'rejected') throw shotWrite.reason;
      // Asks the browser not to clear the shots out when the disk runs low.
      if (!this.stored) navigator.storage?.persist();
      this.stored = true;
      outcome = 'The shot is saved without its model, so keep the model’s file';
      if (modelWrite.status === 'rejected') throw modelWrite.reason;
      // An earlier write of the model may have failed since this one began.
      if (this.#storedModel !== undefined) this.dismiss();
    } catch (error) {
      if (modelChanged) this.#storedModel = undefined;
      this.dismiss();
      this.#failure = warn(outcome, causeOf(error));
    }
  }
}
