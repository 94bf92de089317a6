import type { Object3D, Vector3 } from 'three';
import type { PathFollower } from '../follow/PathFollower.js';
import { outOfRange, wrongType } from '../input/check.js';
import { isObject3D } from '../input/points.js';
import type { Quat } from '../math/Quat.js';
import { WorkingPose } from '../scene/Pose.js';
import { WorldPose } from './WorldPose.js';

/** Named numbers that blend along with a pose. */
export type Values = Readonly<Record<string, number>>;

/** The values of whatever has none. */
export const NO_VALUES: Values = {};

/** A follower or an object that the camera takes its pose from, live. */
export class Source {
  readonly object: Object3D;
  readonly follower: PathFollower | undefined;
  readonly #pose: WorldPose;
  readonly #turn: Quat | undefined;

  /** Throws a `TypeError` for anything else, and for what moves with the camera, which would chase itself. */
  constructor(given: PathFollower | Object3D, camera: WorldPose) {
    const follower = isObject3D(given) ? undefined : given;
    const object = follower?.object ?? given;
    if (!isObject3D(object) || (follower && !follower.seek))
      wrongType('source', given, 'a PathFollower or an Object3D');
    for (let node: Object3D | null = object; node; node = node.parent) {
      if (node === camera.writer.object)
        throw new TypeError("source is the director's own camera, or moves with it: use a spare camera as a stand-in");
    }
    this.object = object;
    this.follower = follower;
    this.#pose = new WorldPose(object, follower?.forward, follower?.camera);
    this.#turn = this.#pose.turnTo(camera.nose);
    this.read(new WorkingPose());
  }

  get values(): Values {
    return this.follower?.values ?? NO_VALUES;
  }

  /** The world point that it is looking at, if it has one. */
  get subject(): Vector3 | undefined {
    const subject = this.follower?.subject;
    return subject && (this.object.parent?.localToWorld(subject) ?? subject);
  }

  /** Plays a follower from its start. */
  restart(): void {
    const { follower } = this;
    if (follower?.released) follower.resume({ duration: 0 });
    follower?.seek(follower.timeScale < 0 ? follower.duration : 0).play();
  }

  /** The world pose in which the camera sees what this does. */
  read(pose: WorkingPose): WorkingPose {
    const { position, quaternion } = this.#pose.read(pose);
    const sum = position.x + position.y + position.z + quaternion.w;
    if (!Number.isFinite(sum)) outOfRange("a part of the source's pose", sum, 'a finite number');
    if (this.#turn) quaternion.setProduct(quaternion, this.#turn);
    return pose;
  }
}
