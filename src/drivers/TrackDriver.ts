import { type Object3D, Vector3 } from 'three';
import { wrap } from '../core/range.js';
import type { Player } from '../play/Player.js';
import { readPointIn } from '../scene/livePoint.js';
import type { TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';
import { NearestPointTracker } from './NearestPointTracker.js';
import { ScrubDriver } from './ScrubDriver.js';

const point = /* @__PURE__ */ new Vector3();

/** Eases the clock toward the place that is nearest a moving object. */
export class TrackDriver extends ScrubDriver {
  readonly target: Object3D;
  /** The most units a second. */
  speed = Infinity;
  readonly #player: Player;
  readonly #tracker = new NearestPointTracker();
  /** The time of the last update's goal, or NaN if an edit has made that meaningless. */
  #lastGoal = Number.NaN;

  constructor(player: Player, target: Object3D) {
    super(player.settings, player.playhead.cursor);
    this.target = target;
    this.#player = player;
  }

  override advance(delta: number, now: TimeSample, timing: Timing): number {
    const { geometry, clock, timeline } = timing;
    readPointIn(this.#player.pathSpace, this.target, 'the tracked object', point);
    const { pass, progress: own, distance } = timing.sample(now);
    const lap = timing.ends === 'joined' && geometry.spline.length;
    const nearest = this.#tracker.find(geometry, point, delta);
    // The spring trails its goal by `rampTime`, so a goal that is never further ahead than this holds it to its speed.
    const lead = this.speed * (this.rampTime + delta);
    const way = nearest - distance - (lap ? lap * Math.round((nearest - distance) / lap) : 0);
    const wanted = Math.abs(way) > lead ? distance + Math.sign(way) * lead : nearest;
    const progress = clock.progressFromEased(timeline.timeAt(lap ? wrap(wanted, lap) : wanted));
    // On a closed loop, it gets there the shorter way round.
    const goal = clock.timeFromProgress(lap ? Math.round(pass + own - progress) : pass, progress);
    // The object is taken to have moved steadily since the last update, so the lag is the same at every frame rate.
    const start = Math.abs(goal - this.#lastGoal) < clock.duration / 4 ? this.#lastGoal : goal;
    if (delta > 0) this.#lastGoal = goal;
    return this.spring.pull(now.time, start, goal, clock.duration, delta, this.rampTime);
  }

  override retime(): undefined {
    this.#lastGoal = Number.NaN;
  }
}
