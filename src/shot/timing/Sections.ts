import { bisect } from '../../math/IntervalIndex.js';
import { legsKept, trimRun } from '../../path/EditLog.js';
import { listedStops } from '../../path/KeyStops.js';
import type { PathGeometry } from '../../path/PathGeometry.js';
import type { Run } from '../../spline/runs.js';
import type { LegTurns } from '../aim/LegTurns.js';
import { cutCurve } from './cutCurve.js';
import { LegTiming } from './LegTiming.js';
import { Section } from './Section.js';
import { Stretch } from './Stretch.js';

/** How many legs and stretches make a section full. Bigger ones cost more to cut, and smaller ones more to pace. */
const FEWEST_LEGS = 16;
const MOST_STRETCHES = 48;
const MOST_LEGS = 96;

/** What stretches are cut by. None of it is the pace itself. */
export interface CuttingRules {
  readonly turnSpeed: number;
  readonly lateralAcceleration: number;
  /** Whether untimed legs take their neighbours' pace, as no other is given. */
  readonly borrows: boolean;
  /** Whether a hold at either end is shared between two passes, as in a ping-pong. */
  readonly sharesEndHolds: boolean;
  /** Whether a pass that has nothing to do still takes time, as no speed is given. */
  readonly fillsTime: boolean;
  /** Whether holds, times and the waypoints' speeds are passed over, but for the time of a turn on the spot. */
  readonly neverWaits?: boolean;
}

/** One pass, cut into stretches and those gathered into sections. It has none if the pass takes no time. */
export class Sections {
  readonly geometry: PathGeometry;
  readonly rules: CuttingRules;
  readonly list: Section[] = [];
  /** Each section's first leg, and then the number of legs. */
  readonly firstLegs: number[] = [0];
  readonly #turns: LegTurns;
  readonly #timing: LegTiming;
  /** The last answer of `withoutWaits`, here or before an edit. */
  #withoutWaits: Sections | undefined;
  /** A path that neither moves nor turns still fills its time, as a fixed pose. */
  readonly #isIdle: boolean = false;

  /** Takes over the sections of `earlier`, which was cut by the same rules, that no edit has touched. */
  constructor(geometry: PathGeometry, rules: CuttingRules, turns: LegTurns, earlier?: Sections) {
    const { legCount, spline } = geometry;
    this.geometry = geometry;
    this.rules = rules;
    this.#turns = turns;
    if (earlier) this.#withoutWaits = earlier.#withoutWaits;
    this.#timing = new LegTiming(geometry, (leg) => this.#turnSeconds(leg));
    this.#isIdle =
      rules.fillsTime && spline.length === 0 && spline.legLengths.every((_, leg) => !this.#turnSeconds(leg));

    const kept = earlier && spline.length > 0 ? this.#keptFrom(earlier) : [];
    for (let leg = 0, next = 0; leg < legCount; leg = this.firstLegs[this.list.length]) {
      while (kept[next]?.leg < leg) next++;
      const isKept = kept[next]?.leg === leg;
      if (isKept) this.#add(kept[next].section);
      else if (!this.#cut(leg, kept, next)) break;
    }
  }

  /** The same pass as it is steered: at one cruise speed, with no holds. */
  withoutWaits(): Sections {
    const last = this.#withoutWaits;
    const rules = { ...this.rules, borrows: false, fillsTime: false, neverWaits: true };
    this.#withoutWaits =
      last?.geometry === this.geometry ? last : new Sections(this.geometry, rules, this.#turns, last);
    return this.#withoutWaits;
  }

  /** The index of the section that holds a leg. */
  indexOfLeg(leg: number): number {
    return bisect(this.firstLegs, leg, 0, this.list.length - 1);
  }

  /** The sum of some part of each section. */
  total(part: (section: Section) => number): number {
    return this.list.reduce((sum, section) => sum + part(section), 0);
  }

  #turnSeconds(leg: number): number {
    return this.#isIdle ? 1 : this.#turns.angleOn(leg) / this.rules.turnSpeed;
  }

  #add(section: Section): void {
    this.firstLegs.push(this.firstLegs[this.list.length] + section.legCount);
    this.list.push(section);
  }

  /** Cuts a section from a leg on, until it is full or meets a full one that is kept. Returns whether it added any. */
  #cut(first: number, kept: readonly Kept[], firstKept: number): boolean {
    const { geometry } = this;
    const stretches: Stretch[] = [];
    let isLocal = true;
    let leg = first;
    for (let next = firstKept; leg < geometry.legCount; leg++) {
      while (kept[next]?.leg < leg) next++;
      const meetsKept = kept[next]?.leg === leg && isFull(kept[next].section.stretches, kept[next].section.legCount);
      const ends = stretches.length > 0 && (meetsKept || isFull(stretches, leg - first));
      if (ends && !this.#runsThrough(leg)) break;
      this.#addHold(leg, first, stretches);
      isLocal = this.#addLeg(leg, first, stretches) && isLocal;
    }
    if (leg === geometry.legCount) this.#addHold(leg, first, stretches);

    if (stretches.length > 0) {
      this.#add(new Section(stretches, leg - first, this.#timing.speedOn(first), isLocal));
    } else if (this.list.length > 0) {
      // The last legs take no time, so the section before takes them in.
      const last = this.list.pop() as Section;
      this.firstLegs.pop();
      this.#add(new Section(last.stretches, last.legCount + leg - first, last.speedAtStart, false));
    }
    return this.list.length > 0;
  }

  #addHold(stop: number, first: number, stretches: Stretch[]): void {
    const { geometry } = this;
    const { hold } = stop > 0 && stop === geometry.legCount ? geometry.endOfLeg(stop - 1) : geometry.stop(stop);
    const isShared = this.rules.sharesEndHolds && stop % geometry.legCount === 0;
    if (hold && !this.rules.neverWaits)
      stretches.push(Object.assign(new Stretch(stop - first, 0, 0), { given: isShared ? hold / 2 : hold }));
  }

