import { Matrix4, Vector3 } from 'three';
import { type Easing, smoothstep } from '../core/easings.js';
import { lerp } from '../core/lerp.js';
import { clamp, wrapAngle } from '../core/range.js';
import { angleBetween, Quat } from '../math/Quat.js';
import { type Grip, gripBetween, keepToSubject, type View } from '../scene/keepToSubject.js';
import type { ModifierFrame } from '../scene/Modifier.js';
import type { ViewAxes } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import { RotationBlend } from '../scene/RotationBlend.js';
import { readWorldMatrix } from '../scene/sceneGraph.js';
import type { Footage, Layer } from './Footage.js';
import type { Rig } from './shots.js';

/** A blend is planned in this many steps, or in the finer ones if a view turns by over this many radians in one. */
const STEPS = 32;
const FINE_STEPS = 512;
const STEP_TURN = 0.3;

const trial = /* @__PURE__ */ new RotationBlend();
const UNPLANNED = /* @__PURE__ */ new RotationBlend();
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
  isReaimed = false;
  subjectShare = 1;
  readonly #over: Footage;
  readonly #start: number;
  readonly #seconds: number;
  readonly #names: readonly string[];
  readonly #from: View = { pose: new WorkingPose(), lookAt: undefined };
  readonly #to: View = { pose: new WorkingPose(), lookAt: undefined };
  /** Vectors for the two views' points. */
  readonly #points = [new Vector3(), new Vector3()];
  /** How much of the second view there is, from 0 to 1. */
  #share = 0;
  /** The last step of the plan that it has reached. */
  #step = 0;
  #steps = STEPS;
  readonly #rig: Rig;
  readonly #space: Footage['space'];
  readonly #axes: ViewAxes;
  /** The turn as it stands at each step, for a frame to go on from. */
  #turns: RotationBlend[] = [];
  readonly #grip: Grip = { place: 0, size: 0, isCentred: false };
  /** The frame that was last shown. What is live may have strayed so far from the plan that only this tells the way round. */
  readonly #shown = { frame: -2, step: 0, turn: new RotationBlend(), grip: this.#grip };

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
    this.isReaimed = !!(under.isReaimed || over.isReaimed);
    this.#mix(pose, !!shown);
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
   * Settles what there is no last frame to tell. Views that move on past half a turn apart must not switch sides. And
   * they have a subject only as far as they share it throughout. `sampleAt` has it sampled at a time.
   */
  plan(sampleAt: (time: number) => void, arePlain: boolean): void {
    const [from, to] = [this.#from, this.#to];
    const steps = this.#steps;
    const before = [new Quat(), new Quat()];
    let widest = 0;
    const turn = new RotationBlend();
    const grips: Grip[] = [];
    const turns = Array.from({ length: steps + 1 }, (_, step) => {
      sampleAt(this.#start + (this.#seconds * step) / steps);
      for (const [side, { pose }] of [from, to].entries()) {
        if (step > 0) widest = Math.max(widest, angleBetween(before[side], pose.quaternion));
        before[side].copy(pose.quaternion);
      }
      grips.push(gripBetween(from, to, this.#axes.nose));
      turn.mix(from.pose.quaternion, to.pose.quaternion, this.#share, this.#axes, to.pose.quaternion);
      return new RotationBlend().copy(turn);
    });
    if (widest > STEP_TURN && steps < FINE_STEPS) {
      this.#steps = FINE_STEPS;
      this.plan(sampleAt, arePlain);
      return;
    }
    this.#grip.place = Math.min(...grips.map(({ place }) => place));
    this.#grip.isCentred = arePlain && grips.every(({ isCentred }) => isCentred);
    this.#grip.size = grips[steps / 2].size;
    const wholeTurns = turns[steps / 2].yaw - wrapAngle(turns[steps / 2].yaw);
    // What is live may be elsewhere by then, so the plan leans only part of the way from the shorter turn.
    for (const each of turns) each.yaw -= wholeTurns + clamp((each.yaw - wholeTurns) / 2, -Math.PI / 2, Math.PI / 2);
    this.#turns = turns;
  }

  /** Tells both sides the time. */
  #wind(): void {
    const over = this.#over;
    this.under.at = Math.max(this.at - this.underStart, 0);
    over.at = Math.max(this.at - this.#start, 0);
    const progress = Math.min(over.at / this.#seconds, 1);
    this.#share = smoothstep(progress);
    this.#step = Math.floor(this.#steps * progress);
    if (this.#space === undefined) return;
    readWorldMatrix(this.#rig.object.parent, toParent).invert().multiply(readWorldMatrix(this.#space, fromSpace));
    this.#axes.up.copy(this.#rig.up).transformDirection(toParent);
  }

  #mix(pose: WorkingPose, isShown: boolean): void {
    const share = this.#share;
    const start = this.#from.pose;
    const end = this.#to.pose;
    const planned = this.#turns[this.#step] ?? UNPLANNED;
    const remembers = isShown && (this.mayStray || this.isReaimed);
    if (remembers) this.#followOn(planned);
    const turn = remembers ? this.#shown.turn : trial.copy(planned);
    const grip = remembers ? this.#shown.grip : this.#grip;
    turn.mix(start.quaternion, end.quaternion, share, this.#axes, pose.quaternion);
    pose.position.lerpVectors(start.position, end.position, share);
    pose.fov = start.fov === end.fov ? end.fov : lerp(start.fov || end.fov, end.fov || start.fov, share);
    pose.zoom = start.zoom && end.zoom !== start.zoom ? start.zoom * (end.zoom / start.zoom) ** share : end.zoom;
    if (grip.place) keepToSubject(pose, this.#from, this.#to, share, this.#axes.nose, grip);
  }

  /** A frame that follows on from the last keeps the way round and the grip that it had. Any other takes them afresh. */
  #followOn(planned: RotationBlend): void {
    const shown = this.#shown;
    const { frames } = this.#rig.own;
    const followsOn = frames === shown.frame + 1 && Math.abs(this.#step - shown.step) <= this.#steps / 4;
    shown.frame = frames;
    shown.step = this.#step;
    if (followsOn) return;
    shown.turn.copy(planned);
    shown.grip = this.isReaimed
      ? { ...gripBetween(this.#from, this.#to, this.#axes.nose), isCentred: false }
      : this.#grip;
  }
}
