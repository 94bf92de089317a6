import { legsKept, trimRun } from '../path/EditLog.js';
import { listedStops } from '../path/KeyStops.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { rolledStops, type UprightFrames } from '../path/UprightFrames.js';
import type { Run } from '../spline/runs.js';
import { bend } from '../timing/BentStretch.js';
import type { Stretch } from '../timing/Stretch.js';
import type { LegLimits } from '../timing/Timing.js';
import { LegTurns } from './LegTurns.js';
import { aimedStops, type RotationKeys } from './RotationKeys.js';

/** What holds the speed down on each leg of a long path. After an edit, it works out only the legs nearby. */
export class LegCache implements LegLimits {
  readonly limitSpeed: LegLimits['limitSpeed'];
  readonly #geometry: PathGeometry;
  readonly #turns: LegTurns;
  /** By leg, the turns between keys, or −1 until one is needed, and the stretches of bends. Each is empty if it has no use. */
  readonly #angles: Float64Array;
  readonly #bent: (Stretch | undefined)[];

  /** `earlier` must have been made with the same options. */
  constructor(
    frames: UprightFrames,
    keys: RotationKeys | undefined,
    turns: boolean,
    lateralAcceleration = Infinity,
    earlier?: LegCache,
  ) {
    const geometry = frames.geometry;
    const slows = lateralAcceleration < Infinity;
    this.#geometry = geometry;
    this.#turns = new LegTurns(frames, keys, turns);
    this.#angles = new Float64Array(keys ? geometry.legCount : 0).fill(-1);
    this.#bent = new Array(slows ? geometry.legCount : 0);
    if (slows) this.limitSpeed = (leg, stretch): Stretch => this.#bend(leg, stretch, lateralAcceleration);
    if (!earlier || !(keys || slows)) return;
    for (const { from, to, count } of this.#keptFrom(earlier.#geometry)) {
      if (keys) this.#angles.set(earlier.#angles.subarray(from, from + count), to);
      for (let i = 0; slows && i < count; i++) this.#bent[to + i] = earlier.#bent[from + i];
    }
  }

  /** A turn on the spot may depend on keys of any kind, far away, and so is not kept. */
  readonly angleOn = (leg: number): number => {
    const angles = this.#angles;
    if (angles.length === 0 || this.#geometry.legLength(leg) === 0) return this.#turns.angleOn(leg);
    if (angles[leg] < 0) angles[leg] = this.#turns.angleOn(leg);
    return angles[leg];
  };

  #bend(leg: number, stretch: Stretch, lateralAcceleration: number): Stretch {
    const { ownSpeed, borrows, limit } = stretch;
    const known = this.#bent[leg];
    if (known?.ownSpeed === ownSpeed && known.borrows === borrows && known.limit === limit) return known;
    this.#bent[leg] = bend(this.#geometry, leg, stretch, lateralAcceleration);
    return this.#bent[leg];
  }

  /** The runs of legs whose limits are as they were. */
  #keptFrom(earlier: PathGeometry): Run[] {
    const geometry = this.#geometry;
    if (earlier === geometry) return [{ from: 0, to: 0, count: geometry.legCount }];
    let runs = legsKept(earlier, geometry);
    const trim = (inward: (stop: number, direction: number) => number): void => {
      runs = runs.flatMap((run) => trimRun(run, earlier, geometry, inward));
    };
    // A corner is seen from the leg after it, and a turn between two keys depends on all that lies between them.
    trim((stop, direction) => stop + direction);
    for (const stopsOf of this.#angles.length > 0 ? [rolledStops, aimedStops] : []) {
      const stops = listedStops(geometry, stopsOf(geometry));
      if (stopsOf(geometry).length + stopsOf(earlier).length > 0)
        trim((stop, direction) => (direction > 0 ? stops.after(stop) : stops.before(stop)));
    }
    return runs;
  }
}
