import { LARGEST } from '../../input/check.js';
import { Crossings } from './Crossings.js';
import { keepPlace, type Plan } from './keepPlace.js';
import { Moment } from './Moment.js';
import { ROUNDING, type Timeline } from './Timeline.js';

/** The follower's clock. It runs toward a goal, and can stop at each mark on the way. */
export class Playhead {
  readonly now = new Moment();
  /** The seconds that are still to run in this update, signed. */
  remaining = 0;
  /** What rounding has left out of `now.time`, so that a day of small deltas does not drift. */
  #lost = 0;
  #crossings: Crossings | undefined;
  /** How many more marks this update may stop at. Listeners that keep adding waypoints must not hang it. */
  #stopsLeft = 0;
  #forward = false;

  /** Sets the time, and crosses nothing. */
  jump(time: number): void {
    this.now.time = time;
    this.remaining = 0;
    this.#lost = 0;
    if (this.#crossings) this.#crossings.direction = 0;
  }

  /** Keeps the place, and the next mark, across a change of timeline. */
  retime(before: Plan | undefined, after: Plan | undefined): void {
    if (before && after) {
      const shift = keepPlace(this.now, before, after);
      this.#crossings?.adopt(after.timeline, shift);
    } else {
      this.jump(0);
      this.#crossings = undefined;
    }
  }

  /** Turns the delta in `remaining` into seconds of play. Only a loop that is played backwards goes below time 0. */
  scale(timeline: Timeline, { timeScale }: { readonly timeScale: number }): void {
    const floor = this.remaining < 0 || timeline.once ? Math.min(-this.now.time, 0) : -LARGEST;
    this.remaining = Math.max(floor, Math.min(this.remaining * timeScale, LARGEST));
    this.#forward = this.remaining > 0;
  }

  /** Starts going through an update's marks. A step of many laps skips all but the last. */
  begin(timeline: Timeline): void {
    const lap = timeline.duration * (timeline.loop === 'pingpong' ? 2 : 1);
    const { remaining } = this;
    if (!timeline.once && lap > 0 && Math.abs(remaining) > lap * (1 + ROUNDING)) {
      this.jump(this.now.time + remaining - Math.sign(remaining) * lap);
      this.remaining = Math.sign(remaining) * lap;
    }
    this.#stopsLeft = 4 * timeline.arrivals.length + 1000;
  }

  /** Runs to the next mark, if that is within reach, and gives it. The caller advances past it. */
  nextMark(timeline: Timeline): Crossings | undefined {
    const { now, remaining } = this;
    this.#crossings ??= new Crossings(timeline);
    const crossings = this.#crossings;
    const direction = remaining > 0 ? 1 : remaining < 0 ? -1 : crossings.direction;
    // A loop that takes no time has no crossings to put in order, nor has a clock too far on to tell its passes apart.
    if (direction === 0 || (!timeline.once && !(Math.abs(now.time) < 1e14 * timeline.duration))) return;
    if (direction !== crossings.direction) crossings.start(now.time, direction);
    const slack = direction * (now.time + remaining - crossings.time) + ROUNDING * timeline.duration;
    // The instant between two passes belongs to the later one, so running back has to go beyond it to cross.
    const due = direction < 0 && crossings.endsPass ? slack > 2 * ROUNDING * timeline.duration : slack >= 0;
    if (!due || this.#stopsLeft-- <= 0) return;
    this.remaining = direction * Math.max(direction * (remaining - (crossings.time - now.time)), 0);
    now.time = crossings.time;
    return crossings;
  }

  /** Runs out the rest of the update, and returns whether it ran to the very end. */
  finish(timeline: Timeline): boolean {
    const { now } = this;
    // A step that is meant to land on 0, or to go nowhere, must do so exactly.
    if (this.remaining === 0 || this.remaining === -now.time) this.#lost = 0;
    const step = this.remaining + this.#lost;
    const time = now.time + step;
    this.#lost = step - (time - now.time);
    this.remaining = 0;
    now.time = time;
    if (this.#crossings && this.#stopsLeft < 0) this.#crossings.direction = 0;
    if (!timeline.once || (time >= 0 && time < timeline.duration * (1 - ROUNDING))) return false;
    now.time = time < 0 ? 0 : timeline.duration;
    this.#lost = 0;
    return time >= 0 && this.#forward;
  }
}
