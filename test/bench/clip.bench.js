import { AnimationClip, Object3D, PerspectiveCamera, QuaternionKeyframeTrack, VectorKeyframeTrack } from 'three';
import { PathFollower, Shake, WaypointPath } from 'three-path-follower';
import { bakeClip, waypointsFromClip } from 'three-path-follower/formats';
import { race, report } from './harness.js';

const count = (number) => number.toLocaleString('en');
const onSpiral = (angle) => [9 * Math.cos(angle), angle / 9, 7 * Math.sin(angle)];

/** A climbing, turning move with a linear key on each of 24 frames a second. */
function sampledClip(keys) {
  const times = Array.from({ length: keys }, (_, key) => (key + 1) / 24);
  const turns = times.flatMap((time) => [0, Math.sin(time / 2), 0, Math.cos(time / 2)]);
  return new AnimationClip('spiral', -1, [
    new VectorKeyframeTrack('.position', times, times.flatMap(onSpiral)),
    new QuaternionKeyframeTrack('.quaternion', times, turns),
  ]);
}

for (const keys of [100, 10_000]) {
  const clip = sampledClip(keys);
  const ours = () => waypointsFromClip(clip, new Object3D());
  race(`read a clip of ${count(keys)} keys, a key`, { ours, operations: keys });
  report(`read a clip of ${count(keys)} keys, result`, `${count(ours().length)} waypoints`);
}

for (const seconds of [10, 1000]) {
  const path = new WaypointPath(Array.from({ length: seconds + 1 }, (_, second) => onSpiral(second / 3)));
  for (const shake of [null, new Shake()]) {
    const follower = new PathFollower(new PerspectiveCamera(), path, { duration: seconds, shake });
    const title = `bake ${count(seconds)} s${shake ? ' with shake' : ''}`;
    const ours = () => bakeClip(follower);
    race(`${title}, a second of clip`, { ours, operations: seconds });
    const keys = ours().tracks.map((track) => count(track.times.length));
    report(`${title}, position and rotation keys`, `${keys.join(' and ')} (${count(60 * seconds + 1)} at 60 a second)`);
  }
}
