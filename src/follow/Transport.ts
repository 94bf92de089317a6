import type { Vector3 } from 'three';
import type { Shot } from '../shot/Shot.js';
import { waypointEvent } from './Crossings.js';
import { Coast } from './drivers/Coast.js';
import type { Driver } from './drivers/Driver.js';
import { GoToDriver } from './drivers/GoToDriver.js';
import { PlayDriver } from './drivers/PlayDriver.js';
import { SpeedDriver } from './drivers/SpeedDriver.js';
import { SteeringDriver } from './drivers/SteeringDriver.js';
import { WaitDriver } from './drivers/WaitDriver.js';
import { Momentum } from './Momentum.js';
import type { PathFollower } from './PathFollower.js';
import { Playhead } from './Playhead.js';
import type { PoseOutput } from './PoseOutput.js';
import { type Stop, timeAtStop } from './stops.js';
import { Travel } from './Travel.js';

const PLAY = /* @__PURE__ */ new PlayDriver();
/** How often listeners may take over within one update, and still be given the rest of its time. */
const MOST_TAKEOVERS = 64;
/** After more seeks than this with no update, it is the program that moves the clock. */
const MOST_SEEKS = 3;
/** About how many times its mean speed a trip of a given duration reaches. */
const PEAK_OF_TRIP = 2;

/** Runs a follower's clock with the driver that is in charge, shows the result, and fires the events. */
export class Transport {
  readonly playhead = new Playhead();
  driver: Driver | undefined = PLAY;
  /** Whether the driver is one that plays. */
  plays = true;
  /** The way that it was playing when it finished, ±1; else 0. */
  finished = 0;
  /** Whether anyone listens for crossings. If not, they are not gone through. */
  watched = false;
  readonly #follower: PathFollower;
  readonly #output: PoseOutput;
  readonly #momentum: Momentum;
  /** Goes up whenever the clock is taken over, which tells an update that a listener has cut it short. */
  #takeovers = 0;
  #depth = 0;
  #seeks = 0;

  constructor(follower: PathFollower, output: PoseOutput) {
    this.#follower = follower;
    this.#output = output;
    this.#momentum = new Momentum(follower, this.playhead, output.modifiers.inertia);
  }

