import { Moment } from './Moment.js';
import type { Playhead } from './Playhead.js';
import type { Timeline } from './Timeline.js';

/** A spring never quite arrives. This one aims past its goal by this share of the way, and stops on reaching it. */
const OVERAIM = 1e-3;

/** Eases the clock toward a goal on a critically damped spring, solved exactly so that frame rate does not matter. */
export class Scrubber {
  /** The pass and progress to reach. */
  readonly goal = new Moment();
  /** In passes for each unit of phase. */
  #velocity = 0;
  #beyond = 0;
  #lastGoal = Number.NaN;

  /** Starts from rest, in the pass that the clock is in. */
  begin(now: Moment): void {
    this.goal.pass = now.pass;
    this.#velocity = 0;
    this.#lastGoal = Number.NaN;
  }

  /** Aims at a place on the path. On a closed loop, it gets there the shorter way round. */
  aimAt(place: { readonly distance: number }, timeline: Timeline, now: Moment): void {
    const { goal } = this;
    goal.distance = place.distance;
    timeline.profile.reach(goal);
    timeline.unplan(goal);
    if (timeline.loop === 'repeat' && timeline.spacing.closed)
      goal.pass = Math.round(now.pass + now.progress - goal.progress);
  }

  /** Turns the seconds that have passed, in `playhead.remaining`, into the seconds that the clock should run. */
  step(timeline: Timeline, playhead: Playhead, settings: { readonly smoothing: number }): void {
    const { now } = playhead;
    const { duration } = timeline;
    if (timeline.once) this.goal.pass = 0;
    timeline.clock(this.goal);
    const gap = (now.time - this.goal.time) / duration;
    if (this.goal.time !== this.#lastGoal) this.#beyond = OVERAIM * gap;
    this.#lastGoal = this.goal.time;
    // At this rate the spring closes 59% of a gap in `smoothing`, and all of it in under five times that.
    const phase = Math.max(0, Math.min((2 * playhead.remaining) / settings.smoothing || 0, 1e3));
    const pull = this.#velocity + gap + this.#beyond;
    const decay = Math.exp(-phase);
    const left = (gap + this.#beyond + pull * phase) * decay - this.#beyond;
    const arrives = !(left * gap > 0);
    this.#velocity = arrives ? 0 : (this.#velocity - pull * phase) * decay;
    playhead.remaining = phase === 0 ? 0 : this.goal.time + (arrives ? 0 : left * duration) - now.time;
  }
}
