import { Vector3 } from 'three';
import { Memo } from '../../math/Memo.js';
import { angleBetween, type Quat } from '../../math/Quat.js';
import type { PathFrames } from '../../path/PathFrames.js';
import { PathSample } from '../../path/PathSample.js';
import { locateInTake } from '../../path/stations.js';
import { locateAhead } from './alongPath.js';
import type { Bend, Survey } from './Bends.js';

/** Chords are compared at marks, this many to a `lookAhead`. */
const MARKS = 12;
/** A path has turned back where the chord is under this share of `lookAhead`. */
const SHORT_CHORD = 0.5;
/** On a leg that is longer than this many `lookAhead`s, the bend's own easing has room enough. */
const LONG_LEG = 3;

const probe = /* @__PURE__ */ new PathSample();
const ahead = /* @__PURE__ */ new PathSample();
const start = /* @__PURE__ */ new Vector3();

/** What says whether a reversal is too quick. */
export interface ReversalRules {
  readonly lookAhead: number;
  /** Radians a second. */
  readonly turnSpeed: number;
  rotationAt(distance: number): Quat;
  speedAt(distance: number, leg: number): number;
}

/**
 * Finds where a path turns back within `lookAhead`. The chord shrinks to nothing there and flips, which may be many
 * legs from the turn itself, and need many more to be eased.
 */
export class Reversals {
  readonly #frames: PathFrames;
  readonly #rules: ReversalRules;
  /** The distance between marks. A closed path has a whole number of them. */
  readonly #step: number;
  readonly #chords = new Memo((mark) => this.#chordAt(mark));
  readonly #bends = new Memo((mark) => this.#bendAt(mark));

  constructor(frames: PathFrames, rules: ReversalRules) {
    const { length } = frames.geometry.spline;
    this.#frames = frames;
    this.#rules = rules;
    this.#step = length / Math.ceil((MARKS * length) / rules.lookAhead);
  }

  /** The reversals that turn too fast, and whose easing may reach onto a leg. No two overlap. */
  near(leg: number): Bend[] {
    const { geometry } = this.#frames;
    const [first, last] = [leg, leg + 1].map((stop) => Math.round(geometry.distanceOf(stop) / this.#step));
    const isLong = geometry.legLength(leg) > LONG_LEG * this.#rules.lookAhead;
    const bends: Bend[] = [];
    for (let mark = first - MARKS; mark <= last + MARKS && mark + 1 > mark; mark++) {
      if (isLong && mark > first && mark < last) mark = last;
      const bend = this.#isReversal(mark) && this.#bends.get(mark);
      if (bend) bends.push(bend);
    }
    return bends;
  }

  /** The chord from a mark, as a share of `lookAhead`. */
  #chordAt(mark: number): number {
    const { geometry } = this.#frames;
    const { spline } = geometry;
    const { lookAhead } = this.#rules;
    const distance = mark * this.#step;
    if (spline.closed ? spline.length < 2 * lookAhead : distance <= 0 || distance >= spline.length) return 1;
    spline.locate(distance, probe);
    if (geometry.legLength(probe.leg) > LONG_LEG * lookAhead) return 1;
    return spline.position(probe, start).distanceTo(locateAhead(this.#frames, probe, lookAhead, ahead)) / lookAhead;
  }

  #isReversal(mark: number): boolean {
    const chord = this.#chords.get(mark);
    if (!(chord < SHORT_CHORD)) return false;
    for (let gap = 1; gap <= MARKS / 2; gap++)
      if (this.#chords.get(mark - gap) <= chord || this.#chords.get(mark + gap) < chord) return false;
    return true;
  }

  /** How many marks a reversal may spread over one way: half way to the next one, and within its take. */
  #roomAt(mark: number, way: number): number {
    let gap = 1;
    while (gap < 2 * MARKS && !this.#isReversal(mark + way * gap)) gap++;
    const { geometry } = this.#frames;
    geometry.spline.locate(mark * this.#step, probe);
    const beyond = locateInTake(geometry, probe.leg, probe.distance + (way * gap * this.#step) / 2, ahead);
    return Math.floor(gap / 2 - (beyond && Math.abs(beyond) / this.#step + 0.01));
  }

  #bendAt(mark: number): Bend | undefined {
    const { turnSpeed, rotationAt, speedAt } = this.#rules;
    const [back, on] = [this.#roomAt(mark, -1), this.#roomAt(mark, 1)];
    if (back < 1 || on < 1) return;
    const distances = Array.from({ length: back + on + 1 }, (_, i) => (mark - back + i) * this.#step);
    const speeds = distances.map((distance) => {
      this.#frames.geometry.spline.locate(distance, probe);
      return speedAt(probe.distance, probe.leg);
    });
    const rotations = distances.map(rotationAt);
    const survey: Survey = { distances, rotations, turned: [0], sharp: [], speed: Math.max(...speeds) };
    for (let i = 1; i < distances.length; i++) {
      const angle = angleBetween(rotations[i - 1], rotations[i]);
      survey.turned.push(survey.turned[i - 1] + angle);
      if (angle * speeds[i] > turnSpeed * this.#step) survey.sharp.push(i);
    }
    const { sharp } = survey;
    if (sharp.length === 0) return;
    const ends = [distances[sharp[0] - 1], distances[sharp[sharp.length - 1]]] as const;
    return { from: distances[0], to: distances[back + on], sharp: ends, survey };
  }
}
