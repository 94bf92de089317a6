import { Matrix4, type PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { lastOfPass, pastCuts } from '../../follow/cutTimes.js';
import type { PathFollower } from '../../follow/PathFollower.js';
import { checkKeys, checkPositive, checkWhole, outOfRange, wrongType } from '../../input/check.js';
import { MAX_WAYPOINTS } from '../../path/waypoint.js';
import type { Sequence } from '../../sequence/Sequence.js';
import { narrowFov, Z_UP_TO_Y_UP } from '../file/axes.js';

/** nerfstudio's viewer draws its own spline through keyframes, about this many seconds apart. */
const KEY_SECONDS = 0.5;

/** Options of `toNerfstudio`. */
export interface NerfstudioOptions {
  /** Frames a second. Default 30. */
  fps?: number;
  /** Of the video, in pixels. Default 1920. */
  width?: number;
  /** Of the video, in pixels. Default 1080. */
  height?: number;
}

/** A camera path as `ns-render camera-path` and the viewer read it. */
export interface NerfstudioCameraPath {
  /** No other kind is written. */
  camera_type: 'perspective';
  /** In pixels. */
  render_width: number;
  /** In pixels. */
  render_height: number;
  /** Frames a second. */
  fps: number;
  /** The length of the video. */
  seconds: number;
  /** Whether the path is closed, or the move goes there and back. */
  is_cycle: boolean;
  /** A row-major matrix and a vertical fov in degrees for each frame. */
  camera_path: { camera_to_world: number[]; fov: number; aspect: number }[];
  /** Evenly spaced poses, from which the viewer's Load Path makes a path to edit. Rendering does not use them. */
  keyframes: { matrix: number[]; fov: number; aspect: number }[];
  /** The time from one keyframe to the next. */
  default_transition_sec: number;
}

/**
 * The frames of one pass of a perspective camera's follower or sequence, or there and back for a ping-pong, in
 * nerfstudio's Z-up world. The follower is not changed. Throws if the path is empty, or would take more than 1,000,000
 * frames. A rig needs its `camera` option, and a zoom is folded into the fov.
 */
export function toNerfstudio(follower: PathFollower | Sequence, options: NerfstudioOptions = {}): NerfstudioCameraPath {
  if (typeof follower?.getPoseAt !== 'function') wrongType('follower', follower, 'a PathFollower or a Sequence');
  const camera = (follower.camera ?? follower.object) as PerspectiveCamera;
  if (!camera.isPerspectiveCamera) wrongType("the follower's camera", camera.type, 'a PerspectiveCamera');
  checkKeys(options, 'options', ['fps', 'width', 'height']);
  const fps = checkPositive(options.fps ?? 30, 'fps');
  const width = checkWhole(options.width ?? 1920, 'width', 1, 1e5);
  const height = checkWhole(options.height ?? 1080, 'height', 1, 1e5);
  const pose = follower.getPoseAt(0);
  const returns = follower.loop === 'pingpong';
  const frames = Math.max(1, Math.round(follower.duration * (returns ? 2 : 1) * fps));
  if (frames > MAX_WAYPOINTS) outOfRange('the number of frames', frames, `at most ${MAX_WAYPOINTS}: lower fps`);

  const latest = follower.loop === 'repeat' ? lastOfPass(follower.duration) : Infinity;
  const toWorld = new Matrix4().makeRotationFromQuaternion(Z_UP_TO_Y_UP).transpose();
  const { object } = follower;
  camera.updateWorldMatrix(true, false);
  if (object.parent) toWorld.multiply(object.parent.matrixWorld);
  const inRig = camera === object ? new Matrix4() : object.matrixWorld.clone().invert().multiply(camera.matrixWorld);
  const matrix = new Matrix4();
  const position = new Vector3();
  const quaternion = new Quaternion();
  const scale = new Vector3();
  const frameAt = (time: number): NerfstudioCameraPath['camera_path'][number] => {
    const isReturning = returns && time > follower.duration;
    follower.getPoseAt(isReturning ? pastCuts(time, follower.duration) : Math.min(time, latest), pose);
    matrix.compose(pose.position, pose.quaternion, object.scale).premultiply(toWorld).multiply(inRig);
    // A parent's scale moves the camera, but must not stretch its rays.
    matrix.decompose(position, quaternion, scale).compose(position, quaternion.normalize(), scale.setScalar(1));
    const { fov: unzoomed = camera.fov, zoom = 1 } = pose;
    const fov = zoom === 1 ? unzoomed : narrowFov(unzoomed, zoom);
    return { camera_to_world: matrix.transpose().toArray(), fov, aspect: width / height };
  };
  const seconds = frames / fps;
  const legs = Math.min(Math.ceil(seconds / KEY_SECONDS), frames);
  // The last keyframe is the end of the move, since Load Path does not turn the viewer's loop on.
  const keyframes = Array.from({ length: legs + 1 }, (_, key) => {
    const { camera_to_world, ...lens } = frameAt((seconds * key) / legs);
    return { matrix: camera_to_world, ...lens };
  });
  return {
    camera_type: 'perspective',
    render_width: width,
    render_height: height,
    fps,
    seconds,
    is_cycle: ('path' in follower && follower.path.closed) || returns,
    camera_path: Array.from({ length: frames }, (_, frame) => frameAt(frame / fps)),
    keyframes,
    default_transition_sec: seconds / legs,
  };
}
