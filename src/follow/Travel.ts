import { lerp } from '../core/lerp.js';
import { clamp } from '../core/range.js';
import type { Shot } from '../shot/Shot.js';
import { TimeSample } from '../shot/TimeSample.js';
import { Timeline } from '../shot/timing/Timeline.js';

const probe = /* @__PURE__ */ new TimeSample();
const travels = /* @__PURE__ */ new WeakMap<Shot, Travel>();

/**
 * The measure that steering moves in. It is distance, but for where the shot has to slow down or to turn on the spot:
 * those parts count for as far as it would cruise meanwhile. Holds and times count for nothing. So a smooth change
 * of position in it is a smooth move. Like the clock, it runs on across passes.
 */
export class Travel {
  readonly shot: Shot;
  /** Units a second, and units a second squared. */
  readonly cruise: number;
  readonly acceleration: number;
  /** The span of one pass. */
  readonly lap: number;
  /** Whether one pass runs on into the next at a closed path's seam. */
  readonly wraps: boolean;
  readonly #timeline: Timeline;

  private constructor(shot: Shot) {
    const { acceleration } = shot.settings;
    const { loop } = shot.clock;
    this.shot = shot;
    this.cruise = shot.plan.speed || 1;
    this.acceleration = acceleration ?? 2 * this.cruise;
    this.wraps = loop === 'repeat' && shot.geometry.closed;
    this.#timeline = new Timeline(
      shot.timeline.sections.withoutWaits(),
      { speed: this.cruise, speedUp: 1, acceleration },
      this.wraps ? 'joined' : loop === 'pingpong' ? 'rest' : 'free',
    );
    this.lap = this.cruise * this.#timeline.seconds;
  }

  /** It is made when a shot is first steered. */
  static of(shot: Shot): Travel {
    if (!travels.has(shot)) travels.set(shot, new Travel(shot));
    return travels.get(shot) as Travel;
  }

  /** The position at a time on the clock. */
  at(time: number): number {
    probe.time = time;
    const { pass } = this.shot.sampleTime(probe);
    return this.#position(pass, carry(probe, this.shot.timeline, this.#timeline));
  }

  atStop(pass: number, stop: number): number {
    return this.#position(pass, this.#timeline.arrivalAt(stop));
  }

  /** The inverse of `at`. */
  timeAt(position: number): number {
    const { pass } = this.#locate(position);
    this.#timeline.sample(probe);
    return this.shot.clock.timeFromEased(pass, carry(probe, this.#timeline, this.shot.timeline));
  }

  /** The distance that one unit covers at a position, from 0 to 1. */
  slopeAt(position: number): number {
    return this.#timeline.speedAt(this.#locate(position).easedTime) / this.cruise;
  }

  /** How far it is from a position to the end that lies in a direction, if there is no smooth way on from there. */
  room(position: number, direction: number): number {
    if (this.wraps || this.shot.clock.loop === 'pingpong') return Infinity;
    const along = position - this.#locate(position).pass * this.lap;
    return Math.max(direction > 0 ? this.lap - along : along, 0);
  }

  /** The share of the way between two times that is left at a third. */
  shareLeft(start: number, time: number, end: number): number {
    return clamp((this.at(end) - this.at(time)) / (this.at(end) - this.at(start)), 0, 1);
  }

  #position(pass: number, seconds: number): number {
    const along = this.cruise * seconds;
    return pass * this.lap + (this.shot.clock.isReversed(pass) ? this.lap - along : along);
  }

  #locate(position: number): TimeSample {
    const { clock } = this.shot;
    const laps = this.lap && position / this.lap;
    probe.pass = clock.once ? 0 : Math.floor(laps);
    const share = clamp(laps - probe.pass, 0, 1);
    probe.easedTime = this.#timeline.seconds * (clock.isReversed(probe.pass) ? 1 - share : share);
    return probe;
  }
}

/** When one timeline is at the place of a sample of another. */
function carry(sample: TimeSample, from: Timeline, to: Timeline): number {
  from.sampleLeg(sample);
  const { leg, share, distance } = sample;
  const start = to.departureFrom(leg);
  const end = to.arrivalAt(leg + 1);
  return to.sections.geometry.legLength(leg) > 0 ? clamp(to.timeAt(distance), start, end) : lerp(start, end, share);
}
