import { Matrix4, type Object3D, type PerspectiveCamera, Vector3 } from 'three';
import { normalize } from '../math/direction.js';
import { Frame } from '../math/Frame.js';
import type { ModelAxes } from './ModelAxes.js';
import { WorkingPose } from './Pose.js';
import { readWorldMatrix } from './sceneGraph.js';

const NO_ARGUMENTS: [] = [];

const toParent = /* @__PURE__ */ new Matrix4();
const spaceToWorld = /* @__PURE__ */ new Matrix4();
const frame = /* @__PURE__ */ new Frame();
const previous = /* @__PURE__ */ new WorkingPose();
const swing = /* @__PURE__ */ new Vector3();

/** An object that poses are written to. It knows the object's parent, pivot and lens. */
export class PoseWriter {
  readonly object: Object3D;
  /** The camera, if the object is one that has a field of view. */
  readonly #lens: PerspectiveCamera | undefined;
  readonly #pose = new WorkingPose();

  constructor(object: Object3D) {
    this.object = object;
    this.#lens = (object as PerspectiveCamera).isPerspectiveCamera ? (object as PerspectiveCamera) : undefined;
  }

  /**
   * Carries a pose from the coordinates of `space` into those of the object's parent. The nose and the top go through
   * as directions, which stays right under uneven scale and mirroring. Without `nose`, only the position does.
   */
  enterParent(pose: WorkingPose, space: Object3D | null, nose: ModelAxes | undefined): void {
    readWorldMatrix(this.object.parent, toParent).invert().multiply(readWorldMatrix(space, spaceToWorld));
    pose.position.applyMatrix4(toParent);
    // A parent scaled to nothing has no coordinates to be in, and its children cannot be seen.
    if (!Number.isFinite(pose.position.x + pose.position.y + pose.position.z)) pose.position.copy(this.object.position);
    if (!nose) return;
    toParent.setPosition(0, 0, 0);
    normalize(frame.forward.copy(nose.forward).applyQuaternion(pose.quaternion).applyMatrix4(toParent));
    normalize(frame.up.copy(nose.up).applyQuaternion(pose.quaternion).applyMatrix4(toParent));
    nose.align(frame.level(frame.up), pose.quaternion);
  }

  /** Moves a pose's position so that the object's origin lands there, though it turns about its `pivot`. */
  allowForPivot(pose: WorkingPose, pivot: Vector3): void {
    pose.position.sub(pivot).add(swing.copy(pivot).multiply(this.object.scale).applyQuaternion(pose.quaternion));
  }

  /** The object's pose as it stands. */
  read(pose: WorkingPose): WorkingPose {
    pose.position.copy(this.object.position);
    pose.quaternion.copy(this.object.quaternion);
    pose.fov = this.#lens?.fov ?? 0;
    return pose;
  }

  /** The pose to fill in for `commit`. */
  begin(insists: boolean): WorkingPose {
    if (!insists) previous.copy(this.#pose);
    return this.#pose;
  }

  /**
   * Writes the pose from `begin`, and returns whether that moved the object. Unless it `insists`, the same pose as
   * last time is not written again, so that others are free to move an object whose follower is at rest.
   */
  commit(insists: boolean): boolean {
    return (insists || !this.#pose.equals(previous)) && this.write(this.#pose);
  }

  /** Puts the object in a pose, and returns whether that moved it. */
  write(pose: WorkingPose): boolean {
    const { object } = this;
    const shifts = !pose.position.equals(object.position);
    const turns = !pose.quaternion.equals(object.quaternion);
    const zooms = pose.fov > 0 && this.#zoom(pose);
    if (shifts) object.position.copy(pose.position);
    if (turns) object.quaternion.copy(pose.quaternion);
    if (!object.matrixAutoUpdate) object.updateMatrix();
    return shifts || turns || zooms;
  }

  #zoom({ fov }: WorkingPose): boolean {
    const lens = this.#lens;
    if (!lens || lens.fov === fov) return false;
    lens.fov = fov;
    // A plain call gets inlined here without the one inside it, whose numbers are then allocated.
    Reflect.apply(lens.updateProjectionMatrix, lens, NO_ARGUMENTS);
    return true;
  }
}
