import { PlayDriver } from '../drivers/PlayDriver.js';
import { ScrubDriver } from '../drivers/ScrubDriver.js';
import { checkBoolean, checkFinite, checkKeys } from '../input/check.js';
import { UserModifiers } from '../modifiers/UserModifiers.js';
import { refuseEmpty } from '../path/waypoint.js';
import type { Driver } from '../play/Driver.js';
import { type Place, readPlace, timeOfPlace } from '../play/places.js';
import { ReportingPlayer } from '../play/ReportingPlayer.js';
import { MODIFIERS } from '../play/Stage.js';
import { createPose, type Pose, type PoseTarget, WorkingPose } from '../scene/Pose.js';
import { type ActualPace, TimeSample } from '../timing/TimeSample.js';
import type { PlaybackSettings } from './baseSettings.js';

const asked = /* @__PURE__ */ new WorkingPose();

/** The controls that followers and sequences share: playing, seeking and scrubbing to `Where`, and the pose at any time. */
export abstract class Playback<Where = Place> extends ReportingPlayer {
  /** @internal */
  abstract override readonly settings: PlaybackSettings;
  #scrub: ScrubDriver | undefined;
  #modifiers: UserModifiers | undefined;
  readonly #probe = this.createFrame(new TimeSample(), false);

  /** Whether the clock runs by itself. Setting it plays or pauses. */
  get playing(): boolean {
    return !!this.driver?.plays && !this.output.borrower;
  }

  set playing(playing: boolean) {
    if (checkBoolean(playing, 'playing')) this.play();
    else this.pause();
  }

  /**
   * Seconds on the clock, which runs on across passes, and below 0 for a loop that plays backwards. Setting it seeks.
   */
  get time(): number {
    return this.now().time;
  }

  set time(time: number) {
    this.seek({ time } as Where);
  }

  /** The share of one pass's time, from 0 at the path's start to 1 at its end. Setting it seeks. */
  get progress(): number {
    return this.now().progress;
  }

  set progress(progress: number) {
    this.seek({ progress } as Where);
  }

  /** Runs the clock: at once after a pause, and otherwise easing in from the present speed. After finishing, it starts again. */
  play(): this {
    const end = this.finished > 0 ? 1 : 0;
    if (this.finished * this.settings.timeScale > 0 && this.progress === end) this.progress = 1 - end;
    if (!this.driver?.plays) this.fadeTo(this.playDriver());
    return this;
  }

  /** Stops the clock dead, whatever is moving it. In a `waypoint` listener, it stops right on the waypoint. */
  pause(): this {
    if (!this.finished) this.handTo(undefined);
    return this;
  }

  /** Jumps to a place, or to a time in seconds, and shows it at once. It fires no events, and ends any move but playing. */
  seek(place: Where | number): this {
    const shot = this.shot;
    const known = readPlace(place as Place, 'time', shot);
    const time = shot ? timeOfPlace(known, shot.timing, this.now().pass) : 0;
    this.prepare(0);
    this.jump(time);
    return this;
  }

  /**
   * Stops playing, and eases toward a place, or a progress, as `update` is called. Events fire on the way. With `wrap`,
   * on a path that repeats, it goes the shorter way, and a progress may be any number.
   */
  scrubTo(place: Where | number, options?: { wrap?: boolean }): this {
    const known = readPlace(place as Place, 'progress', this.shot);
    if (options !== undefined) checkKeys(options, 'options', ['wrap']);
    const wraps = checkBoolean(options?.wrap ?? false, 'wrap');
    const timing = this.catchUp()?.timing;
    const isNew = !this.#scrub || this.#scrub !== this.driver;
    if (isNew) this.#scrub = new ScrubDriver(this.settings, this.now());
    this.#scrub?.aim(known, wraps, timing);
    if (isNew) this.fadeTo(this.#scrub as ScrubDriver);
    return this;
  }

  /** The pose at a time in seconds, as it would be written to the object but for `modifiers`. It changes nothing. An empty path throws. */
  getPoseAt(time: number, pose: PoseTarget = createPose()): Pose {
    const writer = this.output.writer;
    pose.values ??= {};
    const { position, quaternion, fov, zoom } = this.poseAt(checkFinite(time, 'time'), pose.values);
    pose.position.copy(position);
    pose.quaternion.copy(quaternion);
    pose.fov = fov || writer.fov || undefined;
    pose.zoom = zoom || writer.zoom || undefined;
    return pose as Pose;
  }

  /** @internal */
  protected playDriver(): Driver {
    return new PlayDriver(this.settings);
  }

  /** @internal Makes the stages and the writer suit the options. */
  protected fit(): void {
    const modifiers = this.settings.modifiers;
    this.output.writer.framedFor = this.settings.framedFor;
    // Once it has been used, it stays to give the camera its own lens back.
    if (modifiers || this.#modifiers)
      this.#modifiers = Object.assign(this.#modifiers ?? new UserModifiers(this), { list: modifiers ?? [] });
    this.setStage(MODIFIERS, this.#modifiers);
  }

  /** @internal The present instant, for reading. */
  protected now(): TimeSample {
    return this.playhead.peek(this.shot);
  }

  /** @internal The pose at a time, in a record that the next call overwrites. */
  protected poseAt(time: number, values: Record<string, number>, pace?: ActualPace): WorkingPose {
    const frame = this.#probe;
    frame.shot = this.shot ?? refuseEmpty();
    frame.cursor.time = frame.shot.timing.clock.limit(time);
    frame.cursor.pace = pace;
    frame.time = frame.cursor.time + this.playhead.timeOffsetOn(frame.shot);
    this.prepare(0);
    frame.shot.dropOtherValues(values);
    this.pose(frame, asked, values);
    return asked;
  }
}
