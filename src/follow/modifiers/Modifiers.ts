import type { Object3D } from 'three';
import { Quat } from '../../math/Quat.js';
import { PathSample } from '../../path/PathSample.js';
import type { WorkingPose } from '../../scene/Pose.js';
import { enterParent } from '../../scene/spaces.js';
import { ShakeState } from '../../shake/ShakeState.js';
import type { Shot, Steering } from '../../shot/Shot.js';
import type { TimeSample } from '../../shot/TimeSample.js';
import type { FollowSettings } from '../settings.js';
import { AimFade } from './AimFade.js';
import { Inertia } from './Inertia.js';
import { LiveAim } from './LiveAim.js';
import { applyLook, checkLook, type Look } from './Look.js';
import { OwnRotation } from './OwnRotation.js';

const place = /* @__PURE__ */ new PathSample();

/** What one follower puts on top of its shot, in order: inertia, the live `lookAt`, the look, the space and the shake. */
export class Modifiers {
  readonly inertia = new Inertia();
  aim = new LiveAim();
  readonly look: Look = { yaw: 0, pitch: 0 };
  readonly shake = new ShakeState();
  readonly #ownRotation = new OwnRotation();
  readonly #object: Object3D;
  /** The aim that is giving way, and the `lookAt` that it gives way to. */
  #fade: AimFade | undefined;
  #fadesTo: FollowSettings['lookAt'];
  /** How the object faced before it was aimed, which stands in for the aim of a shot that has none. */
  readonly #unaimed = new Quat();

  constructor(object: Object3D) {
    this.#object = object;
    this.#unaimed.copy(object.quaternion);
  }

  /** Reads what is live. It comes first, so that a bad value stops a call before anything changes. */
  read({ lookAt, space }: FollowSettings): void {
    if (this.look.yaw !== 0 || this.look.pitch !== 0) checkLook(this.look);
    if (lookAt) this.aim.read(lookAt, space ?? this.#object.parent);
    if (this.#fade && lookAt !== this.#fadesTo) this.#endFade();
    this.#fade?.read(space ?? this.#object.parent);
  }

  /** Lets some seconds pass for whatever is fading. */
  age(delta: number): void {
    if (this.inertia.left > 0) this.inertia.fade(delta);
    if (this.#fade) this.#fade = this.#fade.age(delta);
  }

  /** Drops what depends on where the object has been, as after a jump. */
  forget(): void {
    this.aim.forget();
    this.inertia.fade(Infinity);
  }

  /** Eases from one `lookAt` to another. Resolves to whether it got there. */
  fadeAim(from: FollowSettings['lookAt'], to: FollowSettings['lookAt'], duration: number): Promise<boolean> {
    if (duration > 0 && from !== to) {
      if (!(from || this.#fade)) this.#ownRotation.read(this.#object.quaternion, this.#unaimed);
      this.#fade?.settle(false);
      this.#fade = new AimFade(from, this.aim, duration, this.#fade);
      this.#fadesTo = to;
      this.aim = new LiveAim();
    }
    if (duration === 0) this.#endFade();
    return this.#fade?.promise ?? Promise.resolve(true);
  }

  /**
   * The pose at a sample's time, in the coordinates of the object's parent. Only one that is `shown` enters their
   * history, and has their inertia. The shake runs ahead of the time by the playhead's `setback`.
   */
  pose(
    shot: Shot,
    settings: FollowSettings,
    time: TimeSample,
    setback: number,
    shown: boolean,
    pose: WorkingPose,
    steering?: Steering,
  ): WorkingPose {
    const object = this.#object;
    const { lookAt, space, shake } = settings;
    const fade = this.#fade;
    const turns = shot.turns || lookAt !== undefined || fade !== undefined;
    if (lookAt && !fade) shot.samplePosition(time, place, pose, steering);
    else shot.sample(time, place, pose, steering);
    if (this.inertia.left > 0 && shown) {
      this.inertia.apply(pose, shot.frames.up);
      place.position.copy(pose.position);
    }
    if (fade) this.#fadeAim(fade, lookAt && this.aim, shot, time, shown, pose.quaternion);
    else if (lookAt) this.aim.apply(shot, time, place, shown, pose.quaternion);
    if (!turns) this.#ownRotation.read(object.quaternion, pose.quaternion);
    if (this.look.yaw !== 0 || this.look.pitch !== 0) applyLook(this.look, shot, pose.quaternion);
    if (space && space !== object.parent) enterParent(pose, space, object, turns ? shot.axes : undefined);
    if (shake && shown) this.shake.show(shake, time.time + setback);
    if (shake) this.shake.addTo(shake, time.time + setback, pose);
    if (!turns && this.#ownRotation.isSteered(object.quaternion)) pose.quaternion.copy(object.quaternion);
    if (!turns && shown) this.#ownRotation.show(object.quaternion, pose.quaternion);
    return pose;
  }

  /** Turns `target`, which holds the shot's own aim, to where a fade toward another aim has got. */
  #fadeAim(fade: AimFade, aim: LiveAim | undefined, shot: Shot, time: TimeSample, shown: boolean, target: Quat): void {
    if (!shot.turns) target.copy(this.#unaimed);
    const view = fade.view.copy(target);
    if (aim) aim.apply(shot, time, place, shown, target);
    if (fade.earlier) this.#fadeAim(fade.earlier, fade.lookAt && fade.aim, shot, time, shown, view);
    else if (fade.lookAt) fade.aim.apply(shot, time, place, shown, view);
    fade.apply(shot, shown, target);
  }

  #endFade(): void {
    this.#fade?.settle(false);
    this.#fade = undefined;
  }
}
