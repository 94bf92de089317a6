import type { Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { clamp } from '../core/range.js';
import { type Frame, STEEP } from '../math/Frame.js';
import type { Spline } from '../spline/Spline.js';
import { forEachStation, isShallow } from './bends.js';
import { Horizon, type HorizonKey } from './Horizon.js';
import { Place } from './Place.js';

/** The tangent of the angle whose sine is `STEEP`. */
const STEEP_SLOPE = 2.747;
/** A steep stretch under this share of its leg is the tip of a hairpin, and no half loop. */
const HAIRPIN = 0.02;
/** The cosine of 10°: enough of a turn to tell where a path is curving, whatever noise its waypoints have. */
const TELLING_TURN = 0.985;
/** A half roll takes this many times the distance in which the path has just turned 10°: about two radii. */
const ROLL_REACH = 11;
const MOST_LAPS = 4;

const probe = /* @__PURE__ */ new Place();

/** Works out which way is up all along a spline. Gives nothing if upright frames do everywhere. */
export function traceHorizon(spline: Spline, up: Vector3): Horizon | undefined {
  const legs: number[] = [];
  for (let leg = 0; leg < spline.legCount; leg++) if (spline.legLength(leg) > 0) legs.push(leg);
  const shallow = legs.map((leg) => isShallow(spline, leg, up, STEEP_SLOPE));
  if (!shallow.includes(false)) return;

  const tracer = new Tracer(spline, up, legs, shallow);
  tracer.traceLap();
  // A closed path starts as the lap before ended. Going round again soon makes the two agree.
  let seamRoll = 0;
  for (let lap = 1; spline.closed && lap < MOST_LAPS && !(lap === 1 && tracer.isUpright()); lap++) {
    const startUp = tracer.currentFrame().up.clone();
    tracer.startNextLap();
    tracer.traceLap();
    seamRoll = tracer.currentFrame().rollToward(startUp);
    if (Math.abs(seamRoll) < 1e-12) break;
  }
  return new Horizon(tracer.keys, up, spline.length, Math.abs(seamRoll) < 1e-12 ? 0 : seamRoll);
}

/** Turns a frame onto a new direction by the smallest rotation. One that doubles straight back keeps its up. */
function carry(frame: Frame, forward: Vector3): void {
  const alignment = 1 + frame.forward.dot(forward);
  if (alignment > 1e-9) frame.up.addScaledVector(frame.forward.add(forward), -frame.up.dot(forward) / alignment);
  frame.forward.copy(forward);
  frame.level(frame.up);
}

/** Walks a spline station by station, and leaves a key wherever frames are not simply upright. */
class Tracer {
  keys: HorizonKey[];
  readonly #spline: Spline;
  readonly #up: Vector3;
  readonly #legs: number[];
  readonly #shallow: boolean[];
  /** The last station. Its `left` and `up` are kept only while carrying. */
  readonly #last = new Place();
  #carryingSince = 0;
  #invertedUntil = 0;
  /** The shortest distance in which the path has clearly turned, since carrying began. */
  #tightestBend = Infinity;

  constructor(spline: Spline, up: Vector3, legs: number[], shallow: boolean[]) {
    this.#spline = spline;
    this.#up = up;
    this.#legs = legs;
    this.#shallow = shallow;
    this.keys = [this.#firstKey()];
  }

  get #key(): HorizonKey {
    return this.keys[this.keys.length - 1];
  }

  traceLap(): void {
    const last = this.#last;
    this.#legs.forEach((leg, i) => {
      if (this.#key.reach === 0 || !this.#shallow[i]) {
        forEachStation(this.#spline, leg, 4, (station) => this.#visit(station));
      } else if (!this.#shallow[i + 1]) {
        last.leg = leg;
        last.t = 1;
        this.#spline.arcs.measure(last);
        this.#spline.tangent(last, last.forward);
      }
    });
  }

  /** Whether the lap began and ended upright, with nothing left over. */
  isUpright(): boolean {
    const { distance, reach, roll } = this.#key;
    return this.keys[0].reach > 0 && reach > 0 && (roll === 0 || distance + reach <= this.#spline.length);
  }

  startNextLap(): void {
    const { length } = this.#spline;
    this.keys = [{ ...this.#key, distance: this.#key.distance - length }];
    this.#last.distance = 0;
    this.#carryingSince -= length;
    this.#invertedUntil -= length;
  }

  currentFrame(): Frame {
    const last = this.#last;
    const { distance, roll, reach } = this.#key;
    if (reach === 0) return last;
    last.roll = roll * smoothstep(Math.max(distance + reach - last.distance, 0) / reach);
    return last.level(this.#up).lean();
  }

  /** A path that starts steep starts with the frame that will come out of that stretch upright. */
  #firstKey(): HorizonKey {
    const tangents: Vector3[] = [];
    let steep = true;
    for (const leg of this.#legs) {
      if (!steep) break;
      forEachStation(this.#spline, leg, 4, ({ forward }) => {
        if (steep) tangents.push(forward.clone());
        steep &&= this.#isSteep(forward);
      });
    }
    if (steep) tangents.length = 1;
    const last = this.#last;
    last.forward.copy(tangents[tangents.length - 1]);
    last.level(this.#up);
    for (const tangent of tangents.reverse()) carry(last, tangent);
    return { distance: 0, up: last.up.clone(), roll: 0, reach: this.#isSteep(last.forward) ? 0 : 1 };
  }

  #isSteep(forward: Vector3): boolean {
    return Math.abs(forward.dot(this.#up)) > STEEP;
  }

  #visit({ leg, distance, forward }: Place): void {
    const last = this.#last;
    const steep = this.#isSteep(forward);
    if (steep && this.#key.reach > 0) {
      this.keys.push({ distance: last.distance, up: this.currentFrame().up.clone(), roll: 0, reach: 0 });
      this.#carryingSince = last.distance;
      this.#tightestBend = Infinity;
    }
    last.distance = distance;
    if (this.#key.reach > 0) {
      last.forward.copy(forward);
      return;
    }
    carry(last, forward);
    if (!steep && distance - this.#carryingSince < HAIRPIN * this.#spline.legLength(leg)) this.#untwist();
    const up = last.up.clone();
    const carried = steep || distance < this.#invertedUntil;
    this.keys.push(carried ? { distance, up, roll: 0, reach: 0 } : this.#keyOnComingOut(leg, up));
  }

  /** Twists the frames that have just been carried, a little more at each key, so that they come out upright. */
  #untwist(): void {
    const { keys } = this;
    const last = this.#last;
    const roll = last.rollToward(this.#up);
    let first = keys.length - 1;
    while (first > 0 && keys[first - 1].reach === 0) first--;
    for (let i = first + 1; i < keys.length; i++) {
      probe.distance = keys[i].distance;
      this.#spline.locate(probe);
      this.#spline.tangent(probe, probe.forward);
      probe.roll = (roll * (i - first)) / (keys.length - first);
      keys[i].up.copy(probe.level(keys[i].up).lean().up);
    }
    last.level(this.#up);
  }

  /** The key where a carried frame is no longer steep: it settles upright, unless it is going over a loop. */
  #keyOnComingOut(leg: number, up: Vector3): HorizonKey {
    const { distance } = this.#last;
    const { length, closed } = this.#spline;
    this.#tightestBend = Math.min(this.#tightestBend, this.#distanceToTurn(-1, distance - this.#carryingSince));
    let reach = Math.max(ROLL_REACH * this.#tightestBend, this.#spline.legLength(leg) / 2);

    if (up.dot(this.#up) < 0) {
      const ahead = this.#distanceToTurn(1, reach);
      const turn = probe.forward.sub(this.#last.forward);
      if (ahead < reach && turn.dot(up) > turn.length() / 2) {
        this.#invertedUntil = distance + ahead / 2;
        return { distance, up, roll: 0, reach: 0 };
      }
    }
    const roll = -this.#last.rollToward(this.#up);
    // A smaller roll takes less room, at the same angular acceleration. It hurries a little to finish before the end.
    reach *= Math.sqrt(Math.abs(roll) / Math.PI);
    if (!closed) reach = clamp(length - distance, reach / 3, reach);
    return { distance, up, roll, reach: reach || 1 };
  }

  /** How far ahead (+1) or behind (−1) the tangent has clearly turned, up to `limit`. Leaves `probe` there. */
  #distanceToTurn(direction: number, limit: number): number {
    for (let span = limit / 256; span > 0 && span < limit; span *= 1.2) {
      probe.distance = this.#last.distance + direction * span;
      this.#spline.locate(probe);
      if (this.#spline.tangent(probe, probe.forward).dot(this.#last.forward) < TELLING_TURN) return span;
    }
    return limit;
  }
}
