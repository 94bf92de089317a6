import { NO_TURN } from '../math/Quat.js';
import type { Player } from '../play/Player.js';
import type { Shot } from '../play/Shot.js';
import { INERTIA, type Stage, type StageFrame } from '../play/Stage.js';
import type { ModelAxes } from '../scene/ModelAxes.js';
import type { WorkingPose } from '../scene/Pose.js';
import { CruiseAxis, INSTANT } from '../timing/CruiseAxis.js';
import { easedSpeed } from '../timing/speeds.js';
import { TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';
import { Offset, type Snapshot } from './Offset.js';

/** The seconds in which a difference fades. */
const FADE = 0.5;

const probe = /* @__PURE__ */ new TimeSample();

/** An object that eases over steps. */
export interface Body {
  readonly offset: Offset;
  /** Its own axes, if they are not the shot's. */
  readonly nose?: ModelAxes;
  /** Its pose when the clock shows a cursor's time. Returns a number that changes at each jump. */
  sample(shot: Shot, cursor: TimeSample, target: Snapshot): number;
}

/** Hides a step in a player's poses or in their rates, as an edit makes, by adding the difference and fading that out. */
export class Inertia implements Stage, Body {
  readonly offset = new Offset();
  /** This one, for the player's own object, and any trailers. */
  readonly bodies = new Set<Body>([this]);
  /** The seconds until it has faded. */
  left = 0;
  readonly #player: Player;

  constructor(player: Player) {
    this.#player = player;
  }

  sample(shot: Shot, cursor: TimeSample, { pose, values }: Snapshot): number {
    shot.dropOtherValues(values);
    shot.sample(cursor, pose, values);
    return shot.timing.takeAt(cursor);
  }

  /** Makes a change to the player, and hides any step that comes of it. Unless it `heedsRates`, only one in the pose. */
  bridge(change: () => void, heedsRates = true): void {
    const playhead = this.#player.playhead;
    const before = playhead.shot;
    this.#measureNow(0, heedsRates);
    change();
    this.#measureNow(1, heedsRates);
    // A rotation that comes or goes cannot be bridged.
    if (playhead.shot && playhead.shot.aim.turns === before?.aim.turns) this.#absorb(playhead.shot, this.bodies);
  }

  /** Keyed turns may count on coming to rest at a hold, so passing it by makes a step in their rate. Returns `step`. */
  passStops(step: number, delta: number, timing: Timing): number {
    const { cursor, shot } = this.#player.playhead;
    if (!shot?.aim.isKeyed) return step;
    const { timeline, geometry, clock } = timing;
    const from = cursor.time;
    probe.time = from;
    timeline.sampleLeg(timing.sample(probe));
    const leg = probe.leg;
    probe.time = from + step;
    timeline.sampleLeg(timing.sample(probe));
    if (probe.leg === leg) return step;
    const runsBack = step < 0 !== clock.isReversed(probe.pass);
    const stop = runsBack ? probe.leg + 1 : probe.leg;
    const rests = easedSpeed(timeline, timeline.departureFrom(stop)) < 1e-6 * timing.speed;
    if (!rests || !(geometry.joins(stop) && geometry.joins(stop - 1))) return step;
    const axis = CruiseAxis.of(timing);
    const velocity = (axis.at(from + step) - axis.at(from)) / delta;
    const position = axis.atStop(probe.pass, stop);
    const age = (axis.at(from + step) - position) / velocity;
    for (let side = 0; side < 2; side++) {
      const start = position + velocity * INSTANT * (3 * side - 2);
      this.#measure(side, shot, axis.timeAt(start), axis.timeAt(start + velocity * INSTANT));
    }
    // A trailer's turn has no keys, and so no step where they meet.
    if (age >= 0 && age <= delta) this.#absorb(shot, [this], age);
    return step;
  }

  prepare(delta: number): void {
    if (!(delta > 0)) return;
    for (const { offset } of this.bodies) offset.fade(delta, this.left);
    this.left = Math.max(this.left - delta, 0);
    if (this.left === 0) this.#player.setStage(INERTIA, undefined);
  }

  apply(pose: WorkingPose, { shot, isShown }: StageFrame): void {
    if (isShown) this.offset.apply(pose, shot.aim.up, this.#player.values);
  }

  reset(): void {
    this.prepare(FADE);
  }

  #measureNow(side: number, heedsRates: boolean): void {
    const { playhead, runner, hasMoved } = this.#player;
    const { shot, cursor } = playhead;
    if (!shot) return;
    const driver = heedsRates && hasMoved ? runner : undefined;
    const later = driver?.velocity
      ? CruiseAxis.of(shot.timing).shift(cursor.time, INSTANT * driver.velocity(cursor, shot.timing))
      : cursor.time + INSTANT * (driver?.rate?.(shot.timing) ?? 0);
    this.#measure(side, shot, cursor.time, later);
  }

  /** Notes the motion on one side of a change, 0 before it and 1 after, from its times now and an instant later. */
  #measure(side: number, shot: Shot, time: number, later: number): void {
    probe.pace = this.#player.playhead.cursor.pace;
    for (const body of this.bodies) {
      const offset = body.offset;
      const [first, second] = [time, later].map((at, i) => {
        const snapshot = offset.snapshots[2 * side + i];
        probe.time = at;
        const take = body.sample(shot, probe, snapshot);
        if (!shot.aim.turns) snapshot.pose.quaternion.copy(NO_TURN);
        return take;
      });
      offset.crossesCut = (side > 0 && offset.crossesCut) || first !== second;
    }
  }

  #absorb({ aim, timing }: Shot, bodies: Iterable<Body>, age?: number): void {
    for (const { offset, nose = aim.nose } of bodies)
      if (offset.absorb({ up: aim.up, nose }, timing.speed, age)) this.left = FADE;
    if (this.left) this.#player.setStage(INERTIA, this);
  }
}
