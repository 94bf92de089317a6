import type { Inertia } from '../modifiers/Inertia.js';
import type { Driver } from '../play/Driver.js';
import type { Player } from '../play/Player.js';
import { Arrival } from '../scene/Arrival.js';
import { RAMP_SECONDS } from '../timing/Stretch.js';
import type { TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';
import { type Goal, keepGoal, timeOfGoal } from './goals.js';
import { brakingFor, MotionProfile } from './MotionProfile.js';
import { SpeedDriver } from './SpeedDriver.js';
import { SteeringDriver } from './SteeringDriver.js';

/** An edit that changes the way left or the cruise speed by less than this share only stretches the trip. */
const SLIGHT = 0.2;
/** With no acceleration given, it brakes up to this many times harder than usual before it passes a goal and comes back. */
const FIRMEST = 4;

/** Travels to a goal, and rests there. */
export class GoToDriver extends SteeringDriver {
  readonly goal: Goal;
  readonly arrival = new Arrival();
  #profile!: MotionProfile;
  #elapsed = 0;
  #stretch = 1;
  /** The goal's position, which is NaN once an edit has removed it, and the cruise speed that the trip was planned for. */
  #end = 0;
  #cruise = 0;
  readonly #isTimed: boolean;

  constructor(player: Player, inertia: Inertia, goal: Goal, duration?: number) {
    super(player, inertia, duration);
    this.goal = goal;
    this.#isTimed = duration !== undefined;
    this.#end = this.axis.atStop(goal.pass, goal.stop);
    // An acceleration that was beyond the follower's own is dropped, as a gentle trip would carry it a long way.
    this.#plan((!player.driver?.rampTime && player.driver?.acceleration) || 0, duration);
  }

  /** How far it has to go, signed. */
  get way(): number {
    return this.#end - this.mover.position;
  }

  get acceleration(): number {
    if (this.#isOver) return 0;
    return (
      (this.#profile.velocityAt(this.#elapsed + 1e-7) - this.#profile.velocityAt(this.#elapsed)) * 1e7 * this.#stretch
    );
  }

  /** A duration wins over a given `acceleration`. */
  override get rampTime(): number | undefined {
    return super.rampTime ?? (this.#isTimed && this.player.settings.acceleration ? this.#profile.rampTime : undefined);
  }

  override advance(delta: number, cursor: TimeSample, timing: Timing): number {
    const step = super.advance(delta, cursor, timing);
    return this.#isOver ? timeOfGoal(this.goal, timing) - cursor.time : step;
  }

  land(cursor: TimeSample): boolean {
    if (!this.#isOver) return false;
    cursor.time = timeOfGoal(this.goal, this.axis.timing);
    if (this.#hasArrived && this.pace.speedFactor > 1) this.easeBends(1);
    if (this.#hasArrived && !this.inertia.left) this.arrival.settle(true);
    return false;
  }

  override retime(passes: number, cursor: TimeSample, timing: Timing): Driver | undefined {
    const { goal, way } = this;
    const laps = way / this.axis.lap || 0;
    const stop = keepGoal(goal, this.axis.timing, timing);
    super.retime(passes, cursor, timing);
    const { axis, mover } = this;
    this.#end = Number.NaN;
    if (stop < 0) return new SpeedDriver(this.player, this.inertia);
    goal.stop = stop;
    goal.pass =
      timing.ends === 'joined'
        ? Math.round((mover.position - axis.atStop(0, goal.stop)) / axis.lap + laps) || 0
        : cursor.pass;
    goal.time = undefined;
    this.#end = axis.atStop(goal.pass, goal.stop);
    if (this.#hasArrived) return;
    const stretch = (this.#stretch * this.way) / way;
    if (Math.abs(stretch - 1) < SLIGHT && Math.abs(axis.cruise / this.#cruise - 1) < SLIGHT) {
      mover.velocity *= stretch / this.#stretch;
      this.#stretch = stretch;
    } else {
      this.#plan(this.acceleration, this.#isTimed ? Math.max(this.#profile.duration - this.#elapsed, 0.5) : undefined);
    }
  }

  /** A trip that is cut short is given up, and the player goes on from rest. */
  suspend(cursor: TimeSample): Driver | undefined {
    if (this.#endsAt(this.axis.at(cursor.time))) return;
    this.player.hasMoved = false;
    return new SpeedDriver(this.player, this.inertia);
  }

  stop(cursor: TimeSample): void {
    this.arrival.settle(this.#endsAt(this.axis.at(cursor.time)));
  }

  protected move(seconds: number): void {
    this.#elapsed += seconds;
    this.mover.position = this.positionAfter(0);
    this.mover.velocity = this.#hasArrived ? 0 : this.#stretch * this.#profile.velocityAt(this.#elapsed);
  }

  protected positionAfter(seconds: number): number {
    const profile = this.#profile;
    const time = this.#elapsed + seconds;
    return time < profile.duration * (1 - 1e-12)
      ? this.#end - this.#stretch * (profile.length - profile.positionAt(time))
      : this.#end;
  }

  get #hasArrived(): boolean {
    return this.#elapsed >= this.#profile.duration * (1 - 1e-12);
  }

  get #isOver(): boolean {
    return (this.#hasArrived || this.#endsAt(this.mover.position)) && !this.isShedding;
  }

  /** Whether a position is on the goal as the trip ends. Its last instants are too slow to tell apart from that. */
  #endsAt(position: number): boolean {
    return Math.abs(this.#end - position) <= 1e-9 * this.axis.lap && this.#elapsed >= 0.9 * this.#profile.duration;
  }

  #plan(acceleration: number, duration: number | undefined): void {
    const { axis, way } = this;
    const { position, velocity } = this.mover;
    const usual = Math.max(axis.cruise, Math.abs(velocity)) / RAMP_SECONDS;
    const needed = brakingFor(velocity, way);
    this.#elapsed = 0;
    this.#stretch = 1;
    this.#cruise = axis.cruise;
    this.#profile = new MotionProfile({
      length: way,
      velocity,
      acceleration,
      cruise: axis.cruise,
      mostAcceleration:
        axis.timing.settings.acceleration ?? (needed < FIRMEST * usual ? Math.max(usual, needed) : usual),
      behind: axis.room(position, -1),
      ahead: axis.room(position, 1),
      duration,
    });
  }
}
