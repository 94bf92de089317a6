import { AnimationClip, type PerspectiveCamera } from 'three';
import type { PathFollower } from '../../follow/PathFollower.js';
import { wrongType } from '../../input/check.js';
import type { Pose } from '../../scene/Pose.js';
import { fovChannel, positionChannel, rotationChannel } from './channels.js';
import { surveyTimes } from './surveyTimes.js';
import { type ClipTolerance, type Limits, readTolerance } from './tolerance.js';
import { traceChannel } from './traceChannel.js';
import { nodeNameOf } from './trackNames.js';

/** Options of `bakeClip`. */
export interface BakeClipOptions {
  /** How far the clip may stray from the follower. Default 1e-3 scene units, 1e-3 radians and 0.01 degrees of fov. */
  tolerance?: number | ClipTolerance;
}

const DEFAULTS: Limits = { position: 1e-3, rotation: 1e-3, fov: 0.01 };

/**
 * A clip of linear tracks that moves the follower's object as the follower does: for one pass, or there and back for
 * a ping-pong. It has a fov track if the fov changes. The follower is not changed, and fires no events.
 */
export function bakeClip(follower: PathFollower, options: BakeClipOptions = {}): AnimationClip {
  if (typeof follower?.getPoseAt !== 'function') wrongType('follower', follower, 'a PathFollower');
  const limits = readTolerance(options, DEFAULTS);
  const pose = follower.getPoseAt(0);
  const { object, loop, path } = follower;
  const duration = follower.duration * (loop === 'pingpong' ? 2 : 1);
  const times = surveyTimes(follower, duration);
  // The very end of a repeat belongs to the next pass, which on an open path is back at the start.
  const end = loop === 'repeat' ? duration * (1 - 2 * Number.EPSILON) : duration;
  const poseAt = (time: number): Pose => follower.getPoseAt(time < times[times.length - 1] ? time : end, pose);

  const channels = [positionChannel(limits.position), rotationChannel(limits.rotation)];
  const zooms = path.waypoints.some(({ fov }) => fov !== undefined && fov !== pose.fov);
  if (zooms && (object as PerspectiveCamera).isPerspectiveCamera) channels.push(fovChannel(limits.fov));

  const node = nodeNameOf(object);
  const tracks = channels.map((channel) =>
    channel.toTrack(`${node}.${channel.property}`, traceChannel(channel, poseAt, times)),
  );
  return new AnimationClip(object.name || 'path', duration, tracks);
}
