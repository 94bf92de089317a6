import { keepPlace } from '../timing/keepPlace.js';
import { type PassClock, ROUNDING } from '../timing/PassClock.js';
import { TimeSample } from '../timing/TimeSample.js';
import type { Crossings } from './Crossings.js';
import type { Shot } from './Shot.js';

const peeked = /* @__PURE__ */ new TimeSample();

/** A player's clock: a time on one shot. */
export class Playhead {
  readonly cursor = new TimeSample();
  /** The shot that the time counts on. An empty path has none. */
  shot: Shot | undefined;
  /** How far edits have set the clock back, in all. Shakes and modifiers run ahead by this, and so run on unbroken. */
  timeOffset = 0;
  /** Set once anyone listens for them. */
  crossings: Crossings | undefined;
  /** What rounding has left out of the time, so that a day of small deltas does not drift. */
  #lost = 0;

  /** Sets the time, and crosses nothing. */
  jump(time: number): void {
    this.cursor.time = time;
    this.#lost = 0;
    this.crossings?.forget();
  }

  /** Goes over to another shot, keeping the place and the next mark. Returns by how much the pass has changed. */
  moveTo(shot: Shot | undefined): number {
    const cursor = this.cursor;
    const { time, pass } = this.peek(this.shot);
    if (this.shot && shot) {
      const shift = keepPlace(cursor, this.shot.timing, shot.timing);
      this.crossings?.adopt(shot.timing, shift);
    } else this.jump(0);
    shot?.timing.sample(cursor);
    this.timeOffset += time - cursor.time;
    this.shot = shot;
    return cursor.pass - pass;
  }

  /** What the cursor would be on a shot, in a sample that the next call overwrites. The clock does not move. */
  peek(shot: Shot | undefined): TimeSample {
    if (!shot) return new TimeSample();
    peeked.time = this.cursor.time;
    if (this.shot && shot !== this.shot) keepPlace(peeked, this.shot.timing, shot.timing);
    return shot.timing.sample(peeked);
  }

  /** What `timeOffset` would be on a shot. */
  timeOffsetOn(shot: Shot | undefined): number {
    return this.timeOffset + (this.cursor.time - this.peek(shot).time);
  }

  /** Jumps over all but the last lap of a step, and returns the seconds that are left of it. */
  skipLaps({ once, duration, loop }: PassClock, seconds: number): number {
    const lap = Math.sign(seconds) * duration * (loop === 'pingpong' ? 2 : 1);
    if (once || !(lap && seconds / lap > 1 + ROUNDING)) return seconds;
    this.jump(this.cursor.time + seconds - lap);
    return lap;
  }

  /** Runs on by `seconds`. Returns 1 if that reaches the end of a single pass, −1 if its start, and otherwise 0. */
  run({ once, duration }: PassClock, seconds: number): number {
    const cursor = this.cursor;
    // A step that is meant to land on 0, or to go nowhere, must do so exactly.
    if (seconds === 0 || seconds === -cursor.time) this.#lost = 0;
    const step = seconds + this.#lost;
    const time = cursor.time + step;
    this.#lost = step - (time - cursor.time);
    cursor.time = time;
    return !once || (time > 0 && time < duration * (1 - ROUNDING)) ? 0 : this.#stopAtEnd(duration, seconds);
  }

  #stopAtEnd(duration: number, seconds: number): number {
    const time = this.cursor.time;
    this.cursor.time = time > 0 ? duration : 0;
    this.#lost = 0;
    return time >= duration * (1 - ROUNDING) && seconds >= 0 ? 1 : time > 0 ? 0 : -1;
  }
}
