import { AnimationClip, Box3, type KeyframeTrack, type Object3D } from 'three';
import { lastOfPass } from '../../follow/cutTimes.js';
import type { PathFollower } from '../../follow/PathFollower.js';
import { wrongType } from '../../input/check.js';
import type { Pose } from '../../scene/Pose.js';
import type { Sequence } from '../../sequence/Sequence.js';
import { type Channel, linearChannel, rotationChannel } from './channels.js';
import { cutKeys } from './cutKeys.js';
import { FLOAT32 } from './float32.js';
import { surveyTimes } from './surveyTimes.js';
import { type ClipTolerance, type Limits, readTolerance } from './tolerance.js';
import { traceChannel } from './traceChannel.js';
import { nodeNameOf } from './trackNames.js';

/** Options of `bakeClip`. */
export interface BakeClipOptions {
  /**
   * How far the clip may stray from the follower. Default 1e-3 scene units, 1e-3 radians, 0.01 degrees of fov and 1e-3
   * of the zoom. One number sets them all. For a large move, the first default grows to a millionth of its size.
   */
  tolerance?: number | ClipTolerance;
}

const DEFAULTS: Limits = { position: 1e-3, rotation: 1e-3, fov: 0.01, zoom: 1e-3 };
/** Where float32 cannot hold the default tolerance, this share of the move's own size will do. */
const SHARE_OF_SIZE = 1e-6;

/** Refuses a position track that float32 has rounded by more than was asked for. */
function checkPrecision({ values }: KeyframeTrack, tolerance: number, isDefault: boolean): void {
  const bounds = new Box3().setFromArray(values);
  const farthest = bounds.min.clone().negate().max(bounds.max).length();
  const allowed = isDefault ? Math.max(tolerance, SHARE_OF_SIZE * bounds.min.distanceTo(bounds.max)) : tolerance;
  const rounding = FLOAT32 * farthest;
  if (rounding <= allowed) return;
  throw new RangeError(
    `the move is ${farthest.toPrecision(3)} from the origin, where a clip's float32 keys cannot keep to a tolerance of ` +
      `${allowed}: move the path near the origin and put the offset on the object's parent, ` +
      `or give a tolerance.position of ${(1.1 * rounding).toPrecision(2)}`,
  );
}

/** The lens at each time. A zoom of 1 counts as none. */
function lensesOf(poseAt: (time: number) => Pose, times: Float32Array): { fov?: number; zoom?: number }[] {
  return Array.from(times, (time) => {
    const { fov, zoom } = poseAt(time);
    return { fov, zoom: zoom === 1 ? undefined : zoom };
  });
}

/**
 * A clip of linear tracks that moves the follower's object as the follower or the sequence does: for one pass, or there
 * and back for a ping-pong. It has a fov track if the fov changes, and a zoom track if one is set. The follower is not
 * changed, and fires no events. Throws if the move is so far from the origin that float32 cannot keep to the tolerance.
 *
 * - Tracks are in the parent's coordinates, and step at a cut. Each may have up to 1,000,000 keys. They name the
 *   object, or its uuid if the name would not find it. In a rig, the lens tracks name its `camera`.
 * - A `lookAt` target and `space` count where they stand at the call. Trailers, `values` and `timeScale` are not baked.
 * - A shake meets itself at the seam if its `period` divides the clip's duration.
 */
export function bakeClip(follower: PathFollower | Sequence, options: BakeClipOptions = {}): AnimationClip {
  if (typeof follower?.getPoseAt !== 'function') wrongType('follower', follower, 'a PathFollower or a Sequence');
  const limits = readTolerance(options, DEFAULTS);
  const pose = follower.getPoseAt(0);
  const { object, loop } = follower;
  const duration = follower.duration * (loop === 'pingpong' ? 2 : 1);
  const cuts = cutKeys(follower);
  const times = surveyTimes(follower, duration, cuts.keys());
  const end = loop === 'repeat' ? lastOfPass(duration) : duration;
  const poseAt = (time: number): Pose =>
    follower.getPoseAt(time < times[times.length - 1] ? (cuts.get(time) ?? time) : end, pose);
  const bake = (node: Object3D, channel: Channel): KeyframeTrack =>
    channel.toTrack(`${nodeNameOf(node)}.${channel.property}`, traceChannel(channel, poseAt, times));

  const position = bake(object, linearChannel('position', limits));
  const given = options.tolerance;
  checkPrecision(position, limits.position, (typeof given === 'object' ? given?.position : given) == null);
  const tracks = [position, bake(object, rotationChannel(limits.rotation))];
  const lens = follower.camera ?? object;
  const { fov } = poseAt(0);
  const lenses = 'path' in follower ? follower.path.waypoints : lensesOf(poseAt, times);
  if ('fov' in lens && lenses.some((each) => (each.fov ?? fov) !== fov))
    tracks.push(bake(lens, linearChannel('fov', limits)));
  if ('zoom' in lens && lenses.some((each) => each.zoom)) tracks.push(bake(lens, linearChannel('zoom', limits)));
  return new AnimationClip(object.name || 'path', duration, tracks);
}
