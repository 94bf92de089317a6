import type { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { bearingOf, pointToward, turnToward } from './bearings.js';
import { type GroundLike, liftOnto } from './ground.js';
import { blurVectors, movesOf, STEP } from './series.js';

/** Where something is at one step of a film, and the point that it faces. */
export interface Key {
  position: Vector3;
  lookAt: Vector3;
}

/** Radians: the most that the rider turns in a step, and noses up or down. */
const SHARPEST_TURN = 1;
const STEEPEST_PITCH = 0.3;

/**
 * The rider's keys for a part of the film with no cut. It leaves `track` by no more than `slack`, but to stay above
 * the ground.
 */
export function planRider(track: readonly Vector3[], slack: number, ground: GroundLike | undefined): Key[] {
  const positions = blurVectors(track, STEP).map((smooth, step) => {
    const isEnd = step === 0 || step === track.length - 1;
    const shift = smooth.sub(track[step]).clampLength(0, isEnd ? 0 : slack);
    const position = shift.add(track[step]);
    return ground ? liftOnto(ground, position, slack / 4) : position;
  });
  const moves = blurVectors(movesOf(positions), STEP);
  let { heading } = bearingOf(moves.find((move) => move.length() > slack / 100) ?? moves[0]);
  return positions.map((position, step) => {
    const move = (moves[step] ?? moves[step - 1]).clone().add(moves[step - 1] ?? moves[step]);
    const wanted = bearingOf(move);
    // A rider that hardly moves over the map has no direction to speak of, and turns as little.
    const trust = Math.min((move.length() * Math.cos(wanted.pitch)) / slack, 1);
    heading += turnToward(heading, wanted.heading, trust * SHARPEST_TURN);
    const pitch = trust * clamp(wanted.pitch, -STEEPEST_PITCH, STEEPEST_PITCH);
    return { position, lookAt: pointToward(position, { heading, pitch }, 20 * slack) };
  });
}
