import { clamp, wrap } from '../core/range.js';
import type { Driver, PlaySettings } from '../play/Driver.js';
import { type KnownPlace, timeOfPlace } from '../play/places.js';
import { TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';
import { ClockSpring } from './ClockSpring.js';

const probe = /* @__PURE__ */ new TimeSample();

/** Eases the clock toward a place. */
export class ScrubDriver implements Driver {
  /** The progress to reach, and the pass that it is in. */
  #goal: number;
  #pass: number;
  protected readonly settings: PlaySettings;
  protected readonly spring = new ClockSpring();

  constructor(settings: PlaySettings, { pass, progress }: TimeSample) {
    this.settings = settings;
    this.#pass = pass;
    this.#goal = progress;
  }

  get rampTime(): number {
    return this.settings.smoothing;
  }

  /** Sets the place to reach. If it `wraps` on a path that repeats, that is reached the shorter way from the last. */
  aim(place: KnownPlace, wraps: boolean, timing: Timing | undefined): void {
    let progress = place.value;
    if (timing && place.kind !== 'progress') {
      probe.time = timeOfPlace(place, timing, this.#pass);
      progress = timing.sample(probe).progress;
      if (!wraps) this.#pass = probe.pass;
    }
    const goesRound = wraps && timing?.clock.loop === 'repeat';
    const goal = goesRound ? wrap(progress, 1) : clamp(progress, 0, 1);
    if (goesRound) this.#pass += Math.round(this.#goal - goal);
    this.#goal = goal;
  }

  advance(delta: number, cursor: TimeSample, { clock }: Timing): number {
    const goal = clock.timeFromProgress(clock.once ? 0 : this.#pass, this.#goal);
    return this.spring.pull(cursor.time, goal, goal, clock.duration, delta, this.rampTime);
  }

  rate({ clock }: Timing): number {
    return this.spring.rate(clock.duration, this.rampTime);
  }

  retime(passes: number): undefined {
    this.#pass += passes;
  }
}
