import type { Object3D } from 'three';
import { smootherstep } from '../../core/easings.js';
import { wrapAngle } from '../../core/range.js';
import { Quat } from '../../math/Quat.js';
import { Turn } from '../../math/Turn.js';
import type { Shot } from '../../shot/Shot.js';
import type { FollowSettings } from '../settings.js';
import type { LiveAim } from './LiveAim.js';

const turn = /* @__PURE__ */ new Turn();
const axes = {} as { up: Shot['frames']['up']; nose: Shot['axes'] };

/** An aim that is giving way to the next. It stays live meanwhile, and may itself still be taking over from another. */
export class AimFade {
  /** What it faces. With none, it is the path's own aim. */
  readonly lookAt: FollowSettings['lookAt'];
  readonly aim: LiveAim;
  earlier: AimFade | undefined;
  /** Where its owner works out the view that is fading. */
  readonly view = new Quat();
  /** Resolves the promise. Only the first call counts. */
  settle!: (arrived: boolean) => void;
  readonly promise = new Promise<boolean>((resolve) => {
    this.settle = resolve;
  });
  readonly #duration: number;
  #elapsed = 0;
  /** The yaw last shown. As the two aims move past half a turn apart, the fade must not switch sides. */
  #yaw = 0;

  constructor(lookAt: FollowSettings['lookAt'], aim: LiveAim, duration: number, earlier: AimFade | undefined) {
    this.lookAt = lookAt;
    this.aim = aim;
    this.earlier = earlier;
    this.#duration = duration;
  }

  read(space: Object3D | null): void {
    if (this.lookAt) this.aim.read(this.lookAt, space);
    this.earlier?.read(space);
  }

  /** Moves on, and returns itself unless it is over. */
  age(delta: number): AimFade | undefined {
    this.#elapsed += Math.max(delta, 0);
    this.earlier = this.earlier?.age(delta);
    if (this.#elapsed < this.#duration * (1 - 1e-12)) return this;
    this.settle(true);
  }

  /** Draws the next aim, in `target`, back toward `view`. */
  apply(shot: Shot, shown: boolean, target: Quat): void {
    axes.up = shot.frames.up;
    axes.nose = shot.axes;
    turn.yaw = this.#yaw + wrapAngle(turn.between(this.view, target, axes).yaw - this.#yaw);
    if (shown) this.#yaw = turn.yaw;
    turn.scale(smootherstep(this.#elapsed / this.#duration)).applyTo(target.copy(this.view), axes.up);
  }
}