  /** Units a second along the path: the real speed while it is steered, and otherwise the planned one. */
  get speed(): number {
    const { shot } = this.#follower;
    const { driver, playhead } = this;
    if (driver instanceof SteeringDriver || this.#momentum.coast) return this.#momentum.speed(driver);
    return (shot?.speedAt(playhead.peek(shot)) ?? 0) * (driver instanceof WaitDriver ? driver.pace : 1);
  }

  /** The object's world position in some seconds, or `null` unless a driver that knows is moving it. */
  foresee(seconds: number, target: Vector3): Vector3 | null {
    const { driver, playhead } = this;
    const { settings } = this.#follower;
    const { coast } = this.#momentum;
    // A driver that steers stays on its shot until the next update.
    const shot = driver instanceof SteeringDriver ? playhead.shot : this.#follower.shot;
    if (!(shot && driver?.foresee) || this.#seeks > MOST_SEEKS) return null;
    const now = shot === playhead.shot ? playhead.now.time : playhead.peek(shot).time;
    const time = coast ? coast.foresee(driver, seconds, shot, now, settings) : driver.foresee(seconds, now, settings);
    return Number.isNaN(time) ? null : this.#output.worldPositionAt(shot, settings, playhead, time, target);
  }

  /** Moves the clock over to the latest shot, and gives that. */
  catchUp(): Shot | undefined {
    const { shot } = this.#follower;
    if (shot !== this.playhead.shot) this.#moveTo(shot);
    return shot;
  }

  /** Moves on by `delta` seconds, and returns whether anything moved. */
  update(shot: Shot, delta: number): boolean {
    const { modifiers } = this.#output;
    this.#seeks = 0;
    // One that has finished plays on if time runs the other way.
    if (this.finished * delta * this.#follower.settings.timeScale < 0) this.play();
    if (!this.plays) modifiers.shake.age(delta);
    modifiers.age(delta);
    const { playhead } = this;
    if (this.driver !== PLAY || this.watched || this.#momentum.coast) return this.#run(shot, delta);
    // Plain playing is by far the most common, and has nothing to hand over or to report on the way.
    this.#momentum.hasMoved = true;
    return this.#playOut(shot, PLAY.advance(delta, shot, playhead.now, this.#follower.settings), delta);
  }

  /** Sets the time and shows it, with no events. Only playing goes on from there. */
  seek(seconds: number): void {
    const { playhead } = this;
    const shot = this.catchUp();
    this.#seeks++;
    this.#takeOver(this.plays ? this.#player() : undefined, this.finished);
    this.#momentum.forget();
    this.#output.modifiers.forget();
    playhead.jump(shot?.clock.limit(seconds) ?? 0);
    if (shot) this.#show(shot, true);
    this.#output.handOver.halt();
  }

  play(): void {
    if (!this.plays) this.fadeTo(this.#player());
  }

  pause(): void {
    this.#takeOver(undefined);
  }

  /** Cuts short any update that is under way, and gives up any trip. */
  interrupt(): void {
    const { driver, playhead } = this;
    this.#takeovers++;
    if (driver instanceof GoToDriver && !this.#isOnGoal(driver))
      this.#takeOver(new SpeedDriver(driver.travel, playhead.now.time, 0));
  }

  /** Puts a driver that knows only the clock in charge, with no step in velocity. After a pause it starts at once. */
  fadeTo(next: Driver): void {
    const shot = this.catchUp();
    const momentum = this.#momentum;
    const { acceleration, smoothing } = this.#follower.settings;
    const plays = next instanceof PlayDriver;
    if (plays ? acceleration === Infinity : smoothing === 0) this.pause();
    const { driver } = this;
    const velocity = momentum.velocity(driver);
    momentum.beforeChange(driver);
    this.#takeOver(next);
    if (shot && (velocity || (plays && driver))) {
      const travel = Travel.of(shot);
      const ramp = plays ? travel.cruise / travel.acceleration : smoothing;
      const room = travel.room(travel.at(this.playhead.now.time), velocity);
      momentum.coast = new Coast(velocity, velocity ? Math.min(ramp, (2 * room) / Math.abs(velocity)) : ramp);
    }
    momentum.afterChange(next);
  }

  /** Starts a trip to a stop on the present shot. A duration of 0 jumps there. */
  goTo(shot: Shot, goal: Stop, duration: number | undefined): Promise<boolean> {
    const { driver, playhead } = this;
    const earlier = driver instanceof GoToDriver ? driver : undefined;
    if (duration === undefined && earlier?.goal.stop === goal.stop && earlier.goal.pass === goal.pass)
      return earlier.promise;
    const from = playhead.now.time;
    if (duration === 0) this.seek(timeAtStop(shot, goal.pass, goal.stop, 1));
    const acceleration = duration === 0 ? 0 : (earlier?.acceleration ?? 0);
    const trip = this.#steer(
      (velocity) =>
        new GoToDriver(Travel.of(shot), playhead.now.time, velocity, acceleration, goal, duration || undefined),
    );
    if (duration)
      this.#momentum.allowFor(
        (PEAK_OF_TRIP * Math.abs(trip.travel.atStop(goal.pass, goal.stop) - trip.position)) / duration,
        trip,
        shot,
      );
    if (duration !== 0) return trip.promise;
    this.#output.modifiers.forget();
    this.#show(shot, true);
    trip.settle(true);
    const way = Math.sign(playhead.now.time - from) * (shot.clock.isReversed(goal.pass) ? -1 : 1);
    if (way) this.#follower.dispatchEvent(waypointEvent(shot.geometry, goal.stop, way));
    return trip.promise;
  }

  /** Moves at a speed from now on. */
  drive(shot: Shot, speed: number): void {
    const { driver } = this;
    const driving = driver instanceof SpeedDriver ? driver : this.#startDriving(shot);
    driving.speed = speed;
    this.#momentum.allowFor(Math.abs(speed), driving, shot);
  }

  #startDriving(shot: Shot): SpeedDriver {
    return this.#steer((velocity) => new SpeedDriver(Travel.of(shot), this.playhead.now.time, velocity));
  }

  #steer<Next extends SteeringDriver>(make: (velocity: number) => Next): Next {
    const momentum = this.#momentum;
    const { timeScale } = this.#follower.settings;
    const next = make(timeScale && momentum.velocity(this.driver) / Math.abs(timeScale));
    momentum.beforeChange(this.driver);
    this.#takeOver(next);
    momentum.afterChange(next);
    return next;
  }

  #player(): PlayDriver {
    return this.#follower.settings.loop === 'wait' ? new WaitDriver() : PLAY;
  }

  #takeOver(next: Driver | undefined, finished = 0): void {
    const { driver } = this;
    if (driver instanceof GoToDriver) driver.settle(this.#isOnGoal(driver));
    if (driver && !next && !this.#output.handOver.blend) this.#output.handOver.halt();
    this.driver = next;
    this.plays = next instanceof PlayDriver;
    this.finished = finished;
    this.#momentum.coast = undefined;
    if (!next) this.#momentum.hasMoved = false;
    this.#takeovers++;
  }

  #isOnGoal(trip: GoToDriver): boolean {
    return trip.endsAt(trip.travel.at(this.playhead.now.time));
  }

  /** A pose that is a function of time shows an edit at once, but for bends eased anew. Any other eases into it. */
  #moveTo(shot: Shot | undefined): void {
    const { playhead, driver } = this;
    const momentum = this.#momentum;
    const eases = shot && playhead.shot && (driver instanceof SteeringDriver || driver instanceof WaitDriver);
    if (eases) momentum.beforeChange(driver);
    const before = playhead.shot;
    const { pass, time } = playhead.peek(before);
    playhead.moveTo(shot);
    if (shot) driver?.retime?.(playhead.now.pass - pass, shot, playhead.now);
    else momentum.forget();
    if (driver instanceof GoToDriver && !(shot && driver.goal.stop >= 0)) {
      driver.goal.stop = -1;
      this.#takeOver(shot && new SpeedDriver(driver.travel, playhead.now.time, driver.velocity));
    }
    if (this.plays && driver instanceof WaitDriver !== (shot?.clock.loop === 'wait')) this.driver = this.#player();
    if (eases) momentum.afterChange(this.driver);
    else if (momentum.hasMoved && before && shot?.easesBendsAnew(before)) momentum.changePace(before, time, shot);
  }

