import type { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { Frame, frameOf } from '../math/Frame.js';
import { Memo } from '../math/Memo.js';
import { angleBetween, Quat } from '../math/Quat.js';
import { findInterval } from '../math/search.js';
import { Turn, type TurnAxes } from '../math/Turn.js';
import type { PathFrames } from '../path/PathFrames.js';
import { PathSample } from '../path/PathSample.js';
import type { TimeSample } from '../timing/TimeSample.js';
import { chordStarts, faceChord, flatten } from './alongPath.js';
import { type Bend, type BendRules, Bends, widen } from './Bends.js';
import { type BendAxes, EasedTurn } from './EasedTurn.js';
import { TightTurns } from './TightTurns.js';

/** A camera takes up a change of turn rate over this many seconds either side of it. */
const CAMERA_SECONDS = 0.2;
/** A tight turn is spread over no more than about this many legs either way, as each leg has to look that far for one. */
const MOST_LEGS = 64;
/** Two ups that agree less than this have a step between them: about a quarter of a degree. */
const SAME_UP = 0.99999;
/** A sharp part lies well into a leg if it takes this share of the third that is its room. */
const WELL_IN = 0.75;

const rotation = /* @__PURE__ */ new Quat();
const PLAIN_MODEL = /* @__PURE__ */ new Frame();

/** What a heading is made from. */
export interface HeadingSettings {
  /** Faces the point this far ahead, or else along a chord this long. Both may be 0. */
  readonly lookAhead: number;
  readonly wheelbase: number;
  readonly offset?: Vector3;
  /** Whether it keeps only the yaw. */
  readonly isFlat: boolean;
  /** Whether its turn rate must have no step. */
  readonly isCamera: boolean;
  /** Radians a second. `Infinity` faces exactly along the path, and snaps at corners. */
  readonly turnSpeed: number;
  /** The turn speed to spread a bend for, if that is less than `turnSpeed`, given its rotations on either `side` of a distance. */
  readonly spreadFor?: (bend: Bend, exactAt: (distance: number, side: number) => Quat) => number;
  /** The usual speed. With one, a turn may be spread over more legs than its own. */
  readonly cruise?: number;
  /** How fast a distance on a leg is passed. */
  speedAt(distance: number, leg: number): number;
  /** The eased times at which a wait between two stops at one place starts and ends, and its seconds. */
  readonly waitBetween?: (first: number, last: number) => readonly [number, number, number];
}

/** How a bend is eased: by distance, or for whoever waits at its corner, during that wait. */
interface Easing {
  readonly spread: EasedTurn;
  readonly held: { readonly turn: EasedTurn; readonly start: number; readonly end: number } | undefined;
}

/**
 * The frame in which a thing faces along a path, before any roll. It is exact, except where that would turn too fast:
 * there the turn is spread over up to a third of the leg on either side, or if that will not do, over more legs. The
 * offset, trailers and lanes all ride it.
 */
export class Heading {
  readonly frames: PathFrames;
  /** The most distance that a tight turn is spread over, on either side. */
  readonly reach: number;
  readonly #settings: HeadingSettings;
  readonly #bends: Bends;
  readonly #probe = new PathSample();
  /** For a heading along a chord: that of the path itself, which says which way is up where the chord cannot. */
  readonly #tangent: Heading | undefined;
  readonly #chordStarts: readonly number[];
  /** The easing at the start of each moving leg, by that leg. */
  readonly #starts = new Memo((leg) => this.#ease(this.frames.geometry.nextMovingLeg(leg, -1), leg));
  readonly #atCorners = new Memo((leg) => this.#easingsOn(leg));
  /** The same, after the easings of any tight turns, which win. */
  readonly #onLeg = this.#atCorners;

  constructor(frames: PathFrames, settings: HeadingSettings) {
    const { lookAhead, turnSpeed, speedAt } = settings;
    this.frames = frames;
    this.#settings = settings;
    this.#chordStarts = chordStarts(lookAhead, settings.offset);
    if (lookAhead > 0 || settings.wheelbase > 0)
      this.#tangent = new Heading(frames, { ...settings, lookAhead: 0, wheelbase: 0, isFlat: false });
    const rules: BendRules = { turnSpeed, speedAt, exactAt: (sample, target) => this.#exactAt(sample, target) };
    const { length, closed, legCount } = frames.geometry.spline;
    this.#bends = new Bends(frames.geometry, rules);
    // The reach is how far a half turn takes at the cruise speed. Its cap is rounded, so that edits seldom change it.
    const most = MOST_LEGS * 2 ** Math.ceil(Math.log2(length / legCount));
    this.reach = Math.max(lookAhead, Math.min((Math.PI * (settings.cruise ?? 0)) / turnSpeed, most));
    if (this.reach > 0 && turnSpeed < Infinity && length > (closed ? 2 * this.reach : 0)) {
      const turns = new TightTurns(frames, {
        ...rules,
        lookAhead,
        reach: this.reach,
        ease: (bend) => this.#easeTightTurn(bend),
      });
      this.#onLeg = new Memo((leg) => turns.near(leg).concat(this.#atCorners.get(leg)));
    }
  }

  /** The rotation of the frame at a located sample, which may spoil its frame. With a `time`, it turns during holds. */
  rotationAt(sample: PathSample, target: Quat, time?: TimeSample): Quat {
    return this.#easedAt(sample, target, time) ? target : this.#exactAt(sample, target);
  }

  /** Fills in the frame of a located sample. */
  face(sample: PathSample, time?: TimeSample): PathSample {
    return this.#easedAt(sample, rotation, time) ? frameOf(rotation, sample) : this.#faceExactly(sample);
  }

  #exactAt(sample: PathSample, target: Quat): Quat {
    return this.#tangent || this.#settings.isFlat
      ? this.#faceExactly(sample).toQuaternion(target)
      : this.frames.rotationAt(sample, target);
  }

  #faceExactly(sample: PathSample): PathSample {
    const frames = this.frames;
    const { lookAhead, wheelbase, isFlat } = this.#settings;
    if (!(this.#tangent && faceChord(this.#tangent, sample, lookAhead, this.#chordStarts, wheelbase)))
      frames.level(sample);
    return isFlat ? flatten(sample, frames.upAt(sample)) : sample;
  }

  /** Sets `target` and returns true if the sample is on a bend that is eased. */
  #easedAt({ leg, distance }: PathSample, target: Quat, time?: TimeSample, onLeg = this.#onLeg): boolean {
    const easings = onLeg.get(leg);
    for (let i = 0; i < easings.length; i++) {
      const { spread, held } = easings[i];
      if (distance < spread.from || distance > spread.to) continue;
      if (!(held && time)) spread.at((distance - spread.from) / (spread.to - spread.from), target);
      else if (distance === held.turn.from)
        held.turn.at(clamp((time.easedTime - held.start) / (held.end - held.start), 0, 1), target);
      else return false;
      return true;
    }
    return false;
  }

  #easingsOn(leg: number): Easing[] {
    const geometry = this.frames.geometry;
    if (this.#settings.turnSpeed === Infinity || !(geometry.legLength(leg) > 0)) return [];
    const next = geometry.nextMovingLeg(leg, 1);
    return [this.#starts.get(leg), next === undefined ? this.#ease(leg, next) : this.#starts.get(next)].filter(
      (easing) => !!easing,
    );
  }

  /** The easing between two moving legs in a row, or at an open end, if any is needed. */
  #ease(before: number | undefined, after: number | undefined): Easing | undefined {
    const geometry = this.frames.geometry;
    const { turnSpeed, isCamera, waitBetween, spreadFor } = this.#settings;
    const bend = this.#bends.between(before, after);
    if (!bend.sharp && !isCamera) return;
    const corner = geometry.distanceOf(after ?? (before as number) + 1);
    const axes = this.#axesAt(corner);
    const [back, ahead] = [before, after].map((leg) => (leg === undefined ? 0 : geometry.legLength(leg) / 3));
    // Between twins the up may have a step, which is then eased with the rest.
    if ((axes.upAt?.(corner - 1e-6 * back).dot(axes.up) ?? 1) < SAME_UP) axes.upAt = undefined;
    // Only a sharp part that lies well into a leg takes more than a third of it.
    const first =
      bend.sharp && bend.sharp[0] < corner - WELL_IN * back ? bend.from : Math.max(corner - back, bend.from);
    const last = bend.sharp && bend.sharp[1] > corner + WELL_IN * ahead ? bend.to : Math.min(corner + ahead, bend.to);
    const exactAt = (distance: number, side: number): Quat => this.#exactBeside(distance, side, before, after);

    let [from, to] = widen(bend, first, last, spreadFor?.(bend, exactAt) ?? turnSpeed) ?? [Infinity, -Infinity];
    const sharpEnds = (from < to && bend.sharp) || [];
    const kinks = isCamera ? [...this.#kinksOn(bend, corner, axes, exactAt), ...sharpEnds] : [];
    for (const kink of kinks) {
      const reach = Math.max(CAMERA_SECONDS * bend.survey.speed, 1e-3 * (bend.to - bend.from));
      from = Math.min(from, Math.max(kink - reach, kink >= first ? first : bend.from));
      to = Math.max(to, Math.min(kink + reach, kink <= last ? last : bend.to));
    }
    if (!(from < to)) return;
    const mayRoll = this.#mayRoll(from, to);
    const spread = new EasedTurn(
      from,
      to,
      bend.survey,
      axes,
      exactAt,
      mayRoll,
      before === undefined || after === undefined ? corner : undefined,
    );

    const isCorner = bend.sharp?.[0] === corner && bend.sharp[1] === corner;
    const [start, end, seconds] = (isCorner && waitBetween?.((before as number) + 1, after as number)) || [0, 0, 0];
    const turnsInTime = seconds > 0 && seconds * turnSpeed >= angleBetween(exactAt(corner, -1), exactAt(corner, 1));
    return {
      spread,
      held: turnsInTime
        ? { turn: new EasedTurn(corner, corner, bend.survey, axes, exactAt, mayRoll), start, end }
        : undefined,
    };
  }

  #easeTightTurn(bend: Bend): Easing[] {
    const ends = widen(bend, bend.from, bend.to, this.#settings.turnSpeed) ?? [0, 0];
    const [from, to] = ends;
    // Near a corner with a hold, the heading depends on whether that is waited out, so no other easing can meet it.
    const isHeld = (at: number): boolean =>
      this.#atCorners.get(this.#locate(at).leg).some(({ spread, held }) => held && at > spread.from && at < spread.to);
    if (!(from < to) || ends.some(isHeld)) return [];
    const axes = this.#axesAt((from + to) / 2);
    const cornersEasedAt = (at: number): Quat => {
      const sample = this.#locate(at, new PathSample());
      const target = new Quat();
      return this.#easedAt(sample, target, undefined, this.#atCorners) ? target : this.#exactAt(sample, target);
    };
    return [
      { spread: new EasedTurn(from, to, bend.survey, axes, cornersEasedAt, this.#mayRoll(from, to)), held: undefined },
    ];
  }

  #axesAt(distance: number): BendAxes {
    const upAt = (at: number): Vector3 => this.frames.upAt(this.#locate(at));
    return { up: upAt(distance).clone(), nose: PLAIN_MODEL, upAt: this.frames.ups && upAt };
  }

  /** Whether a turn between two distances may leave the horizon tilted: under the waypoints' own up, or in a loop. */
  #mayRoll(...distances: number[]): boolean {
    return distances.some((at) => this.frames.ups || this.frames.horizon.carriedAt(this.#locate(at))?.unrolling);
  }

  #locate(distance: number, sample = this.#probe): PathSample {
    this.frames.geometry.spline.locate(distance, sample);
    return sample;
  }

  /** The distances on a bend at which the exact turn rate has a step: its waypoint, and where the end of a chord meets one. */
  #kinksOn(
    { from, to }: Bend,
    corner: number,
    axes: TurnAxes,
    exactAt: (distance: number, side: number) => Quat,
  ): number[] {
    const geometry = this.frames.geometry;
    const { legStarts, length } = geometry.spline;
    const { lookAhead, wheelbase } = this.#settings;
    const places = corner > from && corner < to ? [corner] : [];
    const ends =
      lookAhead > 0
        ? this.#chordStarts.flatMap((start) => [start, start + lookAhead])
        : [-wheelbase / 2, wheelbase / 2];
    for (const end of ends.filter((end) => end !== 0)) {
      const laps = geometry.closed ? Math.floor((from + end) / length) : 0;
      let stop = laps * geometry.legCount + findInterval(legStarts, from + end - laps * length) + 1;
      for (; geometry.hasLeg(stop) && geometry.distanceOf(stop) < to + end; stop++)
        places.push(geometry.distanceOf(stop) - end);
    }
    const step = 1e-5 * (to - from);
    return places.filter((at) => {
      const early = new Turn().between(exactAt(at - step, 1), exactAt(at, -1), axes);
      const late = new Turn().between(exactAt(at, 1), exactAt(at + step, -1), axes);
      return at > from && Math.abs(late.yaw - early.yaw) + late.body.distanceTo(early.body) > 1e-8;
    });
  }

  /** The exact rotation at a distance between two legs' middles. Right on a stop, `side` picks the leg. */
  #exactBeside(distance: number, side: number, before: number | undefined, after: number | undefined): Quat {
    const geometry = this.frames.geometry;
    const isBefore =
      before !== undefined &&
      (after === undefined ||
        distance < geometry.distanceOf(after) ||
        (side < 0 && distance === geometry.distanceOf(after)));
    const leg = (isBefore ? before : after) as number;
    const own = geometry.wrapLeg(leg);
    geometry.locateOnLeg(own, geometry.distanceOf(own) + (distance - geometry.distanceOf(leg)), this.#probe);
    if (distance >= geometry.distanceOf(leg + 1)) geometry.spline.measure(own, 1, this.#probe);
    return this.#exactAt(this.#probe, new Quat());
  }
}
