import type { Object3D } from 'three';
import { PathFollower } from '../follow/PathFollower.js';
import type { PathFollowerOptions } from '../follow/settings.js';
import type { PathInput } from '../path/WaypointPath.js';
import { isSame, type OrRef, setChanged, type WithRefs } from './props.js';
import type { Lifecycle } from './useMounted.js';
import { usePlaying } from './usePlaying.js';
import { useRetirement } from './useRetirement.js';
import { ORDER } from './useStep.js';

/** The options of a `PathFollower`. `lookAt`, `space` and `camera` may be refs, and are unset while those are empty. */
export type UseFollowerOptions = WithRefs<PathFollowerOptions, 'lookAt' | 'space' | 'camera'>;

interface FollowerProps {
  object: Object3D | null;
  path: PathInput;
  options: PathFollowerOptions;
}

const LIFECYCLE: Lifecycle<PathFollower, FollowerProps> = {
  fixedOf: ({ object }) => object,
  create: ({ object, path, options }) => new PathFollower(object as Object3D, path, options),
  change(follower, before, { path, options }) {
    if (!isSame(path, before.path)) follower.path = path;
    setChanged(follower, before.options, options);
  },
};

/** Settles the promises of any moves, and lets controls that are waiting for the camera have it. */
function retire(follower: PathFollower): void {
  if (!follower.playing) follower.pause();
  follower.aimAt(follower.lookAt ?? null, { duration: 0 });
  if (follower.released) follower.update(follower.smoothing);
}

/**
 * A `PathFollower` that is updated on every frame. It moves the object in `ref`, or with `null` the default camera, and
 * is `null` until that object has mounted. A change of `path` or `options` keeps its place, and an option that is taken
 * out goes back to its default. A bad one throws as it does in the constructor.
 *
 * It updates before your own `useFrame` callbacks, or with a `lookAt` among them, in the order of the hooks. After a
 * long gap between frames it goes on from where it was. On unmounting, a move that is under way resolves to `false`. At
 * rest, it keeps the camera from drei's disabled `CameraControls`, which would pull it back.
 */
export function useFollower(
  ref: OrRef<Object3D> | null,
  path: PathInput,
  options: UseFollowerOptions = {},
): PathFollower | null {
  const order = options.lookAt || options.modifiers?.length ? ORDER.watching : ORDER.moving;
  const follower = usePlaying(LIFECYCLE, ref, { path, options }, order);
  useRetirement(follower, retire);
  return follower;
}
