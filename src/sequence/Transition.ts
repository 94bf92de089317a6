import { Matrix4, type Object3D, Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { lerp } from '../core/lerp.js';
import { clamp, wrapAngle } from '../core/range.js';
import { angleBetween, Quat } from '../math/Quat.js';
import { type Grip, gripBetween, keepToSubject, type View } from '../scene/keepToSubject.js';
import type { ViewAxes } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import { RotationBlend } from '../scene/RotationBlend.js';
import { readWorldMatrix } from '../scene/sceneGraph.js';
import type { Rig } from './shots.js';

/** A blend is planned in this many steps, or in the finer ones if a view turns by over this many radians in one. */
const STEPS = 32;
const FINE_STEPS = 512;
const STEP_TURN = 0.3;

const trial = /* @__PURE__ */ new RotationBlend();
const UNPLANNED = /* @__PURE__ */ new RotationBlend();
const toParent = /* @__PURE__ */ new Matrix4();
const fromSpace = /* @__PURE__ */ new Matrix4();

/** Blends one view into another, by the time alone. Fill in `from` and `to`, and then call `mix`. */
export class Transition {
  readonly from: View = { pose: new WorkingPose(), lookAt: undefined };
  readonly to: View = { pose: new WorkingPose(), lookAt: undefined };
  /** A vector for the second view's `lookAt`. */
  readonly point = new Vector3();
  readonly seconds: number;
  /** How much of the second view there is, from 0 to 1. */
  share = 0;
  /** Whether the views depend on something that the plan has not seen move. */
  mayStray = false;
  /** The last step of the plan that it has reached. */
  #step = 0;
  #steps = STEPS;
  readonly #rig: Rig;
  readonly #space: Object3D | null | undefined;
  readonly #axes: ViewAxes;
  /** The turn as it stands at each step, for a frame to go on from. */
  #turns: RotationBlend[] = [];
  readonly #grip: Grip = { place: 0, size: 0, isCentred: false };
  /** The frame that was last shown. What is live may have strayed so far from the plan that only this tells the way round. */
  readonly #shown = { frame: -2, step: 0, turn: new RotationBlend() };

  /** `space` is the one that the second view is level in, if that is not the camera's parent. */
  constructor(seconds: number, rig: Rig, space: Object3D | null | undefined) {
    this.seconds = seconds;
    this.#rig = rig;
    this.#space = space;
    this.#axes = { up: rig.up.clone(), nose: rig.nose };
  }

  /** Goes to some seconds after its start. */
  seek(elapsed: number): void {
    const progress = Math.min(elapsed / this.seconds, 1);
    this.share = smoothstep(progress);
    this.#step = Math.floor(this.#steps * progress);
    if (this.#space === undefined) return;
    readWorldMatrix(this.#rig.object.parent, toParent).invert().multiply(readWorldMatrix(this.#space, fromSpace));
    this.#axes.up.copy(this.#rig.up).transformDirection(toParent);
  }

  /**
   * Settles what there is no last frame to tell. Views that move on past half a turn apart must not switch sides. And
   * they have a subject only as far as they share it throughout. `sample` has them filled in, some seconds into the blend.
   */
  plan(sample: (elapsed: number) => void, arePlain: boolean): void {
    const { from, to } = this;
    const steps = this.#steps;
    const before = [new Quat(), new Quat()];
    let widest = 0;
    const turn = new RotationBlend();
    const grips: Grip[] = [];
    const turns = Array.from({ length: steps + 1 }, (_, step) => {
      sample((this.seconds * step) / steps);
      for (const [side, { pose }] of [from, to].entries()) {
        if (step > 0) widest = Math.max(widest, angleBetween(before[side], pose.quaternion));
        before[side].copy(pose.quaternion);
      }
      grips.push(gripBetween(from, to, this.#axes.nose));
      turn.mix(from.pose.quaternion, to.pose.quaternion, this.share, this.#axes, to.pose.quaternion);
      return new RotationBlend().copy(turn);
    });
    if (widest > STEP_TURN && steps < FINE_STEPS) {
      this.#steps = FINE_STEPS;
      this.plan(sample, arePlain);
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

  /** `frame` is the count of a frame that is shown, if it `mayStray`. */
  mix(pose: WorkingPose, frame: number | undefined): void {
    const { share } = this;
    const start = this.from.pose;
    const end = this.to.pose;
    const planned = this.#turns[this.#step] ?? UNPLANNED;
    const turn = frame === undefined ? trial.copy(planned) : this.#turnToShow(frame, planned);
    turn.mix(start.quaternion, end.quaternion, share, this.#axes, pose.quaternion);
    pose.position.lerpVectors(start.position, end.position, share);
    pose.fov = start.fov === end.fov ? end.fov : lerp(start.fov || end.fov, end.fov || start.fov, share);
    pose.zoom = start.zoom && end.zoom !== start.zoom ? start.zoom * (end.zoom / start.zoom) ** share : end.zoom;
    if (this.#grip.place) keepToSubject(pose, this.from, this.to, share, this.#axes.nose, this.#grip);
  }

  /** A frame that follows on from the last keeps the way round that it had. */
  #turnToShow(frame: number, planned: RotationBlend): RotationBlend {
    const shown = this.#shown;
    const followsOn = frame === shown.frame + 1 && Math.abs(this.#step - shown.step) <= this.#steps / 4;
    shown.frame = frame;
    shown.step = this.#step;
    return followsOn ? shown.turn : shown.turn.copy(planned);
  }
}
