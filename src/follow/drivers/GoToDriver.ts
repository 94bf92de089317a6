import { PlaceMap } from '../../path/PlaceMap.js';
import type { Shot } from '../../shot/Shot.js';
import type { TimeSample } from '../../shot/TimeSample.js';
import type { FollowSettings } from '../settings.js';
import { type Stop, timeAtStop } from '../stops.js';
import type { Travel } from '../Travel.js';
import { SteeringDriver } from './SteeringDriver.js';
import { brakingFor, Trip } from './Trip.js';

/** An edit that changes the way left or the cruise speed by less than this share only stretches the trip. */
const SLIGHT = 0.2;
/** With no acceleration given, it brakes up to this many times harder than usual before it passes a goal and comes back. */
const FIRMEST = 4;

/** Travels to a stop, and rests there. */
export class GoToDriver extends SteeringDriver {
  /** Its stop is −1 once an edit has removed the waypoint. */
  readonly goal: Stop;
  /** Resolves the promise. Only the first call counts. */
  settle!: (arrived: boolean) => void;
  readonly promise = new Promise<boolean>((resolve) => {
    this.settle = resolve;
  });
  #trip!: Trip;
  #elapsed = 0;
  #stretch = 1;
  /** The goal's position, and the cruise speed that the trip was planned for. */
  #end = 0;
  #cruise = 0;
  readonly #isTimed: boolean;

  constructor(travel: Travel, time: number, velocity: number, acceleration: number, goal: Stop, duration?: number) {
    super(travel, time, velocity);
    this.goal = goal;
    this.#isTimed = duration !== undefined;
    this.#end = travel.atStop(goal.pass, goal.stop);
    this.#plan(acceleration, duration);
  }

  get hasArrived(): boolean {
    return this.#elapsed >= this.#trip.duration * (1 - 1e-12);
  }

  /** Whether a position is on the goal as the trip ends. Its last instants are too slow to tell apart from that. */
  endsAt(position: number): boolean {
    const isNear = Math.abs(this.#end - position) <= 1e-9 * this.travel.lap;
    return isNear && this.goal.stop >= 0 && this.#elapsed >= 0.9 * this.#trip.duration;
  }

  get acceleration(): number {
    if (this.hasArrived || this.endsAt(this.position)) return 0;
    return (this.#trip.velocityAt(this.#elapsed + 1e-7) - this.#trip.velocityAt(this.#elapsed)) * 1e7 * this.#stretch;
  }

  /** The time on the clock at the goal. */
  get endTime(): number {
    return timeAtStop(this.travel.shot, this.goal.pass, this.goal.stop, 1);
  }

  override advance(delta: number, shot: Shot, now: TimeSample, settings: FollowSettings): number {
    const step = super.advance(delta, shot, now, settings);
    return this.hasArrived || this.endsAt(this.position) ? this.endTime - now.time : step;
  }

  override retime(passes: number, shot: Shot, now: TimeSample): void {
    const { goal, hasArrived } = this;
    const before = this.#end - this.position;
    const laps = before / this.travel.lap || 0;
    goal.stop = new PlaceMap(this.travel.shot.geometry, shot.geometry).stop(goal.stop);
    super.retime(passes, shot, now);
    if (goal.stop < 0) return;
    const { travel, position } = this;
    goal.pass = travel.wraps ? Math.round((position - travel.atStop(0, goal.stop)) / travel.lap + laps) || 0 : now.pass;
    this.#end = travel.atStop(goal.pass, goal.stop);
    if (hasArrived) return;
    const stretch = (this.#stretch * (this.#end - position)) / before;
    if (Math.abs(stretch - 1) < SLIGHT && Math.abs(travel.cruise / this.#cruise - 1) < SLIGHT) {
      this.velocity *= stretch / this.#stretch;
      this.#stretch = stretch;
    } else {
      this.#plan(this.acceleration, this.#isTimed ? Math.max(this.#trip.duration - this.#elapsed, 0.5) : undefined);
    }
  }

  protected move(seconds: number): void {
    const trip = this.#trip;
    this.#elapsed += seconds;
    const stretch = this.hasArrived ? 0 : this.#stretch;
    this.position = this.#end - (stretch && stretch * (trip.length - trip.positionAt(this.#elapsed)));
    this.velocity = stretch && stretch * trip.velocityAt(this.#elapsed);
  }

  protected positionAfter(seconds: number): number {
    const trip = this.#trip;
    const time = this.#elapsed + seconds;
    return time < trip.duration ? this.#end - this.#stretch * (trip.length - trip.positionAt(time)) : this.#end;
  }

  #plan(acceleration: number, duration: number | undefined): void {
    const { travel, position, velocity } = this;
    const usual = Math.max(travel.acceleration, 2 * Math.abs(velocity));
    const needed = brakingFor(velocity, this.#end - position);
    this.#elapsed = 0;
    this.#stretch = 1;
    this.#cruise = travel.cruise;
    this.#trip = new Trip({
      length: this.#end - position,
      velocity,
      acceleration,
      cruise: travel.cruise,
      mostAcceleration:
        travel.shot.settings.acceleration ?? (needed < FIRMEST * usual ? Math.max(usual, needed) : usual),
      behind: travel.room(position, -1),
      ahead: travel.room(position, 1),
      duration,
    });
  }
}
