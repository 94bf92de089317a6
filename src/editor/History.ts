import type { WaypointPath } from '../path/WaypointPath.js';
import { restoreSnapshot, type Snapshot, sameFields, sameSnapshot } from './snapshot.js';

/** State of the application's own that is undone and redone along with the path. */
export interface ExtraState<State extends object = object> {
  /**
   * A new record of the state. A step is recorded when any of its fields differs from the last one's. Objects are
   * compared by identity.
   */
  save(): State;
  /** Puts back what `save` gave. It runs after the path has been put back. */
  restore(saved: State): void;
}

const MOST_STEPS = 200;
/** Each step lists every waypoint, so a very long path gets fewer steps. */
const MOST_LISTED = 20_000_000;

interface State extends Snapshot {
  readonly extra: object;
}

/** A state, and the selection to go with it. */
interface Step extends State {
  readonly selected: number | null;
}

/** Undo and redo by whole states. An edit that someone else made is just one more state, so it cannot be lost. */
export class History {
  readonly #path: WaypointPath;
  readonly #extra: ExtraState | undefined;
  readonly #past: Step[] = [];
  #future: Step[] = [];
  #present: State;

  constructor(path: WaypointPath, extra?: ExtraState) {
    this.#path = path;
    this.#extra = extra;
    this.#present = this.#read();
  }

  get canUndo(): boolean {
    return this.#past.length > 0 || this.#pending;
  }

  get canRedo(): boolean {
    return this.#future.length > 0 && !this.#pending;
  }

  /** Makes a step of whatever changed since the last one, and says whether anything did. */
  commit(selectedBefore: number | null): boolean {
    if (!this.#pending) return false;
    this.#past.push({ ...this.#present, selected: selectedBefore });
    this.#future = [];
    this.#present = this.#read();
    const room = Math.min(MOST_STEPS, Math.ceil(MOST_LISTED / this.#path.waypoints.length));
    this.#past.splice(0, this.#past.length - room);
    return true;
  }

  /** Drops whatever changed since the last step. */
  revert(): void {
    if (this.#pending) this.#restore(this.#present);
  }

  /** Goes one step back or forward, and returns that step if there was one. */
  travel(direction: 'undo' | 'redo', selected: number | null): Step | undefined {
    const [from, to] = direction === 'undo' ? [this.#past, this.#future] : [this.#future, this.#past];
    const step = from.pop();
    if (!step) return undefined;
    to.push({ ...this.#present, selected });
    this.#restore(step);
    return step;
  }

  /** Forgets every step. */
  clear(): void {
    this.#past.length = 0;
    this.#future = [];
    this.#present = this.#read();
  }

  /** Whether anything changed since the last step. */
  get #pending(): boolean {
    const now = this.#read();
    return !sameSnapshot(this.#present, now) || !sameFields(this.#present.extra, now.extra);
  }

  #read(): State {
    return { waypoints: this.#path.waypoints, settings: this.#path.settings, extra: this.#extra?.save() ?? {} };
  }

  #restore(state: State): void {
    restoreSnapshot(this.#path, state);
    this.#extra?.restore(state.extra);
    // Read afresh, so that rounding in the application's `restore` does not pass for a new edit.
    this.#present = this.#read();
  }
}
