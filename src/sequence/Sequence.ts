import type { BaseEvent, EventListener, Object3D, Vector3 } from 'three';
import { modelOf } from '../aim/settings.js';
import type { Easing } from '../core/easings.js';
import { BASE_GETTERS, type BaseFollower } from '../follow/BaseFollower.js';
import type { BaseFollowerProperties } from '../follow/baseSettings.js';
import { Playback } from '../follow/Playback.js';
import type { PathFollowerProperties } from '../follow/settings.js';
import { checkChoice, checkWhole, outOfRange } from '../input/check.js';
import { declareOptions, type OptionTable, readChanges, readOptions } from '../input/options.js';
import { readDirection } from '../input/points.js';
import { editCount } from '../path/BasePath.js';
import type { WaypointEvent } from '../play/Crossings.js';
import { Output } from '../play/Output.js';
import type { StageFrame } from '../play/Stage.js';
import { attachBeam } from '../scene/facing.js';
import { axesOf } from '../scene/ModelAxes.js';
import type { WorkingPose } from '../scene/Pose.js';
import { aspectOf } from '../scene/Viewport.js';
import { Montage } from './Montage.js';
import type { SequenceShotEvent, SequenceWaypointEvent } from './marks.js';
import { OwnView } from './OwnView.js';
import { SEQUENCE_OPTIONS, type SequenceLoopMode, type SequenceOptions, type SequenceSettings } from './settings.js';
import { type Clip, type Rig, readShots, type SequenceShot } from './shots.js';

/** The events of a `Sequence`. */
export interface SequenceEventMap {
  /** Another shot came up: at its cut, or where its blend begins. It also fires as the first shot sets off. */
  shot: SequenceShotEvent;
  /** A waypoint of one of the shots was reached. */
  waypoint: SequenceWaypointEvent;
  /** One pass ended and the next began. */
  loop: object;
  /** A sequence that plays once reached the end, or with a `timeScale` below 0 the start. */
  finished: object;
}

/** Somewhere in a sequence: the name of a shot or else of a waypoint, or one shot, named waypoint, time or progress. */
export type SequencePlace =
  string | { shot: number | string } | { waypoint: string } | { time: number } | { progress: number };

/** A listener for one of a sequence's events. */
type Listener<Type extends keyof SequenceEventMap, Target> = EventListener<SequenceEventMap[Type], Type, Target>;

export interface Sequence
  extends Pick<BaseFollowerProperties, 'timeScale' | 'smoothing' | 'modifiers' | 'framedFor'>,
    Pick<PathFollowerProperties, 'camera' | 'forward'> {
  get loop(): SequenceLoopMode;
  set loop(value: SequenceOptions['loop']);
  get animate(): ((time: number) => void) | undefined;
  set animate(value: SequenceOptions['animate']);
  /** Calls a listener whenever an event of that type fires. */
  addEventListener<Type extends keyof SequenceEventMap>(type: Type, listener: Listener<Type, this>): void;
  /** Whether a listener has been added for that type. */
  hasEventListener<Type extends keyof SequenceEventMap>(type: Type, listener: Listener<Type, this>): boolean;
  /** Stops calling a listener. */
  removeEventListener<Type extends keyof SequenceEventMap>(type: Type, listener: Listener<Type, this>): void;
}

/**
 * Plays shots on one camera, one after another, with cuts and blends. Its pose depends only on its time and on the
 * scene, so it can be played, scrubbed and rendered alike. It puts the camera at the start, and plays as `update` is
 * called.
 *
 * A shot with no `fov` or `zoom` has the camera's own. A named value that a shot lacks stays as the last shot to have
 * it left it. The sequence's modifiers run after any blend and are reset at each cut, and a shot's own run before the
 * blend.
 */
export class Sequence extends Playback<SequencePlace> {
  static readonly #options = /* @__PURE__ */ ((): OptionTable<SequenceSettings> =>
    declareOptions<SequenceSettings, Sequence>(Sequence, SEQUENCE_OPTIONS, {
      modifiers: (sequence) => BASE_GETTERS.modifiers?.(sequence as unknown as BaseFollower),
      camera: (sequence) => sequence.#rig.options.camera,
      forward: (sequence) => Object.freeze(sequence.#rig.nose.forward.clone()),
    }))();

  /** @internal */
  readonly settings: SequenceSettings;
  readonly #own = new OwnView(this.output.writer);
  #shots!: readonly SequenceShot[];
  #rig!: Rig;
  #montage!: Montage;
  /** The object's `up` that the montage was made with. */
  readonly #top = this.object.up.clone();
  /** The `editCount` when its paths were last looked at. */
  #editCount = -1;
  /** Whether any shot has a `framedFor` of its own. */
  #reframes = false;

