import { lerp } from '../core/lerp.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { PathSample } from '../path/PathSample.js';
import { stationsOn } from '../path/stations.js';
import { curvatureAt } from '../spline/curvature.js';
import { type AddSegment, type Pace, Stretch, sweep } from './Stretch.js';

/** Tangents that agree less than this meet at a corner: about 1°. */
const CORNER = 0.99985;

const probe = /* @__PURE__ */ new PathSample();

/** A short part of a leg, slow enough for its tightest curvature. */
class Arc extends Stretch {
  /** Whether it starts at a corner, which is passed at rest. */
  afterCorner = false;

  override topSpeed(pace: Pace, side = 1): number {
    return side < 0 && this.afterCorner ? 0 : super.topSpeed(pace);
  }

  /** Along a bend, one gentle ramp for each arc spares the speed a staircase. */
  override seconds(pace: Pace, entry: number, exit: number, add?: AddSegment): number {
    const isGentle = this.limit < (this.ownSpeed || pace.speed) && entry + exit > 1.5 * this.topSpeed(pace);
    if (!isGentle) return super.seconds(pace, entry, exit, add);
    const seconds = (2 * this.length) / (entry + exit);
    add?.(seconds, this.length, entry, exit);
    return seconds;
  }
}

/** The stretch of a leg whose speed keeps to a limit on sideways acceleration. It remembers what its arcs last took. */
export class BentStretch extends Stretch {
  readonly #arcs: readonly Arc[];
  /** The pace that it was last asked about, and then the most speed at each end, whatever lies beyond. */
  #pace: Pace | undefined;
  #mostEntry = 0.5;
  #mostExit = 0.5;
  /** The last answer of `seconds`, and the speeds that it was for. */
  #seconds = 0.5;
  #entry = 0.5;
  #exit = 0.5;

  /** `whole` is the leg's own stretch. There must be an arc. */
  constructor(whole: Stretch, arcs: readonly Arc[]) {
    super(1, whole.length);
    Object.assign(this, whole);
    this.#arcs = arcs;
  }

  override clone(side = 1): Stretch {
    const arc = this.#arcs[side < 0 ? 0 : this.#arcs.length - 1];
    return Object.assign(super.clone(), { limit: side < 0 && arc.afterCorner ? 0 : arc.limit });
  }

  override topSpeed(pace: Pace, side = 1): number {
    this.#adopt(pace);
    return side < 0 ? this.#mostEntry : this.#mostExit;
  }

  override seconds(pace: Pace, entry: number, exit: number, add?: AddSegment): number {
    this.#adopt(pace);
    if (add || entry !== this.#entry || exit !== this.#exit) {
      const arcs = this.#arcs;
      const speeds = sweep(arcs, pace, entry, exit);
      this.#seconds = arcs.reduce((sum, arc, i) => sum + arc.seconds(pace, speeds[i], speeds[i + 1], add), 0);
      this.#entry = entry;
      this.#exit = exit;
    }
    return this.#seconds;
  }

  #adopt(pace: Pace): void {
    const old = this.#pace;
    if (pace.speed === old?.speed && pace.speedUp === old.speedUp && pace.acceleration === old.acceleration) return;
    const arcs = this.#arcs;
    const most = sweep(arcs, pace, arcs[0].topSpeed(pace, -1), arcs[arcs.length - 1].topSpeed(pace));
    this.#pace = pace;
    this.#mostEntry = most[0];
    this.#mostExit = most[arcs.length];
    this.#entry = -1;
  }
}

/** The stretch that stands in for that of one untimed leg. */
export function bend(geometry: PathGeometry, leg: number, whole: Stretch, lateralAcceleration: number): Stretch {
  const arcs: Arc[] = [];
  const spline = geometry.spline;
  const ownSpeed = whole.ownSpeed;
  const stations = stationsOn(geometry, leg, 8);
  spline.locate(stations[0].distance - 1e-9 * whole.length, probe);
  let afterCorner = geometry.joins(leg - 1) && spline.tangent(probe, probe.forward).dot(stations[0].forward) < CORNER;
  for (let i = 1; i < stations.length; i++) {
    const from = stations[i - 1];
    const to = stations[i];
    const length = to.distance - from.distance;
    afterCorner ||= from.forward.dot(to.forward) < 0;
    if (!(length > 0)) continue;
    const bendAt = (share: number): number => curvatureAt(spline, { distance: 0, leg, t: lerp(from.t, to.t, share) });
    // Curvature has no bound at a stall, but the turn made there is tiny. The mean keeps the ends in proportion.
    const mean = Math.max(bendAt(0.5), to.forward.distanceTo(from.forward) / length);
    const tightest = Math.max(mean, Math.min(2 * mean, Math.max(bendAt(0), bendAt(1))));
    const limit = Math.min(whole.limit, Math.sqrt(lateralAcceleration / tightest));
    arcs.push(Object.assign(new Arc(0, length), { ownSpeed, limit, afterCorner }));
    afterCorner = false;
  }
  return arcs.length > 0 ? new BentStretch(whole, arcs) : whole.clone();
}
