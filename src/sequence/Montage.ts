import { Aim } from '../aim/Aim.js';
import { Placement } from '../aim/Placement.js';
import { findInterval } from '../math/search.js';
import { UprightFrames } from '../path/UprightFrames.js';
import { Shot } from '../play/Shot.js';
import type { ModifierFrame } from '../scene/Modifier.js';
import { WorkingPose } from '../scene/Pose.js';
import { ROUNDING } from '../timing/PassClock.js';
import type { TimeSample } from '../timing/TimeSample.js';
import type { Layer } from './Footage.js';
import { listMarks, type Mark } from './marks.js';
import type { OwnView } from './OwnView.js';
import { Reel } from './Reel.js';
import type { SequenceSettings } from './settings.js';
import type { Clip, Rig } from './shots.js';
import { Transition } from './Transition.js';

const scratch = /* @__PURE__ */ new WorkingPose();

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
  readonly #ends: readonly number[];
  /** Seconds added to a time, so that one which falls on a cut shows what follows, however it was rounded. */
  readonly #slack: number;
  readonly #transitions: Transition[];
  /** The names of all the clips' values. */
  readonly #names: string[];
  /** What was on the screen when it was last located, when that one's clock starts, and the index of its latest clip. */
  #layer!: Layer;
  #layerStart = 0;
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
    this.#ends = ends;
    this.#slack = ROUNDING * duration;
    for (const [index, { footage }] of clips.entries())
      footage.animate = settings.animate && ((at) => settings.animate?.(starts[index] + at));
    this.#names = holdValues(clips);
    this.#transitions = [];
    for (let index = 1; index < clips.length; index++) {
      if (ends[index - 1] <= starts[index]) continue;
      this.#transitions[index] = new Transition(clips[index].footage, starts[index], ends[index - 1], this.#names, rig);
      this.#plan(index, rig.own);
    }
  }

  override sample(cursor: TimeSample, pose: WorkingPose, values: Record<string, number>): void {
    const { clock } = this.timing;
    const into = cursor.time - cursor.pass * clock.duration;
    // Most frames are of the same pass as the last, and show the same clips.
    if (into > this.#rowFrom && into < this.#rowTo && !clock.isReversed(cursor.pass)) {
      cursor.easedTime = into;
      this.#layer.at = into - this.#layerStart;
    } else this.locate(cursor);
    const layer = this.#layer;
    const names = this.#names;
    this.#settings.animate?.(cursor.easedTime);
    layer.sample(pose, this.shown);
    for (let i = 0; i < names.length; i++) values[names[i]] = layer.values[names[i]];
  }

  override locate(cursor: TimeSample): TimeSample {
    this.timing.clock.sample(cursor);
    const time = cursor.easedTime;
    const last = findInterval(this.starts, time + this.#slack, this.#last);
    this.#cue(this.#earliestUnder(last, time), last, time);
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

  /** What is on the screen at a cursor's time. */
  layerAt(cursor: TimeSample): Layer {
    this.locate(cursor);
    return this.#layer;
  }

  #plan(index: number, own: OwnView): void {
    const overlapping = this.clips.filter((_, i) => i <= index && this.#ends[i] > this.starts[index]);
    const sampleAt = (time: number): void => {
      this.#settings.animate?.(time);
      this.#cue(this.#earliestUnder(index - 1, time), index, time);
      this.#layer.sample(scratch);
    };
    // With `animate`, the plan has seen the scene at every time, and needs no frames to go by.
    this.#transitions[index].mayStray = !this.#settings.animate && overlapping.some(({ footage }) => footage.isLive);
    const arePlain = overlapping.every(({ footage }) => footage.isPlain);
    this.#transitions[index].plan(sampleAt, arePlain);
    if (!overlapping.some(({ footage }) => footage.canRehearse)) return;
    own.isRehearsing = true;
    try {
      this.#transitions[index].plan(sampleAt, arePlain);
    } finally {
      own.isRehearsing = false;
    }
  }

  /** The earliest clip that has yet to end at a time, of those up to an index. */
  #earliestUnder(index: number, time: number): number {
    let first = index;
    while (first > 0 && this.#ends[first - 1] > time + this.#slack) first--;
    return first;
  }

  /** Puts a row of clips on the screen, each blended over those before it. */
  #cue(first: number, last: number, time: number): void {
    this.#layer = this.clips[first].footage;
    this.#layerStart = this.starts[first];
    for (let index = first + 1; index <= last; index++) {
      const transition = this.#transitions[index];
      transition.under = this.#layer;
      transition.underStart = this.#layerStart;
      this.#layer = transition;
      this.#layerStart = 0;
    }
    this.#layer.at = Math.max(time - this.#layerStart, 0);
    this.#last = last;
    this.#rowFrom = Math.max(this.starts[last], first && this.#ends[first - 1]);
    this.#rowTo = Math.min(this.starts[last + 1], this.#ends[first]) - 2 * this.#slack;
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
    footage.held = undefined;
    footage.at = 0;
    footage.sample(scratch);
    Object.assign(held, footage.values);
  }
  for (const { footage } of clips) {
    footage.held = { ...held };
    Object.assign(footage.values, held);
    footage.at = footage.seconds;
    footage.sample(scratch);
    Object.assign(held, footage.values);
  }
  return Object.keys(held);
}
