import { type Object3D, Vector3 } from 'three';
import { readPointIn } from '../../scene/livePoint.js';
import type { Shot } from '../../shot/Shot.js';
import type { TimeSample } from '../../shot/TimeSample.js';
import type { FollowSettings } from '../settings.js';
import { ClockSpring } from './ClockSpring.js';
import type { Driver } from './Driver.js';
import { NearestPointTracker } from './NearestPointTracker.js';

const point = /* @__PURE__ */ new Vector3();

/** Eases the clock toward the place that is nearest a moving object. */
export class TrackDriver implements Driver {
  readonly target: Object3D;
  readonly #follower: Object3D;
  readonly #tracker = new NearestPointTracker();
  readonly #spring = new ClockSpring();
  /** The time of the last update's goal, or NaN if an edit has made that meaningless. */
  #lastGoal = Number.NaN;

  /** `follower` is the object that is moved. */
  constructor(target: Object3D, follower: Object3D) {
    this.target = target;
    this.#follower = follower;
  }

  advance(delta: number, shot: Shot, now: TimeSample, { space, smoothing }: FollowSettings): number {
    const { geometry, clock, timeline } = shot;
    readPointIn(space ?? this.#follower.parent, this.target, 'the tracked object', point);
    const progress = clock.progressFromEased(timeline.timeAt(this.#tracker.find(geometry, point, delta)));
    const { pass, progress: own } = shot.sampleTime(now);
    // On a closed loop, it gets there the shorter way round.
    const goal = clock.timeFromProgress(
      clock.loop === 'repeat' && geometry.closed ? Math.round(pass + own - progress) : pass,
      progress,
    );
    // The object is taken to have moved steadily since the last update, so the lag is the same at every frame rate.
    const start = Math.abs(goal - this.#lastGoal) < clock.duration / 4 ? this.#lastGoal : goal;
    if (delta > 0) this.#lastGoal = goal;
    return this.#spring.pull(now.time, start, goal, clock.duration, delta, smoothing);
  }

  rate({ clock }: Shot, { smoothing }: FollowSettings): number {
    return this.#spring.rate(clock.duration, smoothing);
  }

  retime(): void {
    this.#lastGoal = Number.NaN;
  }
}
