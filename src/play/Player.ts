import { EventDispatcher, Matrix4, type Object3D, type Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { badNumber } from '../input/check.js';
import type { WorkingPose } from '../scene/Pose.js';
import { readWorldMatrix } from '../scene/sceneGraph.js';
import { allowForPivot } from '../scene/spaces.js';
import { RAMP_SECONDS } from '../timing/Stretch.js';
import type { TimeSample } from '../timing/TimeSample.js';
import type { Timing } from '../timing/Timing.js';
import { Crossfade, fadeTime } from './Crossfade.js';
import type { WaypointEvent } from './Crossings.js';
import type { Driver, PlaySettings } from './Driver.js';
import type { Output } from './Output.js';
import { Playhead } from './Playhead.js';
import type { Shot } from './Shot.js';
import { AIM, type Stage, type StageFrame } from './Stage.js';

/** The events of a `PathFollower`. */
export interface PathFollowerEventMap {
  /** A waypoint was reached. */
  waypoint: WaypointEvent;
  /** One pass ended and the next began. */
  loop: object;
  /** A follower that plays once reached the end, or with a `timeScale` below 0 the start. */
  finished: object;
}

/** How often listeners may take over within one update, and still be given the rest of its time. */
const MOST_TAKEOVERS = 64;

const toWorld = /* @__PURE__ */ new Matrix4();

/**
 * Plays a shot on an object. A frame is `update`, `advance`, `run`, `show` and `pose`, in that order: a driver runs the clock, the shot
 * gives the pose at that time, the stages change it, and the writer puts the object there.
 */
export abstract class Player extends EventDispatcher<PathFollowerEventMap> {
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  /** The object that is moved. */
  readonly object: Object3D;
  /** The waypoints' named values where the object is. It is one object, which each update writes to. */
  readonly values: Readonly<Record<string, number>> = {};
  /** @internal */
  abstract readonly settings: PlaySettings;
  /** @internal */
  readonly playhead = new Playhead();
  /** @internal */
  readonly output: Output;
  /** @internal The driver in charge. */
  driver: Driver | undefined;
  /** @internal What is fading that driver in, and stands in for it meanwhile. Setting it here gives all players of a class one shape. */
  fade: Crossfade | undefined = undefined;
  /** @internal Whether it has been under way since it was last stopped or put somewhere. */
  hasMoved = false;
  /** @internal The seconds of this update that have yet to be shown. In a listener, they are those after its event. */
  secondsLeft = 0;
  /** @internal The way that it was playing when it finished, ±1; else 0. */
  protected finished = 0;
  /** @internal Goes up whenever the clock is taken over, which tells an update that a listener has cut it short. */
  protected takeovers = 0;
  /** The stages, each at its place in the order, and without the gaps. */
  readonly #slots: (Stage | undefined)[] = [];
  #stages: Stage[] = [];
  #wantsRotation = true;
  readonly #frame: StageFrame;
  #depth = 0;

  /** @internal */
  constructor(output: Output) {
    super();
    this.object = output.writer.object;
    this.output = output;
    this.#frame = this.createFrame(this.playhead.cursor, true);
  }

  /** @internal The shot as it is now. The playhead goes over to it when the clock next moves. An empty path has none. */
  abstract get shot(): Shot | undefined;

  /** @internal What is running the clock. */
  get runner(): Driver | undefined {
    return this.fade ?? this.driver;
  }

  /** @internal Starts to play, as from a pause. */
  protected abstract playDriver(): Driver;

  /** Moves on by `delta` seconds, and returns whether anything moved. A negative delta runs back, as far as time 0. */
  update(delta: number): boolean {
    if (!Number.isFinite(delta)) badNumber('delta', delta);
    const shot = this.catchUp();
    if (this.finished || this.fade) this.#renewDriver(delta);
    if (this.#stages.length > 0) this.prepare(delta);
    this.secondsLeft = delta;
    const moved = this.#advance(shot, delta);
    this.output.endFrame?.(delta);
    return moved;
  }

  #advance(shot: Shot | undefined, delta: number): boolean {
    const driver = this.runner;
    const borrower = this.output.borrower;
    if (borrower || !shot) return !!borrower?.easeOut(delta);
    if (!driver) return this.show(shot, false, 0);
    this.hasMoved = true;
    return this.run(shot, driver.advance(delta, this.playhead.cursor, shot.timing), delta);
  }

  /** @internal Runs the clock on by the `seconds` that a driver has made of `delta`, and shows where that leads. */
  protected run(shot: Shot, seconds: number, delta: number): boolean {
    const { driver, playhead } = this;
    const wanted = playhead.cursor.time + seconds;
    const end = playhead.run(shot.timing.clock, seconds);
    if (!driver?.land?.(playhead.cursor, end, delta)) return this.show(shot, !!driver?.plays, 0);
    return this.#finish(shot, end, (this.secondsLeft * (wanted - playhead.cursor.time)) / seconds);
  }

  /** @internal Shows the pose at the playhead. Unless it `insists`, an object that others have moved meanwhile stays. */
  show(shot: Shot, insists: boolean, secondsLeft: number): boolean {
    const { output, playhead } = this;
    const frame = this.#frame;
    frame.delta = this.secondsLeft - secondsLeft;
    this.secondsLeft = secondsLeft;
    const pose = output.begin(playhead.cursor.time, insists || shot !== frame.shot, frame.turns);
    if (!pose) return output.writer.reframe();
    if (shot !== frame.shot) shot.dropOtherValues(this.values);
    frame.shot = shot;
    frame.time = playhead.cursor.time + playhead.timeOffset;
    frame.insists = insists;
    frame.moved = false;
    this.pose(frame, pose, this.values);
    return output.writer.write(pose) || frame.moved;
  }

  /** @internal Works out the pose and the values for a frame. */
  protected pose(frame: StageFrame, pose: WorkingPose, values: Record<string, number>): void {
    const stages = this.#stages;
    frame.shot.sample(frame.cursor, pose, values, this.#wantsRotation);
    frame.turns = frame.shot.aim.turns;
    if (!frame.turns) this.output.ownRotation.read(pose);
    for (let i = 0; i < stages.length; i++) stages[i].apply(pose, frame);
    if (!frame.turns) this.output.ownRotation.finish(pose, frame.isShown);
    if (this.object.pivot) allowForPivot(pose, this.object);
  }

  /** A fade that is over gives way to its driver, and one that has finished plays on if time runs the other way. */
  #renewDriver(delta: number): void {
    if (this.fade?.left === 0) this.handTo(this.driver);
    if (this.finished * delta * this.settings.timeScale < 0) this.handTo(this.playDriver());
  }

  /** Playing ends on `finished`, and the seconds that lay `beyond` the end go to whatever a listener starts. */
  #finish(shot: Shot, end: number, beyond: number): boolean {
    const plays = !!this.driver?.plays;
    const moved = this.show(shot, plays, (plays && shot.timing.clock.duration && beyond) || 0);
    if (plays) {
      this.handTo(undefined);
      this.finished = end;
    }
    this.dispatchEvent({ type: 'finished' });
    return this.runOn() || moved;
  }

  /** @internal */
  protected createFrame(cursor: TimeSample, isShown: boolean): StageFrame {
    return {
      delta: 0.5,
      time: 0.5,
      object: this.object,
      shot: this.playhead.shot as Shot,
      cursor,
      isShown,
      insists: true,
      turns: true,
      moved: false,
    };
  }

  /** @internal Puts a stage at a place in the order, or with none takes it out. */
  setStage(slot: number, stage: Stage | undefined): void {
    this.#slots[slot] = stage;
    this.#stages = this.#slots.filter((each) => !!each);
    this.#wantsRotation = !this.#stages.some(({ aims }) => aims);
  }

  /** @internal */
  protected prepare(delta: number): void {
    const stages = this.#stages;
    for (let i = 0; i < stages.length; i++) stages[i].prepare?.(delta);
  }

  /** @internal The world point that was last looked at, if any. `ease` says how it goes from one waypoint's to the next. */
  readSubject(target: Vector3, ease?: (share: number) => number): Vector3 | undefined {
    const { shot, cursor } = this.playhead;
    const keyed = shot?.aim.subjectAt?.(shot.locate(cursor), ease);
    const subject = this.#slots[AIM]?.subjectAfter?.(keyed) ?? keyed;
    return subject && target.copy(subject).applyMatrix4(readWorldMatrix(this.pathSpace, toWorld));
  }

  /** @internal The object in whose coordinates the path lies; `null` for the world. */
  get pathSpace(): Object3D | null {
    return this.settings.space ?? this.object.parent;
  }

  /** @internal Moves the clock over to the latest shot, and gives that. */
  catchUp(): Shot | undefined {
    const shot = this.shot;
    if (shot !== this.playhead.shot) this.moveTo(shot);
    return shot;
  }

  /** @internal */
  protected moveTo(shot: Shot | undefined): void {
    const passes = this.playhead.moveTo(shot);
    const successor = shot && this.driver?.retime?.(passes, this.playhead.cursor, shot.timing);
    if (successor) this.#takeOver(successor);
    if (!shot) this.#restart(this.driver?.pace ? undefined : this.driver);
  }

  /** @internal Sets the time and shows it, with no events. Only playing goes on from there. */
  protected jump(time: number): void {
    const finished = this.finished;
    const shot = this.catchUp();
    this.#restart(this.driver?.plays ? this.playDriver() : undefined);
    this.finished = finished;
    for (const stage of this.#stages) stage.reset?.();
    this.playhead.jump(time);
    if (shot) this.show(shot, true, this.secondsLeft);
    this.output.halt?.();
  }

  /** @internal Puts a driver that keeps to the timeline in charge, with no step in velocity. After a pause it starts at once. */
  protected fadeTo(next: Driver): void {
    const timing = this.catchUp()?.timing;
    const { acceleration, smoothing } = this.settings;
    const usual = next.plays ? (acceleration ? (timing?.speed || 1) / acceleration : RAMP_SECONDS) : smoothing;
    if (!usual) this.handTo(undefined);
    this.handTo(next, timing && this.driver ? this.crossfade(next, usual, timing) : undefined);
  }

  /** @internal The fade from the present motion to a driver, which takes `usual` seconds unless an end is near. */
  protected crossfade(next: Driver, usual: number, timing: Timing): Crossfade | undefined {
    const rate = (this.hasMoved && this.runner?.rate?.(timing)) || 0;
    const room = timing.room(this.playhead.cursor.time, rate);
    // Speed above the plan's that was gained in a moment is shed in one.
    const seconds = lerp(Math.min(this.driver?.rampTime ?? usual, usual), usual, 1 / Math.max(Math.abs(rate), 1));
    if (rate || next.plays) return new Crossfade(next, rate, fadeTime(seconds, room, rate, next.rate?.(timing) ?? 0));
  }

  /** @internal Puts a driver in charge, or with none stops the clock. */
  handTo(driver: Driver | undefined, fade?: Driver & Crossfade): void {
    if (this.driver && !driver) this.output.halt?.();
    this.#takeOver(driver, fade);
  }

  #takeOver(driver: Driver | undefined, fade?: Driver & Crossfade): void {
    const cursor = this.playhead.cursor;
    if (driver !== this.driver) this.driver?.stop?.(cursor);
    this.driver = driver;
    this.fade = fade;
    this.finished = 0;
    this.takeovers++;
    // A pause leaves the pose just as it was.
    if (driver) cursor.pace = (fade ?? driver).pace;
    else this.hasMoved = false;
  }

  /** Takes over with none of the motion that there was. */
  #restart(driver: Driver | undefined): void {
    this.#takeOver(driver);
    this.hasMoved = false;
    this.playhead.cursor.pace = undefined;
  }

  /** @internal Gives what is left of an update to whatever a listener has put in charge. */
  protected runOn(): boolean {
    const delta = this.secondsLeft;
    if (!(delta > 0) || this.#depth >= MOST_TAKEOVERS) return false;
    this.#depth++;
    try {
      this.prepare(0);
      return this.#advance(this.catchUp(), delta);
    } finally {
      this.#depth--;
    }
  }
}
