import { Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { Ruler } from '../math/Ruler.js';
import type { Place } from './Place.js';

/*
 * A key starts one of two kinds of stretch. A carried one blends its up vector into the next key's. A settling one
 * is upright but for a roll that eases to nothing over its reach.
 */
const UP = 0;
const ROLL = 3;
const REACH = 4;
const SETTLED_AT = 5;
const STRIDE = 6;

const carriedUp = /* @__PURE__ */ new Vector3();

/** From `distance` on, frames are carried along if `reach` is 0. Otherwise `roll` eases out over `reach`. */
export interface HorizonKey {
  readonly distance: number;
  readonly up: Vector3;
  readonly roll: number;
  readonly reach: number;
}

/** Which way is up at each distance along a path that has steep stretches. */
export class Horizon {
  readonly #up: Vector3;
  readonly #keys: Float64Array;
  readonly #ruler: Ruler;
  /** Roll for each unit of distance that makes a closed path's frames meet, where they never settle upright. */
  readonly #drift: number = 0;

  /** The first key may start before 0, if it runs on from the lap before. */
  constructor(keys: readonly HorizonKey[], up: Vector3, length: number, seamRoll: number) {
    this.#up = up;
    this.#keys = new Float64Array((keys.length + 1) * STRIDE);
    [...keys, keys[keys.length - 1]].forEach(({ distance, up, roll, reach }, index) => {
      this.#keys.set([up.x, up.y, up.z, roll, reach, distance + reach], index * STRIDE);
    });
    this.#ruler = new Ruler(Float64Array.from([...keys.map((key) => Math.max(key.distance, 0)), length]));
    this.#drift = seamRoll / length;
  }

  /** Levels the frame of a place that has its `distance` and `forward`. */
  level(place: Place): void {
    const { distance } = place;
    const keys = this.#keys;
    this.#ruler.sought = distance;
    const key = this.#ruler.find();
    const at = key * STRIDE;
    place.roll = this.#drift * distance;
    if (keys[at + REACH] > 0) {
      if (distance < keys[at + SETTLED_AT]) this.#settle(place, at);
      place.level(this.#up).lean();
    } else {
      this.#carry(place, key);
    }
  }

  #settle(place: Place, at: number): void {
    const keys = this.#keys;
    place.roll += keys[at + ROLL] * smoothstep((keys[at + SETTLED_AT] - place.distance) / keys[at + REACH]);
  }

  #carry(place: Place, key: number): void {
    const keys = this.#keys;
    const { marks } = this.#ruler;
    const later = (place.distance - marks[key]) / (marks[key + 1] - marks[key]) || 0;
    const from = key * STRIDE + UP;
    const to = from + STRIDE;
    carriedUp.x = keys[from] + later * (keys[to] - keys[from]);
    carriedUp.y = keys[from + 1] + later * (keys[to + 1] - keys[from + 1]);
    carriedUp.z = keys[from + 2] + later * (keys[to + 2] - keys[from + 2]);
    place.level(carriedUp).lean();
  }
}
