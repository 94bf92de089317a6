import { legsKept, trimRun } from '../path/EditLog.js';
import { listedStops } from '../path/KeyStops.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { rolledStops, type UprightFrames } from '../path/UprightFrames.js';
import type { Run } from '../spline/runs.js';
import { bend } from '../timing/BentStretch.js';
import { areAlike, type Stretch } from '../timing/Stretch.js';
import type { LegLimits } from '../timing/Stretches.js';
import { LegTurns } from './LegTurns.js';
import { aimedStops, type RotationKeys } from './RotationKeys.js';

/** What holds the speed down on each leg of a long path. After an edit, it works out only the legs nearby. */
export class LegCache implements LegLimits {
  readonly slows: boolean;
  readonly #lateralAcceleration: number;
  readonly #geometry: PathGeometry;
  readonly #turns: LegTurns;
  /** By leg, its turn, or −1 until that is needed, and its stretch. */
  readonly #angles: Float64Array;
  readonly #stretches: Stretch[];

  /** `earlier` must have been made with the same options. */
  constructor(
    frames: UprightFrames,
    keys: RotationKeys | undefined,
    turns: boolean,
    lateralAcceleration = Infinity,
    earlier?: LegCache,
  ) {
    const geometry = frames.geometry;
    this.slows = lateralAcceleration < Infinity;
    this.#lateralAcceleration = lateralAcceleration;
    this.#geometry = geometry;
    this.#turns = new LegTurns(frames, keys, turns);
    this.#angles = new Float64Array(geometry.legCount).fill(-1);
    this.#stretches = new Array(geometry.legCount);
    if (!earlier) return;
    for (const { from, to, count } of this.#keptFrom(earlier.#geometry, !!keys)) {
      this.#angles.set(earlier.#angles.subarray(from, from + count), to);
      for (let i = 0; i < count; i++) this.#stretches[to + i] = earlier.#stretches[from + i];
    }
  }

  /** A turn on the spot may depend on keys of any kind, far away, and so is not kept. */
  readonly angleOn = (leg: number): number => {
    if (this.#angles[leg] >= 0) return this.#angles[leg];
    const angle = this.#turns.angleOn(leg);
    if (this.#geometry.legLength(leg) > 0) this.#angles[leg] = angle;
    return angle;
  };

  readonly stretchOn = (leg: number, draft: Stretch): Stretch => {
    const known = this.#stretches;
    if (!areAlike(known[leg], draft))
      known[leg] =
        this.slows && draft.cruises ? bend(this.#geometry, leg, draft, this.#lateralAcceleration) : draft.clone();
    return known[leg];
  };

  /** The runs of legs whose limits are as they were. */
  #keptFrom(earlier: PathGeometry, isKeyed: boolean): Run[] {
    const geometry = this.#geometry;
    let runs = legsKept(earlier, geometry);
    const trim = (inward: (stop: number, direction: number) => number): void => {
      runs = runs.flatMap((run) => trimRun(run, earlier, geometry, inward));
    };
    // A corner is seen from the leg after it, and a turn between two keys depends on all that lies between them.
    trim((stop, direction) => stop + direction);
    for (const stopsOf of isKeyed ? [rolledStops, aimedStops] : []) {
      const stops = listedStops(geometry, stopsOf(geometry));
      if (stopsOf(geometry).length + stopsOf(earlier).length > 0)
        trim((stop, direction) => (direction > 0 ? stops.after(stop) : stops.before(stop)));
    }
    return runs;
  }
}
