import type { WaypointPath } from '../path/WaypointPath.js';
import { restoreSnapshot, type Snapshot, sameFields, sameSnapshot, takeSnapshot } from './snapshot.js';

/** State of the application's own that is undone and redone along with the path. */
export interface ExtraState<State extends object = object> {
  /** A new record of the state. A step is recorded when any of its fields differs from the last one's. */
  save(): State;
  /** Puts back what `save` gave. It runs after the path has been put back. */
  restore(saved: State): void;
}

const MOST_STEPS = 200;
/** Each step lists every waypoint, so a very long path gets fewer steps. */
const MOST_LISTED = 20_000_000;

interface State {
  readonly path: Snapshot;
  readonly extra: object;
}

interface Step {
  readonly state: State;
  /** The selection to go with the state. */
  readonly selected: number | null;
}

/** Undo and redo by whole states. An edit that someone else made is just one more state, so it cannot be lost. */
export class History {
  readonly #path: WaypointPath;
  readonly #extra: ExtraState | undefined;
  readonly #past: Step[] = [];
  #future: Step[] = [];
  #present: State;
  /** The path's revision when it was last known to equal `#present`. */
  #revision: number;

  constructor(path: WaypointPath, extra?: ExtraState) {
    this.#path = path;
    this.#extra = extra;
    this.#present = this.#read();
    this.#revision = path.revision;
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
    this.#past.push({ state: this.#present, selected: selectedBefore });
    this.#future = [];
    this.#settle(this.#read());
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
    to.push({ state: this.#present, selected });
    this.#restore(step.state);
    return step;
  }

  /** Forgets every step. */
  clear(): void {
    this.#past.length = 0;
    this.#future = [];
    this.#settle(this.#read());
  }

  /** Whether anything changed since the last step. */
  get #pending(): boolean {
    if (this.#revision !== this.#path.revision) {
      if (!sameSnapshot(this.#present.path, takeSnapshot(this.#path))) return true;
      this.#revision = this.#path.revision;
    }
    return this.#extra !== undefined && !sameFields(this.#present.extra, this.#extra.save());
  }

  #read(): State {
    return { path: takeSnapshot(this.#path), extra: this.#extra?.save() ?? {} };
  }

  #restore(state: State): void {
    restoreSnapshot(this.#path, state.path);
    this.#extra?.restore(state.extra);
    // Read afresh, so that rounding in the application's `restore` does not pass for a new edit.
    this.#settle(this.#read());
  }

  #settle(state: State): void {
    this.#present = state;
    this.#revision = this.#path.revision;
  }
}
