import type { Object3D } from 'three';
import { PathSample } from '../../path/PathSample.js';
import type { WorkingPose } from '../../scene/Pose.js';
import { enterParent } from '../../scene/spaces.js';
import { ShakeState } from '../../shake/ShakeState.js';
import type { Shot } from '../../shot/Shot.js';
import type { TimeSample } from '../../shot/TimeSample.js';
import type { FollowSettings } from '../settings.js';
import { LiveAim } from './LiveAim.js';
import { OwnRotation } from './OwnRotation.js';

const place = /* @__PURE__ */ new PathSample();

/** What one follower puts on top of its shot, in order: the live `lookAt`, the space and the shake. */
export class Modifiers {
  readonly aim = new LiveAim();
  readonly shake = new ShakeState();
  readonly #ownRotation = new OwnRotation();
  readonly #object: Object3D;

  constructor(object: Object3D) {
    this.#object = object;
  }

  /** Reads what is live in the scene. It comes first, so that a bad value stops a call before anything changes. */
  read({ lookAt, space }: FollowSettings): void {
    if (lookAt) this.aim.read(lookAt, space ?? this.#object.parent);
  }

  /** The pose at a sample's time, in the coordinates of the object's parent. Only one that is `shown` enters their history. */
  pose(
    shot: Shot,
    settings: FollowSettings,
    time: TimeSample,
    shakeTime: number,
    shown: boolean,
    pose: WorkingPose,
  ): WorkingPose {
    const object = this.#object;
    const { lookAt, space, shake } = settings;
    const turns = lookAt !== undefined || shot.turns;
    if (lookAt) {
      shot.samplePosition(time, place, pose);
      if (shown) this.aim.show(pose.position, shot.frames.up);
      this.aim.apply(shot, time, place, pose.quaternion);
    } else {
      shot.sample(time, place, pose);
    }
    if (!turns) this.#ownRotation.read(object.quaternion, pose.quaternion);
    if (space && space !== object.parent) enterParent(pose, space, object, turns ? shot.axes : undefined);
    if (shake && shown) this.shake.show(shake, shakeTime);
    if (shake) this.shake.addTo(shake, shakeTime, pose);
    if (!turns && this.#ownRotation.isSteered(object.quaternion)) pose.quaternion.copy(object.quaternion);
    if (!turns && shown) this.#ownRotation.show(object.quaternion, pose.quaternion);
    return pose;
  }
}
