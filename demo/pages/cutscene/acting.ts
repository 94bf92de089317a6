import { AnimationClip, MathUtils, NumberKeyframeTrack, type Object3D } from 'three';
import { PathFollower, type WaypointPath } from 'three-path-follower';
import { bakeClip } from 'three-path-follower/formats';

const SECONDS = 20;
const KEYS_A_SECOND = 30;
const WALK_SECONDS = 11.5;
/** The distance covered by two steps. */
const STRIDE = 1.9;

/** The whole performance as one clip, like one from a glTF file: the robot walks the road, and raises the crystal. */
export function createClip(robot: Object3D, road: WaypointPath): AnimationClip {
  const walk = new PathFollower(robot, road, { duration: WALK_SECONDS, acceleration: 2 });
  const { tracks } = bakeClip(walk);
  const times = Array.from({ length: SECONDS * KEYS_A_SECOND + 1 }, (_, key) => key / KEYS_A_SECOND);
  const poses = times.map((time) => {
    const { distance, currentSpeed, speed } = walk.seek(time);
    return poseAt(time, (2 * Math.PI * distance) / STRIDE, currentSpeed / speed);
  });
  for (const name of Object.keys(poses[0])) {
    const values = poses.map((pose) => pose[name]);
    tracks.push(new NumberKeyframeTrack(name, times, values));
  }
  return new AnimationClip('Performance', SECONDS, tracks);
}

/** `phase` is the angle through the walk's cycle, and `effort` the share of its full speed. */
function poseAt(time: number, phase: number, effort: number): Record<string, number> {
  const reach = MathUtils.smoothstep(time, 12, 13.5);
  const rise = MathUtils.smoothstep(time, 12.8, 16);
  const beam = MathUtils.smoothstep(time, 14.5, 16);
  const pose: Record<string, number> = {
    'Body.position[y]': 0.8 - 0.06 * effort * Math.sin(phase) ** 2,
    'Head.rotation[x]': -0.55 * rise,
    'Head.rotation[y]': 0.5 * effort * Math.sin(time),
    'Crystal.position[y]': 1.6 + 0.05 * Math.sin(2 * time) + 2 * rise,
    'Crystal.rotation[y]': time + 6 * rise,
    'Beam.scale[x]': beam,
    'Beam.scale[z]': beam,
    'Glow.intensity': 3 + 40 * rise,
  };
  for (const [name, side] of Object.entries({ Left: 1, Right: -1 })) {
    const swing = side * effort * Math.sin(phase);
    pose[`${name}Thigh.rotation[x]`] = -0.55 * swing;
    pose[`${name}Shin.rotation[x]`] = 0.9 * effort * Math.max(side * Math.cos(phase), 0);
    pose[`${name}Arm.rotation[x]`] = 0.5 * swing - 1.6 * reach - 0.9 * rise;
    pose[`${name}Arm.rotation[z]`] = side * (0.08 + 0.35 * rise);
  }
  return pose;
}
