import type { ModelSource, Scenery } from '../world/scenery.js';
import type { TurretSettings } from '../world/Turret.js';

/** One tab's work. */
export interface Work {
  /** A saved follower, as JSON text. */
  readonly shot: string;
  readonly scenery: Scenery;
  readonly turret: TurretSettings;
}

/** Models are stored apart, as they are large and seldom change. `times` says when each tab last saved. */
const STORES = ['works', 'models', 'times'];
/** The work of this many tabs is kept. */
const MOST_TABS = 8;

function answer<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Each tab's work, in IndexedDB, which unlike localStorage has room for long recordings and for models. */
export class Shelf {
  readonly #database: IDBDatabase;

  private constructor(database: IDBDatabase) {
    this.#database = database;
  }

  static async open(): Promise<Shelf> {
    const request = indexedDB.open('three-path-follower-studio');
    request.onupgradeneeded = () => STORES.map((name) => request.result.createObjectStore(name));
    return new Shelf(await answer(request));
  }

  /** The work of this tab, or failing that of the one that saved last. Clears out the oldest. */
  async take(tab: string | null): Promise<{ tab: string; work: Work; model?: ModelSource } | undefined> {
    const transaction = this.#database.transaction(STORES, 'readwrite');
    const [works, models, times] = STORES.map((name) => transaction.objectStore(name));
    const saves: { tab: string; time: number }[] = await answer(times.getAll());
    saves.sort((a, b) => Number(b.tab === tab) - Number(a.tab === tab) || b.time - a.time);
    for (const old of saves.slice(MOST_TABS)) for (const store of [works, models, times]) store.delete(old.tab);
    if (!saves.length) return undefined;
    const found = saves[0].tab;
    return { tab: found, work: await answer(works.get(found)), model: (await answer(models.get(found))) ?? undefined };
  }

  put(tab: string, work: Work): Promise<void> {
    return this.#write(tab, { works: work, times: { tab, time: Date.now() } });
  }

  putModel(tab: string, model: ModelSource | null): Promise<void> {
    return this.#write(tab, { models: model });
  }

  /** Writes a value to each of the named stores, all or none. */
  #write(tab: string, values: Record<string, unknown>): Promise<void> {
    return new Promise((resolve, reject) => {
      const transaction = this.#database.transaction(Object.keys(values), 'readwrite');
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      for (const [store, value] of Object.entries(values)) transaction.objectStore(store).put(value, tab);
      // At once, or a reload straight after an edit would abort it.
      transaction.commit();
    });
  }
}
