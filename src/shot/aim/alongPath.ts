import { Vector3 } from 'three';
import { smoothstep } from '../../core/easings.js';
import { clamp } from '../../core/range.js';
import { normalize } from '../../math/direction.js';
import type { PathFrames } from '../../path/PathFrames.js';
import { PathSample } from '../../path/PathSample.js';

const GRAVITY = 9.81;
/** The lean answers to the path this many seconds ahead and behind, which smooths the jumps in its curvature. */
const BANK_WINDOW = 0.25;
/** The sines of 60° and 80°. Between them, a view ahead stops being held level, and takes the path's own up. */
const LEVEL_BELOW = 0.866;
const FREE_ABOVE = 0.985;

const probe = /* @__PURE__ */ new PathSample();
const sight = /* @__PURE__ */ new Vector3();
const reference = /* @__PURE__ */ new Vector3();

/** Locates a sample at a distance, and returns its position. Past an open end, the path runs straight on. */
export function locateBeyond(frames: PathFrames, distance: number, sample: PathSample): Vector3 {
  const { spline } = frames.geometry;
  spline.locate(distance, sample);
  spline.position(sample, sample.position);
  const beyond = spline.closed ? 0 : distance - sample.distance;
  return beyond === 0 ? sample.position : sample.position.addScaledVector(frames.face(sample), beyond);
}

/** Faces a located sample toward the point a distance ahead. Returns false, and leaves it, if that gives no direction. */
export function lookAhead(frames: PathFrames, ahead: number, sample: PathSample): boolean {
  const here = frames.geometry.spline.position(sample, reference);
  const size = here.manhattanLength();
  // A path that comes back on itself, or a step lost in rounding, gives none.
  if (
    sight.subVectors(locateBeyond(frames, sample.distance + ahead, probe), here).manhattanLength() <=
    1e-6 * ahead + 1e-12 * size
  )
    return false;
  normalize(sample.forward.copy(sight));
  const { up, horizon } = frames;
  let free = smoothstep(clamp((Math.abs(sample.forward.dot(up)) - LEVEL_BELOW) / (FREE_ABOVE - LEVEL_BELOW), 0, 1));
  reference.copy(up);
  if (free > 0 || !horizon.isUpright) {
    frames.geometry.spline.locate(sample.distance + ahead / 2, probe);
    // A view goes over a loop only if it is short beside it.
    const carried = horizon.carriedAt(probe);
    if (carried?.unrolling && carried.to - carried.from > 1.5 * ahead) free = 1;
    if (free > 0) reference.lerp(standingOf(frames.level(probe), up), free);
  }
  sample.level(reference);
  return true;
}

/** The direction that a frame stands in, however it is pitched: for an upright frame, that is `up` itself. */
function standingOf(frame: PathSample, up: Vector3): Vector3 {
  const sine = frame.forward.dot(up);
  const levelness = clamp((0.94 - Math.abs(sine)) / 0.12, 0, 1);
  return frame.up.addScaledVector(
    frame.forward,
    levelness && (smoothstep(levelness) * sine * frame.up.dot(up)) / (1 - sine * sine),
  );
}

/** Keeps only a frame's yaw. Its side still has one when it faces straight up, and its nose when it lies on its side. */
export function flatten(frame: PathSample, up: Vector3): PathSample {
  const { left, forward } = frame;
  left.addScaledVector(sight.crossVectors(up, forward), Math.abs(left.dot(up)));
  normalize(forward.crossVectors(left, up));
  return frame.level(up);
}

/** The roll with which a sample that has its frame leans fully into its bend, at a speed. */
export function bankAngle(frames: PathFrames, { distance, left }: PathSample, speed: number): number {
  // The second difference of position, over the window, is the acceleration v²κ.
  let sideways = 0;
  for (let side = -1; side <= 1; side++)
    sideways += (side === 0 ? -2 : 1) * locateBeyond(frames, distance + side * speed * BANK_WINDOW, probe).dot(left);
  return -Math.atan(sideways / (BANK_WINDOW * BANK_WINDOW * GRAVITY));
}
