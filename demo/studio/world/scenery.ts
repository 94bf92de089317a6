import { type AnimationClip, Box3, type Group, Sphere, Vector3 } from 'three';
import type { WaypointPath } from 'three-path-follower';
import { RUINS_RADIUS } from './ruins.js';
import type { Splats } from './Splats.js';

/** All that it takes to load a model again. */
export interface ModelSource {
  readonly file: File;
  /** The buffers and images that came with it. */
  readonly companions: readonly File[];
  /** How the first release stored an `up` of +Z. */
  readonly zUp?: boolean;
  /** Which of its axes points up, if the user has said so since it was opened. */
  readonly up?: UpAxis;
}

/** The turn about X, in radians, that makes each axis of a model point up. */
export const UP_TURNS = { '+Y': 0, '−Y': Math.PI, '+Z': -Math.PI / 2, '−Z': Math.PI / 2 };
export type UpAxis = keyof typeof UP_TURNS;

/** A loaded glTF or splat file. */
export interface Model {
  readonly source: ModelSource;
  readonly root: Group;
  readonly animations: readonly AnimationClip[];
  readonly up: UpAxis;
  /** Round what there is to see, in world coordinates. Empty if the file has only cameras and lights. */
  readonly bounds: Box3;
  readonly splats?: Splats;
}

/** What stands round the path. */
export type Scenery = 'ruins' | 'bare ground' | 'model';

export const RUINS_BOUNDS = new Box3(
  new Vector3(-RUINS_RADIUS, 0, -RUINS_RADIUS),
  new Vector3(RUINS_RADIUS, 20, RUINS_RADIUS),
);

/** In a model's radii: how far from it a path may stray, and how small it may be, and still be a shot of it. */
const FIT = { farthest: 20, smallest: 1 / 500 };

/** Whether a path could have been made for a model, going by its place and its size. */
export function fits(path: WaypointPath, model: Model): boolean {
  const [route, scene] = [path.getBounds(), model.bounds].map((box) => box.getBoundingSphere(new Sphere()));
  const reach = route.center.distanceTo(scene.center) + route.radius;
  return route.radius > FIT.smallest * scene.radius && reach < FIT.farthest * scene.radius;
}

/** The ruins for a path that runs among them, above the ground and at about their scale; else bare ground. */
export function sceneryFor(path: WaypointPath): Scenery {
  const bounds = path.getBounds();
  const span = bounds.getSize(new Vector3()).length() / RUINS_RADIUS;
  const among = bounds.intersectsBox(RUINS_BOUNDS) && bounds.min.y > -2 && bounds.max.y > 2 && span > 1 && span < 5;
  return among || bounds.isEmpty() ? 'ruins' : 'bare ground';
}