  /** Waypoints that have no time of their own do not break the run between two that have. */
  #runsThrough(stop: number): boolean {
    const { time, duration, hold } = this.geometry.stop(stop);
    return (
      time === undefined &&
      !duration &&
      !hold &&
      !this.geometry.endOfLeg(stop).duration &&
      this.#timing.secondsOn(stop) > 0
    );
  }

  /** Adds a leg's stretches, and returns whether they depend only on what is near. */
  #addLeg(leg: number, first: number, stretches: Stretch[]): boolean {
    const { lateralAcceleration, borrows, neverWaits } = this.rules;
    const length = this.geometry.legLength(leg);
    const stretch = new Stretch(leg - first, 1, length);
    const last: Stretch | undefined = stretches[stretches.length - 1];
    let joins = last?.length > 0 && length > 0;
    if (!neverWaits || (length === 0 && this.#turns.angleOn(leg) > 0)) stretch.given = this.#timing.secondsOn(leg);
    stretch.isCut = !this.geometry.joins(leg);
    if (stretch.given) {
      joins &&= this.#runsThrough(leg);
    } else if (length === 0) {
      stretch.turning = this.#turnSeconds(leg);
      if (!stretch.turning && !stretch.isCut) return !this.#turns.changesOnTheSpot;
    } else {
      const speed = neverWaits ? 0 : this.#timing.speedOn(leg);
      const limit = length / this.#turnSeconds(leg);
      stretch.borrows = borrows && !speed;
      stretch.ownSpeed = stretch.borrows ? this.#timing.borrowedSpeed(leg) : speed;
      stretch.limit = speed && speed <= limit ? Infinity : limit;
      if (lateralAcceleration < Infinity) {
        stretches.push(...cutCurve(this.geometry, leg, stretch, lateralAcceleration));
        return !stretch.borrows;
      }
      joins &&=
        !last.given &&
        last.ownSpeed === stretch.ownSpeed &&
        last.borrows === stretch.borrows &&
        last.limit === stretch.limit;
    }
    if (joins) last.absorb(stretch);
    else stretches.push(stretch);
    return length > 0 ? !stretch.borrows : !this.#turns.changesOnTheSpot;
  }

  /** The sections of `earlier` that still hold, in order, each with the leg that it now starts on. */
  #keptFrom(earlier: Sections): Kept[] {
    const { geometry } = this;
    if (this.#turns.changesOnTheSpot !== earlier.#turns.changesOnTheSpot) return [];
    let runs: Run[] = legsKept(earlier.geometry, geometry);
    const trim = (inward: (stop: number, direction: number) => number): void => {
      runs = runs.flatMap((run) => trimRun(run, earlier.geometry, geometry, inward));
    };
    // A corner is seen from the leg after it, and whatever is shared out between two keys depends on all between them.
    trim((stop, direction) => stop + direction);
    for (const stopsOf of [(of: PathGeometry): readonly number[] => of.stopsWith('time'), ...this.#turns.keyLists]) {
      if (stopsOf(geometry).length + stopsOf(earlier.geometry).length === 0) continue;
      const stops = listedStops(geometry, stopsOf(geometry));
      trim((stop, direction) => (direction > 0 ? stops.after(stop) : stops.before(stop)));
    }

    const kept: Kept[] = [];
    for (const { from, to, count } of runs) {
      for (let i = earlier.indexOfLeg(from); earlier.firstLegs[i + 1] <= from + count; i++) {
        const section = earlier.list[i];
        const leg = earlier.firstLegs[i] + to - from;
        if (leg >= to && section.isLocal && section.speedAtStart === this.#timing.speedOn(leg))
          kept.push({ leg, section });
      }
    }
    return kept;
  }
}

interface Kept {
  readonly leg: number;
  readonly section: Section;
}

function isFull(stretches: readonly Stretch[], legCount: number): boolean {
  return legCount >= (stretches.length >= MOST_STRETCHES ? FEWEST_LEGS : MOST_LEGS);
}
