import { Matrix4, type Object3D, Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { checkBoolean } from '../input/check.js';
import { angleBetween } from '../math/Quat.js';
import { readPointIn } from '../scene/livePoint.js';
import type { ModelAxes } from '../scene/ModelAxes.js';
import { isCentred, type ViewAxes, viewToward } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import { PoseBlend } from '../scene/PoseBlend.js';
import type { PoseHistory } from '../scene/PoseHistory.js';
import { measureMotion } from '../scene/PoseRate.js';
import type { PoseWriter } from '../scene/PoseWriter.js';
import { readWorldMatrix } from '../scene/sceneGraph.js';
import { type HandOverControls, orbitTargetOf, seat, tiltsUp } from './controls.js';

const pose = /* @__PURE__ */ new WorkingPose();
const toWorld = /* @__PURE__ */ new Matrix4();

/** The camera's nose, and in its parent's coordinates the scene's up and the point that it is looking at, if known. */
export interface View extends ViewAxes {
  readonly subject: Vector3 | undefined;
}

/** The view of an object from the scene's up, which it takes over, and any subject. Both are in world coordinates. */
export function viewInParent({ parent }: Object3D, up: Vector3, nose: ModelAxes, subject: Vector3 | undefined): View {
  return {
    up: up.transformDirection(readWorldMatrix(parent, toWorld).invert()),
    nose,
    subject: subject && readPointIn(parent, subject, 'subject', new Vector3()),
  };
}

/** Passes a camera to controls and takes it back, with no jump or jolt either way. */
export class HandOver {
  /** The move to the controls, while it is under way. */
  blend: PoseBlend | undefined;
  /** The controls that were last given the camera. */
  controls: HandOverControls | undefined;
  readonly #writer: PoseWriter;
  readonly #history: PoseHistory;
  /** Where the move to the controls ends, and where it has got to. */
  #settled!: WorkingPose;
  #shown!: WorkingPose;
  #target = new Vector3();

  /** `history` is in the coordinates of the camera's parent. */
  constructor(writer: PoseWriter, history: PoseHistory) {
    this.#history = history;
    this.#writer = writer;
  }

  /** Glides to rest at a pose that the controls would keep, then enables them. */
  release(controls: HandOverControls | undefined, view: View, seconds: number): void {
    if (controls) checkBoolean(controls.enabled, 'controls.enabled');
    const writer = this.#writer;
    const current = writer.read();
    const motion = measureMotion(this.#history, view);
    const subject = view.subject;
    const watches = subject !== undefined && isCentred(subject, current, view);
    // Even braking covers half of what the full speed would. It must stop well short of the subject.
    const duration = watches
      ? Math.min(seconds, subject.distanceTo(current.position) / motion.velocity.length())
      : seconds;
    const settled = motion.addTo(new WorkingPose().copy(current), view.up, duration / 2);
    if (watches && !settled.position.equals(current.position)) viewToward(subject, settled, view, settled.quaternion);
    const stop = settled.position.clone();

    if (this.controls !== controls) this.take();
    this.controls = controls;
    this.#target = this.#pointAhead(settled, view);
    if (controls) {
      // Trying the controls out shows where they would put the camera. Ones that keep no view only want it level.
      if (tiltsUp(controls)) writer.object.up.copy(view.up).transformDirection(this.#toWorld());
      writer.write(settled);
      if (this.#seat(controls)) writer.read(settled);
      else viewToward(this.#target, settled, view, settled.quaternion);
      writer.write(current);
      controls.enabled = false;
    }
    const hair = 1e-7 * stop.distanceTo(this.#target);
    const turns = angleBetween(current.quaternion, settled.quaternion);
    const zooms = Math.abs(current.fov - settled.fov) + Math.abs(current.zoom - settled.zoom);
    const moves = turns + zooms > 1e-7 || current.position.distanceTo(settled.position) > hair;
    const arcs = watches || stop.distanceTo(settled.position) > hair;
    this.blend = new PoseBlend(current, view, moves ? duration : 0, motion, arcs ? this.#target : undefined);
    this.#settled = settled;
    this.#shown = current;
    this.easeOut(0);
  }

  /** Takes the move to the controls on by `delta` seconds, and returns whether the camera moved. */
  easeOut(delta: number): boolean {
    const writer = this.#writer;
    const controls = this.controls;
    // With no controls, whoever moves the camera has it from then on.
    if (this.blend && !controls && !writer.read(pose).equals(this.#shown)) this.blend = undefined;
    const blend = this.blend;
    if (!blend) return writer.reframe();
    blend.elapsed += Math.max(delta, 0);
    const moved = (blend.elapsed > 0 || blend.done) && writer.write(blend.apply(pose.copy(this.#settled)));
    writer.read(this.#shown);
    if (!blend.done) return moved;
    this.blend = undefined;
    if (controls) {
      this.#seat(controls);
      controls.enabled = true;
    }
    return moved;
  }

  /** Disables the controls, and drops any move. */
  take(): void {
    if (this.controls) this.controls.enabled = false;
    this.blend = undefined;
  }

  /** Disables the controls, and gives the move back from wherever the camera is, as fast as it is going. */
  resume(view: View, seconds: number, wasReleased: boolean): PoseBlend {
    const centre = view.subject ?? (wasReleased ? this.#orbited() : undefined) ?? this.#target;
    this.take();
    const blend = new PoseBlend(
      this.#writer.read(pose),
      view,
      seconds,
      measureMotion(this.#history, view),
      centre.clone(),
    );
    blend.goalWatches = view.subject !== undefined;
    return blend;
  }

  #toWorld(): Matrix4 {
    return readWorldMatrix(this.#writer.object.parent, toWorld);
  }

  /** Controls aim by `lookAt`, so their target is in the world even if the camera has a moved parent. */
  #seat(controls: HandOverControls): boolean {
    return seat(controls, this.#writer.object, this.#target.clone().applyMatrix4(this.#toWorld()));
  }

  /** The point that the controls orbit, in the coordinates of the camera's parent. */
  #orbited(): Vector3 | undefined {
    const target = orbitTargetOf(this.controls);
    return target && readPointIn(this.#writer.object.parent, target, 'controls.target', target);
  }

  /** The point straight ahead to orbit: as far off as the subject, or else as the controls' old target. */
  #pointAhead({ position, quaternion }: WorkingPose, { nose, subject, up }: View): Vector3 {
    const { minDistance = 0, maxDistance = Infinity } = this.controls ?? {};
    const range =
      subject?.distanceTo(position) || clamp(this.#orbited()?.distanceTo(position) || 1, minDistance, maxDistance);
    const ahead = nose.forward.clone().applyQuaternion(quaternion);
    // Controls read the heading from where the target is. Straight up or down it has to lean a hair to show one.
    const rise = ahead.dot(up);
    if (Math.abs(rise) > 1 - 1e-10) ahead.addScaledVector(nose.up.clone().applyQuaternion(quaternion), -1e-4 * rise);
    return ahead.multiplyScalar(range).add(position);
  }
}
