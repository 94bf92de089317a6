import { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { normalize } from '../math/direction.js';
import { falloff } from '../math/falloff.js';
import type { PathFrames } from '../path/PathFrames.js';
import { PathSample } from '../path/PathSample.js';
import { locateInTake } from '../path/stations.js';

const GRAVITY = 9.81;
/** The lean answers to the path this many seconds ahead and behind, which smooths the jumps in its curvature. */
const BANK_WINDOW = 0.25;
/** The sines of 60° and 80°. Between them, a chord stops being held level, and takes the path's own up. */
const LEVEL_BELOW = 0.866;
const FREE_ABOVE = 0.985;

const CHORDS = 9;

const probe = /* @__PURE__ */ new PathSample();
const sight = /* @__PURE__ */ new Vector3();
const rear = /* @__PURE__ */ new Vector3();
const reference = /* @__PURE__ */ new Vector3();

/** Locates `target` a distance on from a sample, and returns its position. Past an open end or a cut, the path runs straight on. */
export function locateAhead(
  frames: PathFrames,
  { leg, distance }: PathSample,
  ahead: number,
  target: PathSample,
): Vector3 {
  return positionBeyond(frames, target, locateInTake(frames.geometry, leg, distance + ahead, target));
}

/** Sets a located sample's position, or one that is a distance straight on from that, and returns it. */
export function positionBeyond(frames: PathFrames, sample: PathSample, beyond: number): Vector3 {
  const position = frames.geometry.spline.position(sample, sample.position);
  return beyond === 0 ? position : position.addScaledVector(frames.face(sample), beyond);
}

/**
 * Finds the two points, equally far along the path either side of a sample, that are a wheelbase apart in a straight
 * line. Leaves the way from the rear one to the front one in `chord`, and returns the rear one.
 */
export function restOnWheels(frames: PathFrames, sample: PathSample, wheelbase: number, chord: Vector3): Vector3 {
  // A chord is never longer than its arc, so this closes in from below. Round a hairpin, it stops at twice the arc.
  for (let tries = 0, half = wheelbase / 2; tries < 30; tries++) {
    rear.copy(locateAhead(frames, sample, -half, probe));
    const next = Math.min(
      (half * wheelbase) / chord.subVectors(locateAhead(frames, sample, half, probe), rear).length(),
      wheelbase,
    );
    if (!(Math.abs(next - half) > 1e-10 * wheelbase)) break;
    half = next;
  }
  return rear;
}

/** The distances from a sample at which the chords start whose mean it faces along. */
export function chordStarts(ahead: number, offset: Vector3 | undefined): number[] {
  // A long offset would swing with every wobble of one chord.
  const spread = clamp((offset?.length() ?? 0) - ahead / 2, 0, ahead);
  return spread > 0 ? Array.from({ length: CHORDS }, (_, i) => spread * (i / (CHORDS - 1) - 1 / 2)) : [0];
}

/** Faces a located sample toward the point a distance ahead, or else along its wheelbase. Returns false if that gives no direction. */
export function faceChord(
  tangent: { readonly frames: PathFrames; face(sample: PathSample): PathSample },
  sample: PathSample,
  ahead: number,
  starts: readonly number[],
  wheelbase: number,
): boolean {
  const frames = tangent.frames;
  const start =
    ahead > 0 ? frames.geometry.spline.position(sample, rear) : restOnWheels(frames, sample, wheelbase, sight);
  if (ahead > 0) sight.set(0, 0, 0);
  for (let i = 0; ahead > 0 && i < starts.length; i++)
    sight
      .add(locateAhead(frames, sample, starts[i] + ahead, probe))
      .sub(starts[i] === 0 ? start : locateAhead(frames, sample, starts[i], probe));
  // A path that comes back on itself, or a step lost in rounding, gives none.
  if (sight.manhattanLength() <= 1e-6 * (ahead || wheelbase) + 1e-12 * start.manhattanLength()) return false;
  normalize(sample.forward.copy(sight));
  reference.copy(frames.upAt(sample));
  let free = falloff(Math.abs(sample.forward.dot(reference)), FREE_ABOVE, LEVEL_BELOW);
  if (free > 0 || !frames.horizon.isUpright) {
    locateInTake(frames.geometry, sample.leg, sample.distance + ahead / 2, probe);
    // A chord goes over a loop only if it is short beside it.
    const carried = frames.horizon.carriedAt(probe);
    if (carried?.unrolling && carried.to - carried.from > 1.5 * (ahead || wheelbase)) free = 1;
    if (free > 0) reference.lerp(standingOf(tangent.face(probe), reference), free);
  }
  sample.level(reference);
  return true;
}

/** The direction that a frame stands in, however it is pitched: for an upright frame, that is `up` itself. */
function standingOf(frame: PathSample, up: Vector3): Vector3 {
  const sine = frame.forward.dot(up);
  const levelness = falloff(Math.abs(sine), 0.82, 0.94);
  return frame.up.addScaledVector(
    frame.forward,
    levelness && (levelness * sine * frame.up.dot(up)) / (1 - sine * sine),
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
export function bankAngle(frames: PathFrames, sample: PathSample, speed: number): number {
  // The second difference of position, over the window, is the acceleration v²κ.
  sight.set(0, 0, 0);
  for (let side = -1; side <= 1; side++)
    sight.addScaledVector(locateAhead(frames, sample, side * speed * BANK_WINDOW, probe), side === 0 ? -2 : 1);
  sight.divideScalar(BANK_WINDOW * BANK_WINDOW);
  // Pressed hard into its seat, as in a loop, a rider needs less lean.
  const pressed = Math.max(sight.dot(sample.up) - GRAVITY / 2, 0);
  return -Math.atan(sight.dot(sample.left) / Math.sqrt(GRAVITY ** 2 + 3 * pressed ** 2));
}
