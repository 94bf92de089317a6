import type { Shot, Steering } from '../shot/Shot.js';
import { TimeSample } from '../shot/TimeSample.js';
import { ROUNDING } from '../shot/timing/PassClock.js';
import { Crossings } from './Crossings.js';
import { keepPlace } from './keepPlace.js';

const peeked = /* @__PURE__ */ new TimeSample();

/** A follower's clock: a time on one shot. It can stop at each mark as it runs. */
export class Playhead {
  readonly now = new TimeSample();
  /** The shot that the time counts on. An empty path has none. */
  shot: Shot | undefined;
  /** How far edits have set the clock back, in all. The shake runs ahead by this, and so runs on unbroken. */
  setback = 0;
  /** Set while holds are being passed by. */
  steering: Steering | undefined;
  /** What rounding has left out of `now.time`, so that a day of small deltas does not drift. */
  #lost = 0;
  #crossings: Crossings | undefined;

  /** Sets the time, and crosses nothing. */
  jump(time: number): void {
    this.now.time = time;
    this.#lost = 0;
    this.#crossings?.forget();
  }

  /** Goes over to another shot, keeping the place and the next mark. */
  moveTo(shot: Shot | undefined): void {
    this.setback += this.now.time;
    if (this.shot && shot) {
      const shift = keepPlace(this.now, this.shot, shot);
      this.#crossings?.adopt(shot, shift);
      shot.sampleTime(this.now);
    } else {
      Object.assign(this.now, new TimeSample());
      this.#crossings = undefined;
    }
    this.setback -= this.now.time;
    this.shot = shot;
  }

  /** What `setback` would be on a shot. */
  setbackOn(shot: Shot | undefined): number {
    return shot === this.shot ? this.setback : this.setback + this.now.time - this.peek(shot).time;
  }

  /** What `now` would be on a shot, in a sample that the next call overwrites. The clock does not move. */
  peek(shot: Shot | undefined): TimeSample {
    peeked.time = shot ? this.now.time : 0;
    if (shot && this.shot && shot !== this.shot) keepPlace(peeked, this.shot, shot);
    return shot ? shot.sampleTime(peeked) : Object.assign(peeked, new TimeSample());
  }

  /** Jumps over all but the last lap of a step, and returns the seconds that are left of it. */
  skipLaps({ clock }: Shot, seconds: number): number {
    const lap = clock.duration * (clock.loop === 'pingpong' ? 2 : 1);
    if (clock.once || !(lap > 0 && Math.abs(seconds) > lap * (1 + ROUNDING))) return seconds;
    this.jump(this.now.time + seconds - Math.sign(seconds) * lap);
    return Math.sign(seconds) * lap;
  }

  /** The next mark, if a run of `seconds` reaches it. */
  markWithin(shot: Shot, seconds: number): Crossings | undefined {
    const { time } = this.now;
    const { once, duration } = shot.clock;
    this.#crossings ??= new Crossings(shot);
    const crossings = this.#crossings;
    const direction = seconds > 0 ? 1 : seconds < 0 ? -1 : crossings.direction;
    // A loop that takes no time has no crossings to put in order, nor has a clock too far on to tell its passes apart.
    if (direction === 0 || (!once && !(Math.abs(time) < 1e14 * duration))) return;
    if (direction !== crossings.direction) crossings.start(time, direction);
    const slack = direction * (time + seconds - crossings.time) + ROUNDING * duration;
    // The instant between two passes belongs to the later one, so running back has to go beyond it to cross.
    const due = direction < 0 && crossings.endsPass ? slack > 2 * ROUNDING * duration : slack >= 0;
    return due ? crossings : undefined;
  }

  /** Runs to a mark, and returns what is left of `seconds`. */
  runTo({ time, direction }: Crossings, seconds: number): number {
    const left = direction * Math.max(direction * (seconds - (time - this.now.time)), 0);
    this.now.time = time;
    return left;
  }

  /** Runs on by `seconds`. Returns 1 if that reaches the end of a single pass, −1 if its start, and otherwise 0. */
  run({ clock }: Shot, seconds: number): number {
    const { now } = this;
    // A step that is meant to land on 0, or to go nowhere, must do so exactly.
    if (seconds === 0 || seconds === -now.time) this.#lost = 0;
    const step = seconds + this.#lost;
    const time = now.time + step;
    this.#lost = step - (time - now.time);
    now.time = time;
    if (!clock.once || (time > 0 && time < clock.duration * (1 - ROUNDING))) return 0;
    const isAtEnd = time >= clock.duration * (1 - ROUNDING) && seconds >= 0;
    now.time = time > 0 ? clock.duration : 0;
    this.#lost = 0;
    return isAtEnd ? 1 : time > 0 ? 0 : -1;
  }
}
