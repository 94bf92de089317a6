import { Vector3 } from 'three';
import { smootherstep } from '../core/easings.js';
import type { Quat } from '../math/Quat.js';
import type { Stage, StageFrame } from '../play/Stage.js';
import { Arrival } from '../scene/Arrival.js';
import { WorkingPose } from '../scene/Pose.js';
import { RotationBlend } from '../scene/RotationBlend.js';
import type { LiveAim } from './LiveAim.js';

const trial = /* @__PURE__ */ new RotationBlend();

/** Eases from one aim to another, which both stay live. The first may itself be a fade. No aim means the path's own. */
export class AimFade implements Stage {
  readonly arrival = new Arrival();
  readonly to: LiveAim | undefined;
  #from: Stage | undefined;
  readonly #duration: number;
  /** How the object faced before it was aimed, which stands in for the aim of a shot that has none. */
  readonly #unaimed: Quat;
  /** Called when it is over, for whoever holds it to take `to` in its place. */
  onEnd: () => void;
  #elapsed = 0;
  readonly #blend = new RotationBlend();
  readonly #old = new WorkingPose();
  readonly #subject = new Vector3();

  constructor(
    from: LiveAim | AimFade | undefined,
    to: LiveAim | undefined,
    duration: number,
    unaimed: Quat,
    onEnd: () => void,
  ) {
    this.#unaimed = unaimed;
    this.to = to;
    this.onEnd = onEnd;
    this.#from = from;
    this.#duration = duration;
    if (!(from && 'arrival' in from)) return;
    from.arrival.settle(false);
    from.onEnd = (): void => {
      this.#from = from.to;
    };
  }

  prepare(delta: number): void {
    this.to?.prepare();
    this.#from?.prepare?.(delta);
    this.#elapsed += Math.max(delta, 0);
    if (this.#elapsed < this.#duration * (1 - 1e-12)) return;
    this.arrival.settle(true);
    this.onEnd();
  }

  apply(pose: WorkingPose, frame: StageFrame): void {
    const aim = frame.shot.aim;
    if (!aim.turns) pose.quaternion.copy(this.#unaimed);
    const old = this.#old.copy(pose);
    this.to?.apply(pose, frame);
    this.#from?.apply(old, frame);
    const blend = frame.isShown ? this.#blend : trial.copy(this.#blend);
    blend.mix(old.quaternion, pose.quaternion, this.#share, aim, pose.quaternion);
    frame.turns = true;
  }

  reset(): void {
    this.to?.reset();
  }

  subjectAfter(keyed: Vector3 | undefined): Vector3 | undefined {
    const from = this.#from?.subjectAfter?.(keyed) ?? keyed;
    const to = this.to?.subjectAfter() ?? keyed;
    return from && to ? this.#subject.lerpVectors(from, to, this.#share) : to;
  }

  get #share(): number {
    return smootherstep(this.#elapsed / this.#duration);
  }
}
