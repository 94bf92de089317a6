import type { WaypointPath } from '../path/WaypointPath.js';

/** One waypoint, followed through edits that move it up or down the list. */
export class Selection {
  readonly #path: WaypointPath;
  #index = -1;
  #id = -1;

  constructor(path: WaypointPath) {
    this.#path = path;
  }

  /** `null` if nothing is selected, or the waypoint is gone. */
  get index(): number | null {
    const { ids } = this.#path;
    if (this.#index >= 0 && ids[this.#index] !== this.#id) this.#index = ids.indexOf(this.#id);
    return this.#index < 0 ? null : this.#index;
  }

  set index(index: number | null) {
    this.#index = index ?? -1;
    this.#id = this.#path.ids[this.#index];
  }
}
