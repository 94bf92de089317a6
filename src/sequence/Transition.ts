import { Matrix4, Vector3 } from 'three';
import { type Easing, smoothstep } from '../core/easings.js';
import { lerp } from '../core/lerp.js';
import { keepToSubject, type View } from '../scene/keepToSubject.js';
import type { ModifierFrame } from '../scene/Modifier.js';
import type { ViewAxes } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import { RotationBlend } from '../scene/RotationBlend.js';
import { readWorldMatrix } from '../scene/sceneGraph.js';
import { NO_PLAN, planBlend } from './BlendPlan.js';
import type { Footage, Layer } from './Footage.js';
import type { Rig } from './shots.js';

const trial = /* @__PURE__ */ new RotationBlend();
const toParent = /* @__PURE__ */ new Matrix4();
const fromSpace = /* @__PURE__ */ new Matrix4();

/** One shot blended in over what is on the screen, by the time alone. Its clock is the sequence's. */
export class Transition implements Layer {
  at = 0;
  readonly values: Record<string, number> = {};
  /** What it leaves, which may be a blend too, and when that one's clock starts. */
  under: Layer;
  underStart = 0;
  /** Whether the views depend on something that the plan has not seen move. */
  mayStray = false;
  subjectShare = 1;
  readonly #over: Footage;
  readonly #start: number;
  readonly #seconds: number;
  readonly #names: readonly string[];
  readonly #from: View = { pose: new WorkingPose(), lookAt: undefined };
  readonly #to: View = { pose: new WorkingPose(), lookAt: undefined };
  /** Vectors for the two views' points. */
  readonly #points = [new Vector3(), new Vector3()];
  /** The share of its time that has gone, and how much of the second view there is by then. */
  #progress = 0;
  #share = 0;
  readonly #rig: Rig;
  readonly #space: Footage['space'];
  readonly #axes: ViewAxes;
  /** The plans for poses that are only asked about, and for those that the shots' own modifiers have run on. */
  #plainPlan = NO_PLAN;
  #shownPlan = NO_PLAN;
  /** The frame that was last shown. What is live may have strayed so far from the plan that only this tells the way round. */
  readonly #shown = { frame: -2, progress: 0, turn: new RotationBlend() };

  /** `names` are those of the values to blend. */
  constructor(over: Footage, start: number, end: number, names: readonly string[], rig: Rig) {
    this.under = this.#over = over;
    this.#start = start;
    this.#seconds = end - start;
    this.#names = names;
    this.#rig = rig;
    this.#space = over.space;
    this.#axes = { up: rig.up.clone(), nose: rig.nose };
  }

  get plainAim(): Layer['plainAim'] {
    return this.#over.plainAim;
  }

  sample(pose: WorkingPose, shown?: ModifierFrame): void {
    const { under, values } = this;
    const over = this.#over;
    const from = this.#from;
    const to = this.#to;
    const names = this.#names;
    this.#wind();
    under.sample(from.pose, shown);
    from.lookAt = under.readLookAt(this.#points[0]);
    over.sample(to.pose, shown, under);
    to.lookAt = over.readLookAt(this.#points[1]);
    this.#mix(pose, shown !== undefined);
    for (let i = 0; i < names.length; i++)
      values[names[i]] = lerp(under.values[names[i]], over.values[names[i]], this.#share);
  }

  readLookAt(target: Vector3): Vector3 | undefined {
    const end = this.#to.lookAt;
    return end && target.lerpVectors(this.#from.lookAt ?? end, end, this.#share);
  }

  /** Each side's point counts for as much of the view as it speaks for. So one that fades out leaves no step. */
  findSubject(target: Vector3, ease?: Easing): Vector3 | undefined {
    this.#wind();
    const start = this.under.findSubject(target, ease);
    const end = this.#over.findSubject(start ? this.#points[1] : target, ease);
    const ofEnd = end ? this.#share : 0;
    this.subjectShare = ofEnd + (start ? (1 - this.#share) * (this.under.subjectShare ?? 1) : 0);
    const share = ofEnd / this.subjectShare || 0;
    return start && end ? start.lerp(end, ease ? ease(share) : share) : (start ?? end);
  }

  aspectFor(usual: number, screen: number): number {
    this.#wind();
    return lerp(this.under.aspectFor(usual, screen), this.#over.aspectFor(usual, screen), this.#share);
  }

  /**
   * Plans the blend. `sampleAt` must call `sample` for a time of the sequence. While copies of the shots' modifiers run,
   * only the plan for shown frames changes.
   */
  plan(sampleAt: (time: number) => void, arePlain: boolean): void {
    const shareAt = (progress: number): number => {
      sampleAt(this.#start + this.#seconds * progress);
      return this.#share;
    };
    this.#shownPlan = planBlend(this.#from, this.#to, this.#axes, shareAt, arePlain);
    if (!this.#rig.own.isRehearsing) this.#plainPlan = this.#shownPlan;
  }

  /** Tells both sides the time. */
  #wind(): void {
    const over = this.#over;
    this.under.at = Math.max(this.at - this.underStart, 0);
    over.at = Math.max(this.at - this.#start, 0);
    this.#progress = Math.min(over.at / this.#seconds, 1);
    this.#share = smoothstep(this.#progress);
    if (this.#space === undefined) return;
    readWorldMatrix(this.#rig.object.parent, toParent).invert().multiply(readWorldMatrix(this.#space, fromSpace));
    this.#axes.up.copy(this.#rig.up).transformDirection(toParent);
  }

  #mix(pose: WorkingPose, isShown: boolean): void {
    const share = this.#share;
    const start = this.#from.pose;
    const end = this.#to.pose;
    const { turns, grip } = isShown || this.#rig.own.isRehearsing ? this.#shownPlan : this.#plainPlan;
    const planned = turns[Math.floor((turns.length - 1) * this.#progress)];
    const turn = isShown && this.mayStray ? this.#turnToShow(planned) : trial.copy(planned);
    turn.mix(start.quaternion, end.quaternion, share, this.#axes, pose.quaternion);
    pose.position.lerpVectors(start.position, end.position, share);
    pose.fov = start.fov === end.fov ? end.fov : lerp(start.fov || end.fov, end.fov || start.fov, share);
    pose.zoom = start.zoom && end.zoom !== start.zoom ? start.zoom * (end.zoom / start.zoom) ** share : end.zoom;
    if (grip.place) keepToSubject(pose, this.#from, this.#to, share, this.#axes.nose, grip);
  }

  /** A frame that follows on from the last keeps the way round that it had. */
  #turnToShow(planned: RotationBlend): RotationBlend {
    const shown = this.#shown;
    const { frames } = this.#rig.own;
    const followsOn = frames === shown.frame + 1 && Math.abs(this.#progress - shown.progress) <= 1 / 4;
    shown.frame = frames;
    shown.progress = this.#progress;
    return followsOn ? shown.turn : shown.turn.copy(planned);
  }
}
