import type { PathGeometry } from '../path/PathGeometry.js';
import { PlaceMap } from '../path/PlaceMap.js';
import type { WaypointPath } from '../path/WaypointPath.js';

/** One waypoint, followed through edits that move it up or down the list. */
export class Selection {
  readonly #path: WaypointPath;
  #index = -1;
  /** The geometry that the index counts in. */
  #geometry: PathGeometry | undefined;

  constructor(path: WaypointPath) {
    this.#path = path;
  }

  /** `null` if nothing is selected, or the waypoint is gone. */
  get index(): number | null {
    if (this.#index < 0) return null;
    const { geometry } = this.#path;
    if (geometry !== this.#geometry)
      this.index = geometry && this.#geometry ? new PlaceMap(this.#geometry, geometry).waypoint(this.#index) : null;
    return this.#index < 0 ? null : this.#index;
  }

  set index(index: number | null) {
    this.#index = index ?? -1;
    this.#geometry = this.#index < 0 ? undefined : this.#path.geometry;
  }
}
