import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import type { ModelSource, Scenery } from '../world/scenery.js';
import type { TurretSettings } from '../world/Turret.js';

/** What the Recent list shows of a stored shot. */
export interface Summary {
  readonly id: string;
  readonly name: string;
  /** When it was last edited, in milliseconds since 1970. */
  readonly time: number;
  /** The address of an image. */
  readonly thumbnail?: string;
}

/** A shot and its surroundings, but for the model. */
export interface Work {
  /** A saved follower, as JSON text. */
  readonly shot: string;
  readonly scenery: Scenery;
  readonly turret: TurretSettings;
}

/** The parts of a stored shot, each in a store of its own: the list needs only the first, and a model seldom changes. */
interface Parts {
  summaries: Summary;
  works: Work;
  models: ModelSource | null;
}

type Schema = DBSchema & { [Store in keyof Parts]: { key: string; value: Parts[Store] } };

const STORES = ['summaries', 'works', 'models'] as const;

type Upgrade = IDBPTransaction<unknown, string[], 'versionchange'>;

/** Version 1 had the same works and models, and in place of summaries the time at which each tab last saved. */
async function upgradeFrom(version: number, transaction: Upgrade): Promise<void> {
  const { db: database } = transaction;
  for (const store of STORES) if (!database.objectStoreNames.contains(store)) database.createObjectStore(store);
  if (version === 0) return;
  const saves: { tab: string; time: number }[] = await transaction.objectStore('times').getAll();
  for (const [index, { tab: id, time }] of saves.sort((a, b) => a.time - b.time).entries())
    await transaction.objectStore('summaries').put({ id, name: `Earlier shot ${index + 1}`, time }, id);
  database.deleteObjectStore('times');
}

/** An upgrade is one transaction, so one that fails leaves all as it was. */
function openDatabase(blocked: () => void): Promise<IDBPDatabase> {
  return new Promise((resolve, reject) => {
    const upgrade = (_: IDBPDatabase, version: number, __: unknown, transaction: Upgrade): void =>
      void Promise.all([transaction.done, upgradeFrom(version, transaction)]).catch(reject);
    openDB('three-path-follower-studio', 2, { blocked, upgrade }).then(resolve, reject);
  });
}

/** The stored shots, in IndexedDB, which has room for long recordings and for models. */
export class Shelf {
  readonly #database: IDBPDatabase<Schema>;

  private constructor(database: IDBPDatabase<Schema>) {
    this.#database = database;
  }

  /** Calls `onBlocked`, and waits, if a tab that runs an earlier studio has the storage open. */
  static async open(onBlocked: () => void): Promise<Shelf> {
    return new Shelf((await openDatabase(onBlocked)) as IDBPDatabase<Schema>);
  }

  /** Every shot, the last edited first. */
  async list(): Promise<Summary[]> {
    return (await this.#database.getAll('summaries')).sort((a, b) => b.time - a.time);
  }

  /** One part of a shot. */
  get<Store extends keyof Parts>(store: Store, id: string): Promise<Schema[Store]['value'] | undefined> {
    return this.#database.get(store, id);
  }

  /** Writes some parts of a shot, all or none. */
  async put(id: string, parts: Partial<Parts>): Promise<void> {
    const stores = STORES.filter((store) => store in parts);
    const transaction = this.#database.transaction(stores, 'readwrite');
    const writes = stores.map((store) => transaction.objectStore(store).put(parts[store] ?? null, id));
    // At once, or a reload straight after an edit would abort it.
    transaction.commit();
    await Promise.all([transaction.done, ...writes]);
  }

  async delete(id: string): Promise<void> {
    const transaction = this.#database.transaction(STORES, 'readwrite');
    await Promise.all([transaction.done, ...STORES.map((store) => transaction.objectStore(store).delete(id))]);
  }
}
