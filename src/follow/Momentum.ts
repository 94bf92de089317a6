import type { Shot } from '../shot/Shot.js';
import { TimeSample } from '../shot/TimeSample.js';
import type { Coast } from './drivers/Coast.js';
import type { Driver } from './drivers/Driver.js';
import { SteeringDriver } from './drivers/SteeringDriver.js';
import { INSTANT, type Inertia } from './modifiers/Inertia.js';
import type { PathFollower } from './PathFollower.js';
import type { Playhead } from './Playhead.js';
import { Travel } from './Travel.js';

/** Bends are as wide as they get long before this. */
const MOST_DOUBLINGS = 10;

const probe = /* @__PURE__ */ new TimeSample();

/** Carries a follower's motion unbroken from one driver to the next, and through edits. */
export class Momentum {
  coast: Coast | undefined;
  /** Whether it has been under way since it was last stopped or put somewhere. */
  hasMoved = false;
  readonly #follower: PathFollower;
  readonly #playhead: Playhead;
  readonly #inertia: Inertia;
  readonly #steering = { speed: 0, doublings: 0 };
  /** Whether the shot turned the object before a change. Inertia cannot bridge a change in that. */
  #turned = false;

  constructor(follower: PathFollower, playhead: Playhead, inertia: Inertia) {
    this.#follower = follower;
    this.#playhead = playhead;
    this.#inertia = inertia;
  }

  /** Drops all of it, as after a jump. */
  forget(): void {
    this.coast = this.#playhead.steering = undefined;
    this.hasMoved = false;
  }

  /** The velocity in `Travel`, in units for each real second. */
  velocity(driver: Driver | undefined): number {
    const { shot, now } = this.#playhead;
    const { coast } = this;
    if (!shot) return 0;
    if (driver instanceof SteeringDriver) return driver.velocity * Math.abs(this.#follower.settings.timeScale);
    const later = now.time + INSTANT * this.#rate(driver, shot);
    const own = later === now.time ? 0 : (Travel.of(shot).at(later) - Travel.of(shot).at(now.time)) / INSTANT;
    return own + (coast ? coast.velocity * (1 - coast.share) : 0);
  }

  /** The real speed along the path, in units a second. */
  speed(driver: Driver | undefined): number {
    const { shot, now } = this.#playhead;
    const velocity = this.velocity(driver);
    if (!(shot && velocity)) return 0;
    const travel = Travel.of(shot);
    return Math.abs(
      velocity * travel.slopeAt(driver instanceof SteeringDriver ? driver.position : travel.at(now.time)),
    );
  }

  /** The seconds by which the clock should run on, when `delta` seconds have passed. */
  advance(driver: Driver, delta: number, shot: Shot): number {
    this.hasMoved = true;
    return this.coast || this.#playhead.steering
      ? this.#advanceSmoothly(driver, delta, shot)
      : driver.advance(delta, shot, this.#playhead.now, this.#follower.settings);
  }

  /** Eases the bends for a steering driver that will reach a speed, if they are not eased for that already. */
  allowFor(speed: number, driver: Driver, { plan }: Shot): void {
    const doublings = Math.min(Math.round(Math.log2(speed / plan.speed)), MOST_DOUBLINGS);
    if (doublings > this.#steering.doublings) this.easeBends(doublings, driver);
  }

  /** Eases the bends for the planned speeds, doubled some times. */
  easeBends(doublings: number, driver: Driver): void {
    if (doublings === this.#steering.doublings) return;
    this.beforeChange(driver);
    this.#steering.doublings = doublings;
    this.afterChange(driver);
  }

  /** Hides the step between two shots in a bend that they ease for different paces. It was at `time` on the first. */
  changePace(before: Shot, time: number, after: Shot): void {
    const { now, steering } = this.#playhead;
    this.#inertia.measure(0, before, time, time, steering);
    this.#inertia.measure(1, after, now.time, now.time, steering);
    this.#inertia.absorb(after);
  }

  beforeChange(driver: Driver | undefined): void {
    this.#turned = !!this.#playhead.shot?.turns;
    this.#measure(0, driver);
  }

  /** Hides any step since `beforeChange`. */
  afterChange(driver: Driver | undefined): void {
    const playhead = this.#playhead;
    const { shot, steering } = playhead;
    playhead.steering = driver instanceof SteeringDriver || this.coast?.velocity ? this.#steering : undefined;
    if (!steering) this.#steering.doublings = 0;
    if (playhead.steering) this.#steering.speed = this.speed(driver);
    this.#measure(1, driver);
    const matters = steering || playhead.steering || shot?.clock.loop === 'wait';
    if (shot?.turns === this.#turned && matters) this.#inertia.absorb(shot);
  }

  #advanceSmoothly(driver: Driver, delta: number, shot: Shot): number {
    const { now, steering } = this.#playhead;
    const { settings } = this.#follower;
    if (this.coast?.share === 1) {
      this.beforeChange(driver);
      this.coast = undefined;
      this.afterChange(driver);
    }
    const step = this.coast
      ? this.coast.advance(driver, delta, shot, now, settings)
      : driver.advance(delta, shot, now, settings);
    if (steering && settings.bank !== 0) this.#steering.speed = this.speed(driver);
    if (steering && step && shot.orientation === 'waypoints') this.#passStop(shot, now.time, now.time + step, delta);
    return step;
  }

  /** Keyed turns may count on coming to rest at a hold. Passing it by then makes a step in their rate. */
  #passStop(shot: Shot, from: number, to: number, delta: number): void {
    const { timeline, geometry } = shot;
    probe.time = from;
    timeline.sampleLeg(shot.sampleTime(probe));
    const { leg } = probe;
    probe.time = to;
    timeline.sampleLeg(shot.sampleTime(probe));
    if (probe.leg === leg) return;
    const stop = probe.leg + +(to < from !== shot.clock.isReversed(probe.pass));
    const rests = timeline.speedAt(timeline.departureFrom(stop)) < 1e-6 * shot.plan.speed;
    if (!rests || (geometry.hasCuts && !(geometry.joins(stop) && geometry.joins(stop - 1)))) return;
    const travel = Travel.of(shot);
    const velocity = (travel.at(to) - travel.at(from)) / delta;
    const position = travel.atStop(probe.pass, stop);
    const age = (travel.at(to) - position) / velocity;
    for (let side = 0; side < 2; side++) {
      const start = position + velocity * INSTANT * (3 * side - 2);
      this.#inertia.measure(
        side,
        shot,
        travel.timeAt(start),
        travel.timeAt(start + velocity * INSTANT),
        this.#steering,
      );
    }
    if (age >= 0 && age <= delta) this.#inertia.absorb(shot, age);
  }

  /** How fast a driver that knows only the clock is moving it. */
  #rate(driver: Driver | undefined, shot: Shot): number {
    return (this.hasMoved ? (driver?.rate?.(shot, this.#follower.settings) ?? 0) : 0) * (this.coast?.share ?? 1);
  }

  #measure(side: number, driver: Driver | undefined): void {
    const { shot, now, steering } = this.#playhead;
    if (!shot) return;
    const velocity = steering ? this.velocity(driver) : 0;
    const later = velocity
      ? Travel.of(shot).timeAt(Travel.of(shot).at(now.time) + INSTANT * velocity)
      : now.time + INSTANT * this.#rate(driver, shot);
    this.#inertia.measure(side, shot, now.time, later, steering);
  }
}
