import type { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { heightOf } from '../math/lens.js';
import { bearingOf, pointToward, turnToward } from './bearings.js';
import { findTilt, type GroundLike, USUAL_TILT } from './ground.js';
import type { Key } from './rider.js';
import { blur, blurVectors, envelope, movesOf, STEP, sumOf } from './series.js';

/** Radians a second: the fastest pan and tilt, and the circling of a rider who gets nowhere, as on laps. */
const PAN_SPEED = 0.35;
const TILT_SPEED = 0.2;
const ORBIT_SPEED = 0.12;
/** The share by which its distance may change in a second. */
const DOLLY_SPEED = 0.3;
/** Half the height of the view shows this many seconds of travel. */
const SECONDS_IN_VIEW = 2.2;
/** How far the rider may be from the centre, as a share of half the view's height. An upright phone needs it this small. */
const OFF_CENTRE = 0.2;

/** What the camera's plan depends on, beside the rider. */
export interface Filming {
  /** The vertical field of view, in degrees. */
  fov: number;
  /** The diagonal of the box round the track. */
  size: number;
  /** How long a step lasts in the film, but no more than `STEP`. */
  seconds: number;
  ground: GroundLike | undefined;
}

/** One step of the film. The two on either side of a cut are one moment, and share a `step`. */
interface Frame {
  lookAt: Vector3;
  rider: Vector3;
  step: number;
}

/** The camera's heading at each step. It goes by the rider's moves alone, so it runs on unbroken through a cut. */
function planHeadings(moves: readonly Vector3[], speeds: readonly number[], seconds: number): number[] {
  const trends = blurVectors(moves, 1.5);
  let { heading } = bearingOf(trends[Math.min(1 / STEP, trends.length - 1)]);
  const headings = trends.map((trend, step) => {
    const wanted = bearingOf(trend);
    // 1 if at least half of the rider's travel takes it somewhere on the map, and 0 if none does.
    const progress = Math.min((2 * trend.length() * Math.cos(wanted.pitch)) / (speeds[step] * STEP) || 0, 1);
    const pan = turnToward(heading, wanted.heading, PAN_SPEED * seconds);
    heading += lerp(ORBIT_SPEED * seconds, pan, progress ** 2);
    return heading;
  });
  return blur([...headings, heading], 0.7);
}

/**
 * The camera's keys, given the rider's positions in each part of the film between cuts. The camera stands off from the
 * point that it faces by a heading and a tilt, so to limit their rates is to limit how fast the view turns.
 */
export function planCamera(takes: readonly Vector3[][], { fov, size, seconds, ground }: Filming): Key[][] {
  const moves = takes.flatMap(movesOf);
  const speeds = blur(
    moves.map((move) => move.length() / STEP),
    1.5,
  );
  const headings = planHeadings(moves, speeds, seconds);
  let start = 0;
  const frames = takes.map((riders): Frame[] => {
    const first = start;
    start += riders.length - 1;
    return blurVectors(riders, 0.4).map((lookAt, index) => ({ lookAt, rider: riders[index], step: first + index }));
  });
  const highest = (need: (frame: Frame) => number): number[] => {
    const needs = headings.map(() => -Infinity);
    for (const frame of frames.flat()) needs[frame.step] = Math.max(needs[frame.step], need(frame));
    return needs;
  };

  const meanSpeed = sumOf(speeds, Number) / speeds.length;
  const spread = heightOf(fov) / 2;
  // Distances are planned as logarithms, so that their rate of change is a share.
  const needs = highest(({ lookAt, rider, step }) => {
    const travel = SECONDS_IN_VIEW * Math.max(speeds[step] ?? 0, meanSpeed / 4);
    const miss = rider.distanceTo(lookAt);
    return Math.log(Math.max(Math.min(travel, size), miss / OFF_CENTRE) / spread + miss);
  });
  const distances = envelope(needs, DOLLY_SPEED * STEP).map(Math.exp);
  const cameraAt = (lookAt: Vector3, step: number, tilt: number): Vector3 =>
    pointToward(lookAt, { heading: headings[step], pitch: -tilt }, -distances[step]);
  const leastTilts = highest(({ lookAt, rider, step }) =>
    ground ? findTilt(ground, rider, (tilt) => cameraAt(lookAt, step, tilt)) : USUAL_TILT,
  );
  const tilts = envelope(leastTilts, TILT_SPEED * seconds);
  return frames.map((take) =>
    take.map(({ lookAt, step }) => ({ position: cameraAt(lookAt, step, tilts[step]), lookAt })),
  );
}
