import { type AnimationClip, Box3, type Group, Vector3 } from 'three';
import type { WaypointPath } from 'three-path-follower';
import { RUINS_RADIUS } from './ruins.js';

/** All that it takes to load a model again. */
export interface ModelSource {
  readonly file: File;
  /** The buffers and images that came with it. */
  readonly companions: readonly File[];
  readonly zUp: boolean;
}

/** A loaded glTF file. */
export interface Model {
  readonly source: ModelSource;
  readonly root: Group;
  readonly animations: readonly AnimationClip[];
}

/** What stands round the path. */
export type Scenery = 'ruins' | 'bare ground' | 'model';

export const RUINS_BOUNDS = new Box3(
  new Vector3(-RUINS_RADIUS, 0, -RUINS_RADIUS),
  new Vector3(RUINS_RADIUS, 20, RUINS_RADIUS),
);

/** The ruins for a path that runs among them, above the ground and at about their scale; else bare ground. */
export function sceneryFor(path: WaypointPath): Scenery {
  const bounds = path.getBounds();
  const span = bounds.getSize(new Vector3()).length() / RUINS_RADIUS;
  const among = bounds.intersectsBox(RUINS_BOUNDS) && bounds.min.y > -2 && bounds.max.y > 2 && span > 1 && span < 5;
  return among || bounds.isEmpty() ? 'ruins' : 'bare ground';
}
