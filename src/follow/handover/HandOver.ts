import { Vector3 } from 'three';
import { clamp } from '../../core/range.js';
import { checkBoolean } from '../../input/check.js';
import { Frame } from '../../math/Frame.js';
import { angleBetween } from '../../math/Quat.js';
import type { ModelAxes } from '../../scene/ModelAxes.js';
import { WorkingPose } from '../../scene/Pose.js';
import type { PoseWriter } from '../../scene/PoseWriter.js';
import { type HandOverControls, orbitTargetOf, seat } from './controls.js';
import { PoseBlend } from './PoseBlend.js';

const pose = /* @__PURE__ */ new WorkingPose();

/** The camera's nose, and in its parent's coordinates the path's up and the point that it is looking at, if known. */
export interface View {
  readonly up: Vector3;
  readonly nose: ModelAxes;
  readonly subject: Vector3 | undefined;
}

/** Passes a camera to controls and takes it back, with no jump either way. */
export class HandOver {
  /** Whether the camera belongs to the controls, or is on its way to them. */
  released = false;
  /** The move that is under way, to the controls or back. */
  blend: PoseBlend | undefined;
  readonly #writer: PoseWriter;
  readonly #settled = new WorkingPose();
  #controls: HandOverControls | undefined;
  #target = new Vector3();
  #shownBack = false;

  constructor(writer: PoseWriter) {
    this.#writer = writer;
  }

  /** Eases to a pose that the controls would keep, then enables them. */
  release(controls: HandOverControls | undefined, view: View, seconds: number): void {
    if (controls) checkBoolean(controls.enabled, 'controls.enabled');
    const writer = this.#writer;
    const current = writer.read(new WorkingPose());
    const oldTarget = orbitTargetOf(controls);
    if (this.#controls && this.#controls !== controls) this.#controls.enabled = false;
    this.released = true;
    this.blend = undefined;
    this.#controls = controls;
    this.#target = this.#pointAhead(current, view, oldTarget);
    if (!controls) return;

    // Trying the controls out shows where they would put the camera. Ones that do not orbit only want it level.
    const settled = this.#settled;
    // A trackball tilts the camera's up as it is dragged.
    if ('staticMoving' in controls) writer.object.up.copy(view.up);
    if (oldTarget) seat(controls, writer.object, this.#target);
    writer.read(settled);
    if (!oldTarget) {
      const level = new Frame();
      level.forward.copy(view.nose.forward).applyQuaternion(current.quaternion);
      view.nose.align(level.level(view.up), settled.quaternion);
    }
    writer.write(current);
    const range = current.position.distanceTo(this.#target);
    const jumps =
      angleBetween(current.quaternion, settled.quaternion) + current.position.distanceTo(settled.position) / range >
      1e-7;
    controls.enabled = false;
    this.blend = new PoseBlend(current, this.#target, view, jumps ? seconds : 0);
    this.easeOut(0);
  }

  /** Takes the move to the controls on by `delta` seconds, and returns whether the camera moved. */
  easeOut(delta: number): boolean {
    const { blend } = this;
    if (!blend || !this.#controls) return false;
    blend.elapsed += Math.max(delta, 0);
    const moved = this.#writer.write(blend.apply(pose.copy(this.#settled)));
    if (blend.done) {
      this.blend = undefined;
      if (orbitTargetOf(this.#controls)) seat(this.#controls, this.#writer.object, this.#target);
      this.#controls.enabled = true;
    }
    return moved;
  }

  /** Takes the move back to the path on by `delta` seconds. It stays for one update after it is done, to show its end. */
  easeBack(delta: number): void {
    if (!this.blend) return;
    if (this.blend.done && this.#shownBack) this.blend = undefined;
    else this.blend.elapsed += Math.max(delta, 0);
    this.#shownBack = true;
  }

  /** Disables the controls, and starts the move back from wherever the camera is. */
  resume(view: View, seconds: number): void {
    const current = this.#writer.read(pose);
    if (this.#controls) this.#controls.enabled = false;
    const centre = view.subject ?? (this.released ? orbitTargetOf(this.#controls) : undefined) ?? this.#target;
    this.blend = new PoseBlend(current, centre.clone(), view, seconds);
    this.released = false;
    this.#shownBack = false;
  }

  /** The point straight ahead to orbit: as far off as the subject, or else as the controls' old target. */
  #pointAhead({ position, quaternion }: WorkingPose, { nose, subject, up }: View, oldTarget?: Vector3): Vector3 {
    const { minDistance = 0, maxDistance = Infinity } = this.#controls ?? {};
    const range =
      subject?.distanceTo(position) || clamp(oldTarget?.distanceTo(position) || 1, minDistance, maxDistance);
    const ahead = nose.forward.clone().applyQuaternion(quaternion);
    // Controls read the heading from where the target is. Straight up or down it has to lean a hair to show one.
    const rise = ahead.dot(up);
    if (Math.abs(rise) > 1 - 1e-10) ahead.addScaledVector(nose.up.clone().applyQuaternion(quaternion), -1e-4 * rise);
    return ahead.multiplyScalar(range).add(position);
  }
}
