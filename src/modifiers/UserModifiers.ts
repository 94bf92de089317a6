import { Vector3 } from 'three';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { Player } from '../play/Player.js';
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
  /** The take that was last shown, and the geometry that it counts on. */
  #take = 0;
  #geometry: PathGeometry | undefined;

  constructor(player: Player) {
    this.#player = player;
    this.#chain.pose.values = player.values;
  }

  apply(pose: WorkingPose, frame: StageFrame): void {
    const player = this.#player;
    const { object, shot, cursor } = frame;
    // On the way back from a hand-over, the lens is blended after the modifiers have run.
    this.#chain.startLens(pose, player.output.isReturning ? undefined : player.output.writer);
    if (!frame.isShown) return;
    frame.framedFor = player.output.writer.framedFor;
    const take = shot.timing.takeAt(cursor);
    if (shot.timing.geometry === this.#geometry && take !== this.#take) this.reset();
    this.#take = take;
    this.#geometry = shot.timing.geometry;
    this.#chain.pose.lookAt = player.readSubject(this.#lookAt);
    const isInWorld = !isPlaced(object.parent);
    if (!isInWorld) changeSpace(pose, object.parent, null, shot.aim.nose);
    this.#chain.apply(this.list, pose, frame);
    player.output.aimedAt = this.#chain.pose.lookAt === this.#lookAt ? undefined : this.#chain.pose.lookAt;
    if (!isInWorld) enterParent(pose, null, object, shot.aim.nose);
  }

  reset(): void {
    this.#chain.hasJumped = true;
  }
}
