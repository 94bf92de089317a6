import { Vector3 } from 'three';
import { Aim } from '../aim/Aim.js';
import { Placement } from '../aim/Placement.js';
import type { Easing } from '../core/easings.js';
import { lerp } from '../core/lerp.js';
import { findInterval } from '../math/search.js';
import { UprightFrames } from '../path/UprightFrames.js';
import { Shot } from '../play/Shot.js';
import type { ModifierFrame } from '../scene/Modifier.js';
import { WorkingPose } from '../scene/Pose.js';
import { ROUNDING } from '../timing/PassClock.js';
import type { TimeSample } from '../timing/TimeSample.js';
import { listMarks, type Mark } from './marks.js';
import type { OwnView } from './OwnView.js';
import { Reel } from './Reel.js';
import type { SequenceSettings } from './settings.js';
import type { Clip, Rig } from './shots.js';
import { Transition } from './Transition.js';

const scratch = /* @__PURE__ */ new WorkingPose();
const point = /* @__PURE__ */ new Vector3();

/** The shot that a sequence plays: its clips laid out in time, with each blended over those that it overlaps. */
export class Montage extends Shot {
  declare readonly timing: Reel;
  readonly clips: readonly Clip[];
  /** When each clip starts, and then when the last ends. */
  readonly starts: readonly number[];
  readonly marks: readonly Mark[];
  /** The frame that is being shown. With none, a pose is only asked about. */
  shown: ModifierFrame | undefined;
  readonly #settings: SequenceSettings;
  readonly #own: OwnView;
  readonly #ends: readonly number[];
  /** Seconds added to a time, so that one which falls on a cut shows what follows, however it was rounded. */
  readonly #slack: number;
  readonly #transitions: Transition[];
  /** The names of all the clips' values. */
  readonly #names: string[];
  /** The time into the pass that was last located, and the clips that are on the screen then. */
  #time = 0;
  #first = 0;
  #last = 0;
  /** The times between which those clips, and no others, are there. */
  #rowFrom = Infinity;
  #rowTo = 0;

  constructor(clips: readonly Clip[], settings: SequenceSettings, rig: Rig) {
    const [starts, ends] = layOut(clips);
    const duration = starts[clips.length];
    const marks = listMarks(clips, starts, ends);
    const cuts = clips.flatMap(({ blend, footage }, index) =>
      [...(index > 0 && !blend ? [0] : []), ...footage.cuts].map((time) => starts[index] + time),
    );
    const times = marks.map(({ time }) => time);
    const reel = new Reel(
      times,
      duration,
      cuts.sort((a, b) => a - b),
      settings.loop,
    );
    const aim = new Aim(new Placement(new UprightFrames(reel.geometry, rig.up)), rig.nose);
    super(reel, Object.assign(aim, { turns: true }), undefined);
    this.clips = clips;
    this.starts = starts;
    this.marks = marks;
    this.#settings = settings;
    this.#own = rig.own;
    this.#ends = ends;
    this.#slack = ROUNDING * duration;
    for (const [index, { footage }] of clips.entries())
      footage.animate = settings.animate && ((at) => settings.animate?.(starts[index] + at));
    this.#names = holdValues(clips);
    this.#transitions = [];
    for (let index = 1; index < clips.length; index++) {
      if (ends[index - 1] <= starts[index]) continue;
      this.#transitions[index] = new Transition(ends[index - 1] - starts[index], rig, clips[index].footage.space);
      this.#plan(index);
    }
  }

  override sample(cursor: TimeSample, pose: WorkingPose, values: Record<string, number>): void {
    const { clock } = this.timing;
    const into = cursor.time - cursor.pass * clock.duration;
    // Most frames are of the same pass as the last, and show the same clips.
    if (into > this.#rowFrom && into < this.#rowTo && !clock.isReversed(cursor.pass)) {
      this.#time = cursor.easedTime = into;
      this.#tellTime();
    } else this.locate(cursor);
    this.#settings.animate?.(cursor.easedTime);
    this.#compose(pose, values);
  }

