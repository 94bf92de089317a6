import type { Object3D } from 'three';
import type { Stage } from '../play/Stage.js';
import { enterParent } from '../scene/spaces.js';

/** The stage that carries a pose from the coordinates that the path lies in into those of the object's parent. */
export function spaceStage(space: Object3D): Stage {
  return {
    apply(pose, { object, shot, turns }) {
      if (space !== object.parent) enterParent(pose, space, object, turns ? shot.aim.nose : undefined);
    },
  };
}
