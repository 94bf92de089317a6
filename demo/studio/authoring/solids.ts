import type { Object3D } from 'three';
import type { Studio } from '../Studio.js';

/** The scenery that can be aimed at and flown into, without the ground. */
export function solidsOf({ stage, world }: Studio): Object3D[] {
  if (world.shownModel) return [world.shownModel];
  if (world.scenery !== 'ruins') return [];
  return stage.scene.children.filter(
    (child) => child.visible && child.type === 'Group' && child !== world.turret.model,
  );
}
