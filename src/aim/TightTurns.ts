import { Vector3 } from 'three';
import { Memo } from '../math/Memo.js';
import { angleBetween, Quat } from '../math/Quat.js';
import type { PathFrames } from '../path/PathFrames.js';
import { PathSample } from '../path/PathSample.js';
import { locateInTake } from '../path/stations.js';
import { locateAhead } from './alongPath.js';
import type { Bend, BendRules, Survey } from './Bends.js';

/** A turn is surveyed in this many steps to a reach. */
const STEPS = 24;
/** A leg that is under this share of the reach has no room to ease a turn. */
const SHORT_LEG = 0.25;
/** A chord under the first share of its arc spans a turn of about 10°, and one under the second spans a way back. */
const TURNING_CHORD = 0.996;
const RETURNING_CHORD = 0.5;

const probe = /* @__PURE__ */ new PathSample();
const ahead = /* @__PURE__ */ new PathSample();
const start = /* @__PURE__ */ new Vector3();

/** What says whether a turn is too tight. */
export interface TightTurnRules<Easing> extends BendRules {
  readonly lookAhead: number;
  /** The most distance that a turn is spread over, on either side. It is no less than `lookAhead`. */
  readonly reach: number;
  /** Gives none or one easing for a turn. */
  ease(bend: Bend): Easing[];
}

/**
 * Finds turns that their own legs have no room to ease: bends that are drawn with short legs, and places where the
 * path turns back within `lookAhead`. Each is known by the stop round which the chord is shortest.
 */
export class TightTurns<Easing> {
  readonly #frames: PathFrames;
  readonly #rules: TightTurnRules<Easing>;
  readonly #chords = new Memo((stop) => this.#chordAt(stop));
  readonly #isTight = new Memo((stop) => this.#isShortest(stop) && !!this.#bendAt(stop, 1 / 2, 1 / 2));
  readonly #easings = new Memo((stop) => {
    const bend = this.#bendAt(stop, this.#roomAt(stop, -1), this.#roomAt(stop, 1));
    return bend ? this.#rules.ease(bend) : [];
  });

  constructor(frames: PathFrames, rules: TightTurnRules<Easing>) {
    this.#frames = frames;
    this.#rules = rules;
  }

  /** The easings of the turns that may reach onto a leg. No two overlap. */
  near(leg: number): Easing[] {
    const { lookAhead, reach } = this.#rules;
    const easings: Easing[] = [];
    const add = (stop: number): boolean => {
      if (!this.#isTight.get(stop)) return false;
      easings.push(...this.#easings.get(stop));
      // No turn spreads past the next one, unless both are faced early.
      return !lookAhead;
    };
    add(leg);
    add(leg + 1);
    this.#find(leg, -1, 1, add);
    this.#find(leg + 1, 1, 1 + lookAhead / 2 / reach, add);
    return easings;
  }

  /** How many reaches it is from a stop to the first that passes a test, one way along its take, if that is within `most`. */
  #find(from: number, way: number, most: number, test: (stop: number) => boolean): number | undefined {
    const geometry = this.#frames.geometry;
    for (let stop = from + way; geometry.joins(way > 0 ? stop - 1 : stop); stop += way) {
      const gap = Math.abs(geometry.distanceOf(stop) - geometry.distanceOf(from)) / this.#rules.reach;
      if (gap > most) return;
      if (test(stop)) return gap;
    }
  }

  /** The chord round a stop, as a share of its arc, or 1 if there can be no tight turn there. */
  #chordAt(stop: number): number {
    const frames = this.#frames;
    const geometry = frames.geometry;
    const { lookAhead, reach } = this.#rules;
    const before = geometry.nextMovingLeg(stop, -1);
    if (before === undefined || !(geometry.legLength(stop) > 0)) return 1;
    const hasShortLeg = Math.min(geometry.legLength(before), geometry.legLength(stop)) < SHORT_LEG * reach;
    if (!(hasShortLeg || lookAhead)) return 1;
    probe.leg = geometry.wrapLeg(stop);
    probe.distance = geometry.distanceOf(probe.leg);
    start.copy(locateAhead(frames, probe, -reach / 2, ahead));
    const chord = start.distanceTo(locateAhead(frames, probe, reach / 2, ahead)) / reach;
    return chord < (hasShortLeg ? TURNING_CHORD : RETURNING_CHORD) ? chord : 1;
  }

  /** Of two chords that differ only by rounding, the earlier wins. */
  #isShortest(stop: number): boolean {
    const chord = this.#chords.get(stop);
    if (chord === 1) return false;
    const isBeaten = (way: number): boolean =>
      this.#find(stop, way, 1 / 2, (other) => this.#chords.get(other) < chord - 1e-9 * way) !== undefined;
    // Looking downhill first, most stops are beaten by their neighbour.
    const downhill = this.#chords.get(stop + 1) < chord ? 1 : -1;
    return !isBeaten(downhill) && !isBeaten(-downhill);
  }

  /** How many reaches a turn may spread over one way: up to half way to the next one. */
  #roomAt(stop: number, way: number): number {
    return (this.#find(stop, way, 2, (other) => this.#isTight.get(other)) ?? 2) / 2;
  }

  /** Surveys some reaches back and on from where a stop's turn is faced, and gives a bend if any step turns too fast. */
  #bendAt(stop: number, back: number, on: number): Bend | undefined {
    const geometry = this.#frames.geometry;
    const { lookAhead, reach, turnSpeed, exactAt, speedAt } = this.#rules;
    const step = reach / STEPS;
    const survey: Survey = { distances: [], rotations: [], turned: [], sharp: [], speed: 0 };
    const { distances, rotations, turned, sharp } = survey;
    for (let steps = Math.ceil(-back * STEPS); steps <= on * STEPS; steps++) {
      const distance = geometry.distanceOf(stop) - lookAhead / 2 + steps * step;
      if (locateInTake(geometry, stop, distance, probe)) continue;
      const speed = speedAt(probe.distance, probe.leg);
      const last = rotations.push(exactAt(probe, new Quat())) - 1;
      const angle = last && angleBetween(rotations[last - 1], rotations[last]);
      distances.push(distance);
      turned.push(last && turned[last - 1] + angle);
      survey.speed = Math.max(survey.speed, speed);
      if (angle * speed > turnSpeed * step) sharp.push(last);
    }
    if (sharp.length === 0) return;
    const ends = [distances[sharp[0] - 1], distances[sharp[sharp.length - 1]]] as const;
    return { from: distances[0], to: distances[distances.length - 1], sharp: ends, survey };
  }
}
