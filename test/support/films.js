import { MathUtils, Object3D, PerspectiveCamera, Vector3 } from 'three';
import { PathFollower } from 'three-path-follower';
import { gaussian } from './rides.js';

/**
 * A seeded track of about `length` metres and `count` fixes, one a second. Its `shape` is `'winding'`, `'laps'` or
 * `'shuttle'`, which goes out and back. `stops` is the share of the fixes that are spent at three stops, `gaps` the
 * number of jumps, `noise` the receiver's error, and `memory` the share of it that is still there a second later.
 */
export function simulateTrack(options = {}) {
  const { seed = 1, shape = 'winding', length = 5000, count = 1500, repeats = 1, timed = true } = options;
  const { stops = 0, gaps = 0, noise = 0, memory = 0 } = options;
  const normal = gaussian(seed);
  const moving = Math.round(count * (1 - stops));
  const [at, error, jump] = [new Vector3(), new Vector3(), new Vector3()];
  const headingAt = {
    winding: (share) => seed + 1.5 * Math.sin(17 * share + seed) + 1.2 * Math.sin(140 * share + 2 * seed),
    laps: (share) => seed + 2 * Math.PI * repeats * share,
    shuttle: (share) => seed + Math.PI * Math.floor(2 * repeats * share),
  }[shape];
  const track = [];
  const record = (cut) => {
    const fresh = new Vector3(normal(), normal(), normal());
    error.multiplyScalar(memory).addScaledVector(fresh, noise * Math.sqrt(1 - memory ** 2));
    track.push({
      position: at.clone().add(error).add(jump),
      ...(timed && { time: track.length }),
      ...(cut && { cut }),
    });
  };
  const crosses = (index, parts) =>
    index > 0 && Math.floor((index * parts) / moving) > Math.floor(((index - 1) * parts) / moving);
  for (let index = 0; index < moving; index++) {
    const heading = headingAt(index / moving);
    const slope = shape === 'winding' ? 0.1 * Math.sin((30 * index) / moving) : 0;
    at.add(new Vector3(Math.sin(heading), slope, Math.cos(heading)).setLength(length / moving));
    const cut = crosses(index, gaps + 1);
    if (cut) jump.add(new Vector3(normal(), 0, normal()).multiplyScalar(length / 10));
    record(cut);
    if (crosses(index, 4)) for (let fix = 0; fix < (count - moving) / 3; fix++) record();
  }
  return track;
}

/** Plays a film at `rate` frames a second on a screen of `aspect`, and gives the rider and the camera at each frame. */
export function playFilm(film, { rate = 30, aspect = 9 / 19.5 } = {}) {
  const [rider, camera] = [new Object3D(), new PerspectiveCamera(50, aspect)];
  const followers = [new PathFollower(rider, film.rider), new PathFollower(camera, film.camera)];
  return Array.from({ length: Math.floor(followers[0].duration * rate) }, (_, frame) => {
    for (const follower of followers) follower.seek((frame + 0.37) / rate);
    camera.updateMatrixWorld();
    return {
      rider: rider.position.clone(),
      riderQuaternion: rider.quaternion.clone(),
      camera: camera.position.clone(),
      quaternion: camera.quaternion.clone(),
      onScreen: rider.position.clone().project(camera),
    };
  });
}

/**
 * The worst of a film: the camera's turn in degrees a second, how far the rider is toward the edge of an upright phone's
 * screen, and its lean in degrees. `still` is the share of the film in which either of the two covers under a fiftieth
 * of the distance between them in a second.
 */
export function judgeFilm(film, rate = 30) {
  const frames = playFilm(film, { rate });
  const worst = { turn: 0, offCentre: 0, lean: 0, still: 0 };
  frames.forEach((frame, index) => {
    const before = frames[Math.max(index - 1, 0)];
    const top = new Vector3(0, 1, 0).applyQuaternion(frame.riderQuaternion);
    const slowest = Math.min(frame.rider.distanceTo(before.rider), frame.camera.distanceTo(before.camera));
    worst.turn = Math.max(worst.turn, rate * MathUtils.radToDeg(frame.quaternion.angleTo(before.quaternion)));
    worst.offCentre = Math.max(worst.offCentre, Math.abs(frame.onScreen.x), Math.abs(frame.onScreen.y));
    worst.lean = Math.max(worst.lean, MathUtils.radToDeg(top.angleTo(Object3D.DEFAULT_UP)));
    if (rate * slowest < frame.rider.distanceTo(frame.camera) / 50) worst.still += 1 / frames.length;
  });
  return worst;
}