  override locate(cursor: TimeSample): TimeSample {
    this.timing.clock.sample(cursor);
    this.#time = cursor.easedTime;
    const last = findInterval(this.starts, this.#time + this.#slack, this.#last);
    this.#cue(this.#earliestUnder(last), last);
    return cursor;
  }

  override dropOtherValues(values: Record<string, number>): void {
    for (const name in values) if (!this.#names.includes(name)) delete values[name];
  }

  /** Takes in edits of the clips' paths, and returns whether there were any. */
  refresh(): boolean {
    let isEdited = false;
    for (let i = 0; i < this.clips.length; i++) if (this.clips[i].footage.refresh()) isEdited = true;
    return isEdited;
  }

  /** The index of the latest clip to have started. */
  indexAt(cursor: TimeSample): number {
    this.locate(cursor);
    return this.#last;
  }

  /** The world point that is looked at. A clip that names none leaves it to the others. */
  subjectAt(cursor: TimeSample, target: Vector3, ease?: Easing): Vector3 | undefined {
    this.locate(cursor);
    let subject: Vector3 | undefined;
    for (let index = this.#first; index <= this.#last; index++) {
      if (!this.clips[index].footage.findSubject(point, ease)) continue;
      const share = subject ? this.#transitions[index].share : 1;
      subject = subject?.lerp(point, ease ? ease(share) : share) ?? target.copy(point);
    }
    return subject;
  }

  /** The aspect ratio that the view is made for, given the sequence's own and the screen's. */
  framedFor(cursor: TimeSample, usual: number | undefined, aspect: number): number {
    this.locate(cursor);
    let blended = 0;
    for (let index = this.#first; index <= this.#last; index++) {
      const own = Math.max(this.clips[index].footage.framedFor ?? usual ?? 0, aspect);
      blended = blended ? lerp(blended, own, this.#transitions[index].share) : own;
    }
    return blended;
  }

  #plan(index: number): void {
    const start = this.starts[index];
    const overlapping = this.clips.filter((_, i) => i <= index && this.#ends[i] > start);
    const sample = (elapsed: number): void => {
      this.#time = start + elapsed;
      this.#settings.animate?.(this.#time);
      this.#cue(this.#earliestUnder(index - 1), index);
      this.#compose(scratch, {});
    };
    // With `animate`, the plan has seen the scene at every time, and needs no frames to go by.
    this.#transitions[index].mayStray = !this.#settings.animate && overlapping.some(({ footage }) => footage.isLive);
    this.#transitions[index].plan(
      sample,
      overlapping.every(({ footage }) => footage.isPlain),
    );
  }

  /** The earliest clip that has yet to end, of those up to an index. */
  #earliestUnder(index: number): number {
    let first = index;
    while (first > 0 && this.#ends[first - 1] > this.#time + this.#slack) first--;
    return first;
  }

  /** Puts a row of clips on the screen, and tells each of them the time. */
  #cue(first: number, last: number): void {
    this.#first = first;
    this.#last = last;
    this.#rowFrom = Math.max(this.starts[last], first && this.#ends[first - 1]);
    this.#rowTo = Math.min(this.starts[last + 1], this.#ends[first]) - 2 * this.#slack;
    this.#tellTime();
  }

  #tellTime(): void {
    const first = this.#first;
    for (let index = first; index <= this.#last; index++) {
      const at = Math.max(this.#time - this.starts[index], 0);
      this.clips[index].footage.at = at;
      if (index > first) this.#transitions[index].seek(at);
    }
  }

  /** Fills in the pose and the values that the clips on the screen give together. */
  #compose(pose: WorkingPose, values: Record<string, number>): void {
    const names = this.#names;
    const first = this.#first;
    const { footage } = this.clips[first];
    footage.sample(this.#poseAfter(first, pose), this.shown);
    for (let i = 0; i < names.length; i++) values[names[i]] = footage.values[names[i]];
    if (this.#last > first) this.#blendOver(footage.readLookAt(point), pose, values);
  }

  #blendOver(first: Vector3 | undefined, pose: WorkingPose, values: Record<string, number>): void {
    const names = this.#names;
    const last = this.#last;
    let lookAt = first;
    for (let index = this.#first + 1; index <= last; index++) {
      const { footage } = this.clips[index];
      const transition = this.#transitions[index];
      const { from, to, share } = transition;
      from.lookAt = lookAt;
      footage.sample(to.pose, this.shown, this.clips[index - 1].footage);
      to.lookAt = footage.readLookAt(transition.point);
      transition.mix(this.#poseAfter(index, pose), this.shown && transition.mayStray ? this.#own.frames : undefined);
      for (let i = 0; i < names.length; i++) values[names[i]] = lerp(values[names[i]], footage.values[names[i]], share);
      if (index < last) lookAt = to.lookAt && point.lerpVectors(lookAt ?? to.lookAt, to.lookAt, share);
    }
  }

  /** Where the view so far goes, once a clip is in it: to the next clip's blend, or else to the final pose. */
  #poseAfter(index: number, final: WorkingPose): WorkingPose {
    return index < this.#last ? this.#transitions[index + 1].from.pose : final;
  }
}

/** When the clips start, with the end of the last added, and when they end. A blend that an edit has left too long is cut to fit. */
function layOut(clips: readonly Clip[]): [number[], number[]] {
  const starts: number[] = [];
  const ends: number[] = [];
  for (const { blend, footage } of clips) {
    const start = Math.max((ends.at(-1) ?? 0) - Math.min(blend, footage.seconds), starts.at(-1) ?? 0);
    starts.push(start);
    ends.push(Math.max(start + footage.seconds, ends.at(-1) ?? 0));
  }
  return [[...starts, ends[ends.length - 1]], ends];
}

/** Gives each clip the values that it does not name: as the last to name one left it, or else as the first will start it. */
function holdValues(clips: readonly Clip[]): string[] {
  const held: Record<string, number> = {};
  for (const { footage } of [...clips].reverse()) {
    for (const name in footage.values) delete footage.values[name];
    footage.at = 0;
    footage.sample(scratch);
    Object.assign(held, footage.values);
  }
  for (const { footage } of clips) {
    Object.assign(footage.values, held);
    footage.at = footage.seconds;
    footage.sample(scratch);
    Object.assign(held, footage.values);
  }
  return Object.keys(held);
}
