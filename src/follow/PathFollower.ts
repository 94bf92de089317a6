import { type EventListener, type Object3D, type PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { clamp } from '../core/range.js';
import {
  badNumber,
  checkBoolean,
  checkFinite,
  checkKeys,
  checkNonNegative,
  checkSigned,
  checkWhole,
  wrongType,
} from '../input/check.js';
import { checkObject3D } from '../input/points.js';
import type { AnyCurve } from '../path/fitCurve.js';
import { refuseEmpty } from '../path/waypoint.js';
import { type Pose, WorkingPose } from '../scene/Pose.js';
import { FollowerBase, type PathFollowerEventMap } from './FollowerBase.js';
import type { HandOverControls } from './handover/controls.js';
import { HandOver } from './handover/HandOver.js';
import { Rig } from './Rig.js';
import type { Shot } from './Shot.js';
import { openFollower, type PathFollowerJSON, saveFollower } from './saved.js';
import type { PathFollowerOptions } from './settings.js';
import { Tracker } from './Tracker.js';
import { Train } from './Train.js';
import { Moment } from './timing/Moment.js';
import { Playhead } from './timing/Playhead.js';
import { Scrubber } from './timing/Scrubber.js';

type Drive = 'playing' | 'paused' | 'finished' | 'scrubbing';

const working = /* @__PURE__ */ new WorkingPose();
const probe = /* @__PURE__ */ new Moment();

/** Moves an object along a path. It puts the object at the start, and plays as `update` is called. */
export class PathFollower extends FollowerBase {
  // This class is the clock and the events. A `Shot` gives the pose at each time, and the `Rig` writes it.
  readonly #playhead = new Playhead();
  readonly #scrubber = new Scrubber();
  readonly #rig = new Rig(this.object);
  readonly #handOver = new HandOver(this.#rig.mount);
  #drive: Drive = 'playing';
  #tracker: Tracker | undefined;
  /** Goes up whenever the clock is taken over, which tells an update that a listener has cut it short. */
  #takeovers = 0;
  /** Whether anyone listens for crossings. If not, they are not gone through. */
  #watched = false;

  constructor(object: Object3D, path: AnyCurve, options: PathFollowerOptions = {}) {
    super(object, path, options);
    this.seek(0);
  }

  /** A follower from what `toJSON` saved. `options` supplies what could not be saved, and overrides the rest. */
  static fromJSON(object: Object3D, json: unknown, options: PathFollowerOptions = {}): PathFollower {
    const [path, saved, shakeOffset] = openFollower(json, options);
    const follower = new PathFollower(object, path, saved);
    follower.#rig.shake.offset = shakeOffset;
    return follower.seek(0);
  }

  /** Whether the clock runs by itself. Setting it plays or pauses. */
  get playing(): boolean {
    return this.#drive === 'playing' && !this.released;
  }
  set playing(playing: boolean) {
    if (checkBoolean(playing, 'playing')) this.play();
    else this.pause();
  }

  /** Whether `release` has handed the object over. */
  get released(): boolean {
    return this.#handOver.released;
  }

  /** Seconds on the clock, which runs on across passes. Setting it seeks. */
  get time(): number {
    return this.#now().time;
  }
  set time(seconds: number) {
    this.seek(seconds);
  }

  /** The share of one pass's time, from 0 at the path's start to 1 at its end. Setting it seeks. */
  get progress(): number {
    return this.#now().progress;
  }
  set progress(progress: number) {
    probe.pass = this.#now().pass;
    probe.progress = clamp(checkFinite(progress, 'progress'), 0, 1);
    this.shot?.timeline.clock(probe);
    this.seek(probe.time);
  }

  /** How far along the path the object is, in scene units. */
  get distance(): number {
    return this.#now().distance;
  }

  /** How fast the path is planned to be travelled at this time, in units a second, before `timeScale`. */
  get currentSpeed(): number {
    const now = this.#now();
    this.shot?.timeline.sampleSpeed(now);
    return now.speed;
  }

  /** Moves on by `delta` seconds, and returns whether anything moved. A negative delta runs back, as far as time 0. */
  update(delta: number): boolean {
    if (!Number.isFinite(delta)) badNumber('delta', delta);
    const { shot } = this;
    const handOver = this.#handOver;
    if (handOver.released) return handOver.easeOut(delta);
    if (!shot) return false;
    this.#rig.findSubject(this.settings);
    this.#playhead.remaining = delta;
    if (this.#drive === 'playing') this.#playhead.scale(shot.timeline, this.settings);
    else this.#coast(shot);
    if (handOver.glide) handOver.easeBack(delta);
    return this.#watched ? this.#runThroughMarks(shot) : this.#runOut(shot);
  }

  /** Runs the clock. After finishing, it starts again. */
  play(): this {
    if (this.#drive === 'finished' && this.timeScale > 0 && this.progress === 1) this.seek(0);
    return this.#drive === 'playing' ? this : this.#takeOver('playing');
  }

  /** Stops the clock, and any scrub. In a `waypoint` listener, it stops right on the waypoint. */
  pause(): this {
    return this.#drive === 'finished' ? this : this.#takeOver('paused');
  }

  /** Jumps to a time in seconds, and shows it at once. It fires no events, and ends any scrub. */
  seek(seconds: number): this {
    checkFinite(seconds, 'seconds');
    this.#rig.findSubject(this.settings);
    this.#rig.anchorSubject(this.settings);
    const { shot } = this;
    this.#playhead.jump(shot?.timeline.limit(seconds) ?? 0);
    this.#show(shot, true);
    return this.#takeOver(this.#drive === 'scrubbing' ? 'paused' : this.#drive);
  }

  /** Stops playing, and eases `progress` toward a value as `update` is called. Events fire on the way. */
  scrubTo(progress: number): this {
    this.#scrubber.goal.progress = clamp(checkFinite(progress, 'progress'), 0, 1);
    return this.#scrubAfter(undefined);
  }

  /** Like `scrubTo`, toward the point nearest an object, wherever that goes. `null` stops it. */
  track(object: Object3D | null): this {
    if (object === null) return this.#tracker ? this.pause() : this;
    return object === this.#tracker?.object ? this : this.#scrubAfter(new Tracker(checkObject3D(object, 'object')));
  }

  /** The pose at a time in seconds, as it would be written to the object. It changes nothing. */
  getPoseAt(
    time: number,
    pose: Pose = { position: new Vector3(), quaternion: new Quaternion(), fov: undefined },
  ): Pose {
    const shot = this.#requireShot();
    probe.time = shot.timeline.limit(checkFinite(time, 'time'));
    this.#rig.findSubject(this.settings);
    const { position, quaternion, fov } = this.#rig.pose(shot, this.settings, probe, false, working);
    pose.position.copy(position);
    pose.quaternion.copy(quaternion);
    pose.fov = fov || (this.object as PerspectiveCamera).fov;
    return pose;
  }

  /** The time in seconds at which the first pass reaches a waypoint. */
  getWaypointTime(index: number): number {
    const { timeline } = this.#requireShot();
    probe.pass = 0;
    probe.planned = timeline.arrivals[checkWhole(index, 'index', 0, this.path.ids.length - 1)];
    timeline.unplan(probe);
    return probe.time;
  }

  /** Has another object run along the path, a distance behind. On an open path it waits at the start for its turn. */
  addTrailer(object: Object3D, distanceBehind: number): this {
    if (checkObject3D(object, 'object') === this.object)
      wrongType('the trailer', object, "other than the follower's own");
    this.#rig.train ??= new Train();
    this.#rig.train.add(object, checkSigned(distanceBehind, 'distanceBehind'), this.settings);
    this.#show(this.shot, false);
    return this;
  }

  /** Leaves a trailer where it is. */
  removeTrailer(object: Object3D): this {
    this.#rig.train?.remove(object);
    return this;
  }

  /** Stops the clock and hands the object over. `controls` are enabled once it has eased to a pose that they keep. */
  release(controls?: HandOverControls): this {
    this.#handOver.release(controls, this.#rig.view(this.shot, this.settings, this.#now()), this.smoothing);
    this.#takeovers++;
    return this;
  }

  /** Disables the controls, eases back in from wherever the object is over `duration` seconds (1), and plays on. */
  resume(options: { duration?: number } = {}): this {
    checkKeys(options, 'options', ['duration']);
    const duration = checkNonNegative(options.duration ?? 1, 'duration');
    this.#handOver.resume(this.#rig.view(this.shot, this.settings, this.#now()), duration);
    return this.#drive === 'paused' ? this.play() : this;
  }

  /** The path and the options, as plain data. What cannot be saved is listed in its `unsaved`. */
  toJSON(): PathFollowerJSON {
    this.#now();
    return saveFollower(this.path, this.settings, this.#rig.shake.offset);
  }

  override addEventListener<Type extends keyof PathFollowerEventMap>(
    type: Type,
    listener: EventListener<PathFollowerEventMap[Type], Type, this>,
  ): void {
    this.#watched ||= type !== 'finished';
    super.addEventListener(type, listener);
  }

  /** @internal */
  protected override replanned(before: Shot | undefined, after: Shot | undefined): void {
    const { now } = this.#playhead;
    const { time, pass } = now;
    this.#playhead.retime(before, after);
    this.#scrubber.goal.pass += now.pass - pass;
    this.#rig.shake.offset += time - now.time;
    this.#rig.refit(this.settings);
  }

  #now(): Moment {
    this.shot?.timeline.sample(this.#playhead.now);
    return this.#playhead.now;
  }

  #requireShot(): Shot {
    return this.shot ?? refuseEmpty();
  }

  #takeOver(drive: Drive): this {
    this.#drive = drive;
    this.#tracker = undefined;
    this.#takeovers++;
    return this;
  }

  #scrubAfter(tracker: Tracker | undefined): this {
    if (this.#drive !== 'scrubbing' || this.#tracker) this.#scrubber.begin(this.#now());
    if (this.#drive !== 'scrubbing') this.#takeOver('scrubbing');
    this.#tracker = tracker;
    return this;
  }

  /** Works out how far the clock runs while it is not playing. */
  #coast({ course, timeline }: Shot): void {
    const playhead = this.#playhead;
    if (this.#drive === 'finished' && playhead.remaining * this.timeScale < 0) {
      this.#takeOver('playing');
      playhead.scale(timeline, this.settings);
      return;
    }
    this.#rig.shake.age(playhead.remaining);
    const tracker = this.#tracker;
    if (tracker) {
      this.#rig.locate(tracker.object, 'the tracked object', this.settings, tracker.point);
      this.#scrubber.aimAt(tracker.find(course, playhead), timeline, this.#now());
    }
    if (this.#drive === 'scrubbing') this.#scrubber.step(timeline, playhead, this.settings);
    else playhead.remaining = 0;
  }

  #show(shot: Shot | undefined, insists: boolean): boolean {
    const { released, glide } = this.#handOver;
    return !!shot && !released && this.#rig.show(shot, this.settings, this.#playhead.now, insists || !!glide, glide);
  }

  /** Stops at each mark and shows it, so that a listener finds the object there and can take over from there. */
  #runThroughMarks(first: Shot): boolean {
    const playhead = this.#playhead;
    const takeovers = ++this.#takeovers;
    playhead.begin(first.timeline);
    let moved = false;
    let shot: Shot | undefined = first;
    while (shot) {
      const mark =
        this.#drive === 'playing' || this.#drive === 'scrubbing' ? playhead.nextMark(shot.timeline) : undefined;
      if (!mark) return this.#runOut(shot) || moved;
      const event = mark.eventOn(shot.course.stops, this.path.ids.length);
      mark.advance();
      if (!event) continue;
      moved = this.#show(shot, true) || moved;
      const { timeScale } = this;
      this.dispatchEvent(event);
      if (this.#takeovers !== takeovers) break;
      if (this.#drive === 'playing') playhead.remaining *= this.timeScale / timeScale || 0;
      this.#rig.findSubject(this.settings);
      shot = this.shot;
    }
    return moved;
  }

  #runOut(shot: Shot): boolean {
    const playing = this.#drive === 'playing';
    const ended = this.#playhead.finish(shot.timeline);
    const moved = this.#show(shot, playing);
    if (playing && ended) this.#takeOver('finished').dispatchEvent({ type: 'finished' });
    return moved;
  }
}
