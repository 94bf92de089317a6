import { Matrix4, type Object3D, Vector3 } from 'three';
import { isObject3D, type PointInput, readLivePoint } from '../input/points.js';
import { Quat } from '../math/Quat.js';
import { attachBeam } from '../scene/facing.js';
import { ModelAxes } from '../scene/ModelAxes.js';
import { WorkingPose } from '../scene/Pose.js';
import { PoseWriter } from '../scene/PoseWriter.js';
import { applyInverse, readWorldMatrix } from '../scene/sceneGraph.js';
import { ShakeState } from '../shake/ShakeState.js';
import type { Glide } from './handover/Glide.js';
import type { View } from './handover/HandOver.js';
import type { Shot } from './Shot.js';
import type { FollowSettings } from './settings.js';
import type { Train } from './Train.js';
import type { Moment } from './timing/Moment.js';

const matrix = /* @__PURE__ */ new Matrix4();
const working = /* @__PURE__ */ new WorkingPose();

/** Joins a shot to the scene: the live `lookAt`, the spaces and the shake. */
export class Rig {
  readonly mount: PoseWriter;
  /** Added to the clock for the shake, so that it runs on unbroken when an edit moves the clock. */
  readonly shake = new ShakeState();
  train: Train | undefined;
  /** The live `lookAt` in the path's coordinates, and where `Gaze.aim` last anchored it. */
  readonly #subject = new Vector3();
  readonly #anchor = new Vector3();
  #hasLooked = false;
  /** For an object that the follower does not turn: its own orientation, and that with the shake last put on it. */
  readonly #unshaken = new Quat();
  readonly #shaken = new Quat();

  constructor(object: Object3D) {
    this.mount = new PoseWriter(object);
  }

  /** The object in whose coordinates the path lies; `null` for the world. */
  spaceOf(settings: FollowSettings): Object3D | null {
    return settings.space ?? this.mount.object.parent;
  }

  /** A live point or object's position, in the path's coordinates. */
  locate(live: Object3D | PointInput, label: string, settings: FollowSettings, target: Vector3): Vector3 {
    readLivePoint(isObject3D(live) ? target.setFromMatrixPosition(readWorldMatrix(live, matrix)) : live, label, target);
    const space = this.spaceOf(settings);
    if (space) applyInverse(target, readWorldMatrix(space, matrix), target);
    return Number.isFinite(target.x + target.y + target.z) ? target : target.set(0, 0, 0);
  }

  /** Reads the live `lookAt`, ahead of posing. It comes first so that a bad one stops a call before anything changes. */
  findSubject(settings: FollowSettings): void {
    if (!settings.lookAt) return;
    this.locate(settings.lookAt, 'lookAt', settings, this.#subject);
    if (!this.#hasLooked) this.anchorSubject(settings);
  }

  /** Takes the live `lookAt` to be standing where it was last read, as after a jump in time. */
  anchorSubject(settings: FollowSettings): void {
    this.#anchor.copy(this.#subject);
    if (settings.lookAt && !this.#hasLooked) this.refit(settings);
    this.#hasLooked = settings.lookAt !== undefined;
  }

  /** Writes the pose at the moment's time, by way of `glide` if there is one, and returns whether anything moved. */
  show(shot: Shot, settings: FollowSettings, moment: Moment, insists: boolean, glide: Glide | undefined): boolean {
    const pose = this.pose(shot, settings, moment, true, this.mount.begin(insists));
    glide?.blend(pose);
    const moved = this.mount.commit(insists);
    return this.train?.pull(shot, moment, this.spaceOf(settings), insists) || moved;
  }

  /** The pose to write at the moment's time. Only one that is `shown` counts as having happened. */
  pose(shot: Shot, settings: FollowSettings, moment: Moment, shown: boolean, pose: WorkingPose): WorkingPose {
    shot.pose(moment, settings.lookAt && this.#subject, shown ? this.#anchor : this.#subject, pose);
    if (!shot.turns || settings.space || settings.shake || this.mount.object.pivot)
      this.#adjust(shot, settings, moment, shown, pose);
    return pose;
  }

  #adjust(
    shot: Shot,
    { lookAt, space, shake }: FollowSettings,
    moment: Moment,
    shown: boolean,
    pose: WorkingPose,
  ): void {
    const { object } = this.mount;
    const turns = lookAt !== undefined || shot.turns;
    // While its owner is turning an object, any shake left in its rotation would build up.
    const isSteered = !turns && !this.#shaken.equals(object.quaternion);
    if (!turns) pose.quaternion.copy(isSteered ? object.quaternion : this.#unshaken);
    if (isSteered && shown) this.#unshaken.copy(object.quaternion);
    if (space && space !== object.parent) this.mount.enterParent(pose, space, turns ? shot.nose : undefined);
    if (shake) {
      if (shown) this.shake.show(shake, moment.time);
      this.shake.addTo(shake, moment.time, pose);
    }
    if (isSteered) pose.quaternion.copy(object.quaternion);
    if (!turns && shown) this.#shaken.copy(pose.quaternion);
    if (object.pivot) this.mount.allowForPivot(pose, object.pivot);
  }

  /** How the object sees things at a sampled moment, in the coordinates of its parent. */
  view(shot: Shot | undefined, settings: FollowSettings, moment: Moment): View {
    const inParent = (point: Vector3): Vector3 => {
      working.position.copy(point);
      this.mount.enterParent(working, this.spaceOf(settings), undefined);
      return working.position.clone();
    };
    this.findSubject(settings);
    const subject = settings.lookAt ? this.#subject : shot?.subjectAt(moment);
    const { object } = this.mount;
    const up = inParent(shot?.course.settings.up ?? object.up)
      .sub(inParent(new Vector3()))
      .normalize();
    return { up, nose: ModelAxes.of(object, settings.forward), subject: subject && inParent(subject) };
  }

  /** Follows a change of `forward`, and sees that the beam of a light that is being turned turns with it. */
  refit(settings: FollowSettings): void {
    const { object } = this.mount;
    if (settings.orientation !== 'none' || settings.lookAt)
      attachBeam(object, ModelAxes.of(object, settings.forward).forward);
    this.train?.refit(settings);
  }
}