  /** Throws an error that names the shot if one is bad, repeats a name, or has a blend longer than itself or the shot before. */
  constructor(object: Object3D, shots: readonly SequenceShot[], options: SequenceOptions = {}) {
    super(new Output(object));
    this.settings = { ...readOptions(Sequence.#options, options) };
    this.#load(shots, this.settings);
    this.driver = this.playDriver();
    this.seek(0);
  }

  /** The shots, as they were given. Assigning others keeps the time. Edits of their paths show by themselves. */
  get shots(): readonly SequenceShot[] {
    return this.#shots;
  }

  set shots(shots: readonly SequenceShot[]) {
    this.#load(shots, this.settings);
  }

  /** Seconds from the start of the first shot to the end of the last. */
  get duration(): number {
    return this.shot.timing.clock.duration;
  }

  /** The index of the shot that is on. In a blend, that is the later one. */
  get shotIndex(): number {
    return this.shot.indexAt(this.now());
  }

  /** Changes several options at once, all or none, and keeps the time. An equal value costs nothing. */
  set(options: SequenceOptions): this {
    const changes = readChanges(SEQUENCE_OPTIONS, this.settings, options);
    const wasAnimated = !!this.animate;
    if (!changes) return this;
    if ('camera' in changes || 'forward' in changes) this.#load(this.#shots, { ...this.settings, ...changes });
    Object.assign(this.settings, changes);
    if (changes.loop || 'framedFor' in changes || wasAnimated !== !!this.animate) this.#assemble(this.shot.clips);
    this.fit();
    return this;
  }

  /** The time in seconds at which a shot starts, given by its index or its name. Throws a `RangeError` if there is none such. */
  getShotTime(shot: number | string): number {
    const { clips, starts } = this.shot;
    if (typeof shot !== 'string') return starts[checkWhole(shot, 'the shot', 0, clips.length - 1)];
    const names = clips.map(({ name }) => name);
    return starts[findName(names, shot, 'the shot')];
  }

  /** The time in seconds at which a waypoint of that name is first reached, in any shot. Throws a `RangeError` if there is none such. */
  getWaypointTime(name: string): number {
    const marks = this.shot.marks.filter(({ event, direction }) => event.type === 'waypoint' && direction > 0);
    const names = marks.map(({ event }) => event.name);
    return marks[findName(names, name, 'the waypoint')].time;
  }

  /** Jumps to a place, or to a time in seconds, and shows it at once. It fires no events. */
  override seek(place: SequencePlace | number): this {
    return super.seek(this.#resolve(place));
  }

  /** Stops playing, and eases toward a place, or a progress, as `update` is called. Events fire on the way. `wrap` is as for a follower. */
  override scrubTo(place: SequencePlace | number, options?: { wrap?: boolean }): this {
    return super.scrubTo(this.#resolve(place), options);
  }

  override update(delta: number): boolean {
    // Controls that tilt the object's `up` while the sequence rests have it to themselves.
    if (this.driver && !this.#top.equals(this.object.up)) this.#load(this.#shots, this.settings);
    return super.update(delta);
  }

  /** @internal Its timing has a stand-in waypoint for each shot and each real waypoint, so this reports those instead. */
  override dispatchEvent(event: BaseEvent<Exclude<keyof SequenceEventMap, 'shot'>>): void {
    const report = event.type === 'waypoint' ? this.#reportOf(event as typeof event & WaypointEvent) : event;
    if (report) super.dispatchEvent(report as BaseEvent<'loop'>);
  }

  /** @internal */
  get shot(): Montage {
    const isEdited = this.#editCount !== editCount && this.#montage.refresh();
    if (isEdited || this.#own.isPlanStale) this.#assemble(this.#montage.clips);
    this.#editCount = editCount;
    return this.#montage;
  }

  /** @internal */
  override readSubject(target: Vector3, ease?: Easing): Vector3 | undefined {
    return this.#montage.layerAt(this.playhead.cursor).findSubject(target, ease);
  }

  /** @internal */
  protected override pose(frame: StageFrame, pose: WorkingPose, values: Record<string, number>): void {
    const montage = frame.shot as Montage;
    this.#own.read();
    if (this.#reframes && frame.isShown) this.#reframe();
    montage.shown = frame.isShown ? frame : undefined;
    super.pose(frame, pose, values);
    if (frame.isShown) this.#own.show(pose);
    else this.#restoreScene();
  }

  /** @internal */
  protected override jump(time: number): void {
    this.#own.frames++;
    super.jump(time);
  }

  /** Takes on some shots, or throws and changes nothing. */
  #load(shots: readonly SequenceShot[], settings: SequenceSettings): void {
    const { object } = this;
    // These describe the object, so what one shot says of them holds for all.
    const given = (name: 'camera' | 'forward'): unknown =>
      settings[name] ?? (Array.isArray(shots) ? shots.find((shot) => shot?.[name])?.[name] : undefined);
    const { camera, forward } = readOptions(SEQUENCE_OPTIONS, { camera: given('camera'), forward: given('forward') });
    const nose = axesOf(object, modelOf(object, object.up, { camera, forward }).nose);
    const rig = { object, nose, up: readDirection(object.up, 'up'), own: this.#own, options: { camera, forward } };
    this.#assemble(readShots(shots, rig), rig);
    this.#shots = Object.freeze(shots.map((shot) => Object.freeze({ ...shot })));
    this.#top.copy(object.up);
    this.#reframes = this.#montage.clips.some(({ footage }) => footage.framedFor);
    this.output.writer.lens = camera;
    attachBeam(object, nose.forward);
    this.fit();
  }

  /** Lays the clips out afresh, and moves the playhead over to the same time in them. */
  #assemble(clips: readonly Clip[], rig = this.#rig): void {
    const { playhead } = this;
    const before = playhead.shot as Montage | undefined;
    this.#own.isPlanStale = false;
    this.#own.framedFor = this.settings.framedFor;
    const montage = new Montage(clips, this.settings, rig);
    const { clock } = montage.timing;
    const { time, pass, easedTime } = playhead.peek(before);
    const isAlike = before?.timing.clock.duration === clock.duration && before.timing.clock.loop === clock.loop;
    // The next mark is kept if it can be, so that a listener which edits a path hears of nothing twice.
    if (isAlike && before.marks.length === montage.marks.length) playhead.crossings?.adopt(montage.timing, 0);
    else
      playhead.jump(isAlike ? time : clock.timeFromEased(clock.once ? 0 : pass, Math.min(easedTime, clock.duration)));
    playhead.timeOffset += time - playhead.cursor.time;
    playhead.shot = this.#montage = montage;
    this.#rig = rig;
    this.#restoreScene();
  }

  /** Puts the scene back at the playhead, after it has been animated to other times. */
  #restoreScene(): void {
    this.settings.animate?.(this.playhead.peek(this.#montage).easedTime);
  }

  #reframe(): void {
    const { writer } = this.output;
    writer.framedFor =
      writer.lens &&
      this.#montage.layerAt(this.playhead.cursor).aspectFor(this.settings.framedFor ?? 0, aspectOf(writer.lens));
  }

  #reportOf({ index, direction }: WaypointEvent): BaseEvent | undefined {
    const { marks, timing } = this.#montage;
    const mark = marks[index - 1];
    if (mark?.direction !== direction) return;
    // Where a ping-pong turns round, what is there has just been reported.
    const turnsRound = timing.clock.loop === 'pingpong' && this.playhead.cursor.time !== 0;
    if (!(turnsRound && mark.time === (direction > 0 ? 0 : timing.clock.duration))) return { ...mark.event };
  }

  /** Turns a name, a shot or a waypoint into a progress. Any other place stays as it is. */
  #resolve(place: SequencePlace | number): { time: number } | { progress: number } | number {
    if (typeof place === 'string') {
      const { marks } = this.shot;
      const names = marks.map(({ event }) => event.name);
      findName(names, place, 'the place');
      return this.#resolve(this.#shots.some(({ name }) => name === place) ? { shot: place } : { waypoint: place });
    }
    if (typeof place !== 'object' || !place || 'time' in place || 'progress' in place) return place;
    checkChoice(Object.keys(place).join(' and '), 'the key of a place', ['shot', 'waypoint', 'time', 'progress']);
    const time = 'shot' in place ? this.getShotTime(place.shot) : this.getWaypointTime(place.waypoint);
    return { progress: time / this.duration || 0 };
  }
}

/** The index of a name in a list. The error for one that is not there lists those that are. */
function findName(names: readonly (string | undefined)[], name: string, label: string): number {
  if (typeof name === 'string' && names.includes(name)) return names.indexOf(name);
  const known = [...new Set(names.flatMap((each) => each ?? []))].join(', ');
  return outOfRange(label, name, known ? `one of ${known}` : 'a name, and none has one');
}
