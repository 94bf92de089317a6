import { Vector3 } from 'three';
import type { Player } from '../play/Player.js';
import type { Shot } from '../play/Shot.js';
import type { Stage, StageFrame } from '../play/Stage.js';
import { type Modifier, ModifierChain } from '../scene/Modifier.js';
import type { WorkingPose } from '../scene/Pose.js';
import { isPlaced } from '../scene/sceneGraph.js';
import { changeSpace, enterParent } from '../scene/spaces.js';

/** The stage that runs a follower's `modifiers`, in world coordinates. */
export class UserModifiers implements Stage {
  list!: readonly Modifier[];
  readonly #player: Player;
  readonly #chain = new ModifierChain();
  readonly #lookAt = new Vector3();
  /** The take that was last shown, and its shot. */
  #take = 0;
  #shot: Shot | undefined;

  constructor(player: Player) {
    this.#player = player;
    this.#chain.pose.values = player.values;
  }

  apply(pose: WorkingPose, frame: StageFrame): void {
    const player = this.#player;
    const { object, shot, cursor } = frame;
    this.#chain.startLens(pose, player.output.writer);
    if (!frame.isShown) return;
    const take = shot.timing.takeAt(cursor);
    if (shot === this.#shot && take !== this.#take) this.reset();
    this.#take = take;
    this.#shot = shot;
    this.#chain.pose.lookAt = player.readSubject(this.#lookAt);
    const isInWorld = !isPlaced(object.parent);
    if (!isInWorld) changeSpace(pose, object.parent, null, shot.aim.nose);
    this.#chain.apply(this.list, pose, frame);
    if (!isInWorld) enterParent(pose, null, object, shot.aim.nose);
  }

  reset(): void {
    this.#chain.hasJumped = true;
  }
}
