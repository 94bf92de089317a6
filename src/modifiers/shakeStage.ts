import type { Player } from '../play/Player.js';
import type { Stage } from '../play/Stage.js';
import type { Shake } from '../shake/Shake.js';
import { ShakeState } from '../shake/ShakeState.js';

/** The stage of a follower's `shake`. Unlike its modifiers, that is part of the pose at a time. */
export function shakeStage(player: Player, settings: { readonly shake?: Shake }): Stage {
  const state = new ShakeState();
  return {
    prepare(delta) {
      if (!player.driver?.plays) state.age(delta);
    },
    apply(pose, { time, isShown }) {
      const shake = settings.shake;
      if (shake && isShown) state.show(shake, time);
      if (shake) state.addTo(shake, time, pose);
    },
  };
}
