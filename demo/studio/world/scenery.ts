import { type AnimationClip, Box3, Group, type Object3D, Sphere, Vector3 } from 'three';
import type { WaypointPath } from 'three-path-follower';
import { turnOf, type Up } from '../axes.js';
import type { ShotNotes } from '../notes.js';
import { isSample } from '../startingShots.js';
import { RUINS_RADIUS } from './ruins.js';
import type { Splats } from './Splats.js';

/** All that it takes to load a model again. */
export interface ModelSource {
  readonly file: File;
  /** The buffers and images that came with it. */
  readonly companions: readonly File[];
  /** How the first release stored an `up` of +Z. */
  readonly zUp?: boolean;
  /** Which of its axes points up, if it has been turned since it was opened. */
  readonly up?: Up;
}

/** A loaded glTF or splat file. */
export interface Model {
  readonly source: ModelSource;
  /** What the file holds, and the parent that stands it upright. */
  readonly scene: Object3D;
  readonly root: Group;
  readonly animations: readonly AnimationClip[];
  readonly up: Up;
  /** Round what there is to see, in world coordinates. Empty if the file has only cameras and lights. */
  readonly bounds: Box3;
  /** The same, in the file's coordinates. */
  readonly ownBounds: Box3;
  readonly splats?: Splats;
  /** The centres of some of the splats, in the file's coordinates, and whether nerfstudio says that it wrote them. */
  readonly centers?: readonly Vector3[];
  readonly byNerfstudio?: boolean;
}

/** What stands round the path. */
export type Scenery = 'ruins' | 'bare ground' | 'model';

export const RUINS_BOUNDS = new Box3(
  new Vector3(-RUINS_RADIUS, 0, -RUINS_RADIUS),
  new Vector3(RUINS_RADIUS, 20, RUINS_RADIUS),
);

/** In a model's radii: how far from it a path may stray, and how small it may be, and still be a shot of it. */
const FIT = { farthest: 20, smallest: 1 / 500 };

/** Whether a route with these bounds could have been made for a model, going by its place and its size. */
export function fits(bounds: Box3, model: Model): boolean {
  const [route, scene] = [bounds, model.bounds].map((box) => box.getBoundingSphere(new Sphere()));
  const reach = route.center.distanceTo(scene.center) + route.radius;
  return route.radius > FIT.smallest * scene.radius && reach < FIT.farthest * scene.radius;
}

/** The ruins for the sample, and as something to aim at in an empty shot. Any other path gets bare ground. */
export function sceneryFor(path: WaypointPath): Scenery {
  const isAmongRuins = isSample(path) && path.getBounds().intersectsBox(RUINS_BOUNDS);
  return isAmongRuins || !path.waypoints.length ? 'ruins' : 'bare ground';
}

/** A model with another side up. The new root takes the file's scene from the old one, until that takes it back. */
export function turnModel(model: Omit<Model, 'root' | 'bounds'>, up: Up): Model {
  const root = new Group().add(model.scene);
  root.applyMatrix4(turnOf(up));
  root.updateMatrixWorld();
  const source = up === model.up ? model.source : { ...model.source, up };
  return { ...model, source, root, up, bounds: model.ownBounds.clone().applyMatrix4(root.matrix) };
}

/** A file that is downloaded again comes as “scan (1).ply”. */
const plainName = (name: string): string => name.replace(/ ?\(\d+\)(?=\.\w+$)/, '').toLowerCase();

/** The up that a shot's notes give a model, if it is the one that they name. */
export function notedUp({ model: note }: ShotNotes, { source }: Model): Up | undefined {
  return note && plainName(note.name) === plainName(source.file.name) ? note.up : undefined;
}
