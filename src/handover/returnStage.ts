import type { Player } from '../play/Player.js';
import { HAND_OVER, type Stage } from '../play/Stage.js';
import type { PoseBlend } from '../scene/PoseBlend.js';
import { allowForPivot } from '../scene/spaces.js';
import type { LentOutput } from './LentOutput.js';

/** The stage that brings an object back from a hand-over. It takes itself out once it has shown the blend's end. */
export function returnStage(player: Player & { readonly output: LentOutput }, blend: PoseBlend): Stage {
  player.output.isReturning = true;
  return {
    prepare(delta) {
      blend.elapsed += Math.max(delta, 0);
    },
    apply(pose, { object, isShown }) {
      if (!isShown) return;
      // The blend starts from the object's own position, which allows for its pivot already.
      allowForPivot(blend.apply(allowForPivot(pose, object)), object, -1);
      if (!blend.done) return;
      player.output.isReturning = false;
      player.setStage(HAND_OVER, undefined);
    },
  };
}