  #show(shot: Shot, force: boolean): boolean {
    return this.#output.show(shot, this.#follower.settings, this.playhead, force);
  }

  #run(shot: Shot, delta: number): boolean {
    const { driver } = this;
    const seconds = driver ? this.#momentum.advance(driver, delta, shot) : 0;
    return this.watched && driver ? this.#runThroughMarks(shot, seconds, delta) : this.#runOut(shot, seconds, delta);
  }

  /** Stops at each mark and shows it, so that a listener finds the object there and can take over from there. */
  #runThroughMarks(first: Shot, step: number, delta: number): boolean {
    const { playhead, driver } = this;
    const follower = this.#follower;
    const takeovers = ++this.#takeovers;
    const start = playhead.now.time;
    const isSteered = playhead.steering !== undefined;
    let seconds = playhead.skipLaps(first, step);
    let moved = false;
    // Listeners that keep adding waypoints must not hang the update.
    for (let shot: Shot | undefined = first, left = 4 * first.geometry.legCount + 1000; shot; left--) {
      const mark = playhead.markWithin(shot, seconds);
      if (left === 0) mark?.forget();
      if (!mark || left === 0) return this.#runOut(shot, seconds, delta) || moved;
      seconds = playhead.runTo(mark, seconds);
      const event = mark.event();
      mark.advance();
      if (!event) continue;
      moved = this.#show(shot, true) || moved;
      const { timeScale } = follower.settings;
      const { time } = playhead.now;
      follower.dispatchEvent(event);
      if (follower.released) return this.#output.handOver.easeOut((delta * seconds) / step || 0) || moved;
      const isCutShort = this.#takeovers !== takeovers;
      if (isCutShort && (this.driver === driver || (this.plays && driver instanceof PlayDriver))) break;
      this.#output.modifiers.read(follower.settings);
      shot = this.catchUp();
      if (this.#takeovers !== takeovers || (isSteered && shot !== first)) {
        const share = isSteered ? Travel.of(first).shareLeft(start, time, start + step) : seconds / step;
        return this.#runOn(delta * (share || 0)) || moved;
      }
      if (this.plays) seconds *= follower.settings.timeScale / timeScale || 0;
    }
    return moved;
  }

  /** Gives what is left of an update to whatever a listener has put in charge. */
  #runOn(delta: number): boolean {
    const shot = this.catchUp();
    if (!(shot && this.driver && delta > 0) || this.#depth >= MOST_TAKEOVERS || this.#follower.released) return false;
    this.#depth++;
    try {
      this.#output.modifiers.read(this.#follower.settings);
      return this.#run(shot, delta);
    } finally {
      this.#depth--;
    }
  }

  #runOut(shot: Shot, seconds: number, delta: number): boolean {
    if (this.plays) return this.#playOut(shot, seconds, delta);
    this.playhead.run(shot, seconds);
    return this.#showSteered(shot, this.driver);
  }

  #playOut(shot: Shot, seconds: number, delta: number): boolean {
    const { playhead } = this;
    const wanted = playhead.now.time + seconds;
    const end = playhead.run(shot, seconds);
    const moved = this.#output.show(shot, this.#follower.settings, playhead, true);
    return (end !== 0 && this.#reachEnd(shot, end, (wanted - playhead.now.time) / seconds, delta)) || moved;
  }

  /** Shows where a driver that does not play has got to, and reports its arrival. */
  #showSteered(shot: Shot, driver: Driver | undefined): boolean {
    if (driver instanceof GoToDriver && driver.endsAt(driver.position)) {
      this.playhead.now.time = driver.endTime;
      if (driver.hasArrived) this.#momentum.easeBends(0, driver);
      if (driver.hasArrived && !this.#output.modifiers.inertia.left) driver.settle(true);
    }
    const moved = this.#show(shot, false);
    if (driver instanceof SpeedDriver && driver.hasFinished) {
      driver.hasFinished = false;
      this.#follower.dispatchEvent({ type: 'finished' });
    }
    return moved;
  }

  /** Fires `finished` if it is due. `left` is the share of the update that lay beyond the end. */
  #reachEnd({ clock }: Shot, end: number, left: number, delta: number): boolean {
    const follower = this.#follower;
    // A negative delta is a hiccup of the timer, and does not finish a follower that is at its start.
    const finishes = end * delta * follower.settings.timeScale > 0 && (end > 0 ? clock.loop !== 'wait' : delta > 0);
    if (!finishes) return false;
    this.#takeOver(undefined, end);
    follower.dispatchEvent({ type: 'finished' });
    return clock.duration > 0 && this.#runOn(delta * left);
  }
}
