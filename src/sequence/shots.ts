import type { Object3D } from 'three';
import type { PathFollowerOptions } from '../follow/settings.js';
import {
  checkKeys,
  checkNonNegative,
  checkPositive,
  checkRecord,
  outOfRange,
  show,
  wrongType,
} from '../input/check.js';
import { checkObject3D } from '../input/points.js';
import type { PathInput } from '../path/WaypointPath.js';
import type { ViewAxes } from '../scene/Orbit.js';
import { ROUNDING } from '../timing/PassClock.js';
import type { Footage } from './Footage.js';
import { ObjectFootage } from './ObjectFootage.js';
import type { OwnView } from './OwnView.js';
import { PathFootage } from './PathFootage.js';

/** What any shot of a `Sequence` may say. */
export interface SequenceShotFields {
  /** For `seek`, `getShotTime` and `shot` events. No two shots may share one. */
  name?: string | null;
  /** The seconds by which it overlaps the shot before, and takes over from it. Default 0, a cut. */
  blend?: number | null;
}

/**
 * A shot along a path, with any of a follower's options. It lasts one pass, or there and back for a ping-pong. Its
 * `timeScale` divides that length.
 */
export interface SequencePathShot extends SequenceShotFields, PathFollowerOptions {
  /** A path, a list of waypoints, or any three curve. */
  path: PathInput;
}

/** A shot through a camera or another object, wherever that is at each update. */
export interface SequenceObjectShot extends SequenceShotFields {
  /** It must not be the sequence's own camera, or move with that. Give it the screen's aspect if a `Framing` aims it. */
  object: Object3D;
  /** In seconds. */
  duration: number;
}

/** One shot of a `Sequence`. */
export type SequenceShot = SequencePathShot | SequenceObjectShot;

/** A shot, checked. */
export interface Clip {
  readonly name: string | undefined;
  readonly blend: number;
  readonly footage: Footage;
}

/** What is filmed with: the object that moves, its axes, and the options that describe it to each follower. */
export interface Rig extends ViewAxes {
  readonly object: Object3D;
  readonly own: OwnView;
  readonly options: Pick<PathFollowerOptions, 'camera' | 'forward'>;
}

/** Checks a list of shots. An error names the shot. */
export function readShots(shots: readonly SequenceShot[], rig: Rig): Clip[] {
  if (!Array.isArray(shots) || shots.length === 0) wrongType('shots', shots, 'an array of at least one shot');
  const clips: Clip[] = [];
  for (const [index, shot] of shots.entries()) {
    try {
      clips.push(readShot(shot, rig, clips));
    } catch (error) {
      const label = typeof shot?.name === 'string' ? `shot ${index} (${show(shot.name)})` : `shot ${index}`;
      throw Object.assign(error as Error, { message: `${label}: ${(error as Error).message}` });
    }
  }
  return clips;
}

function readShot(shot: SequenceShot, rig: Rig, earlier: readonly Clip[]): Clip {
  checkRecord(shot, 'it');
  const name = shot.name ?? undefined;
  if (name !== undefined && typeof name !== 'string') wrongType('name', name, 'a string');
  const namesake = earlier.findIndex((clip) => name !== undefined && clip.name === name);
  if (namesake >= 0) outOfRange('name', name, `its own, and shot ${namesake} has it too`);

  const footage = readFootage(shot, rig);
  if (footage.seconds === 0) outOfRange('its length', 0, 'above 0: give it a duration');
  const blend = checkNonNegative(shot.blend ?? 0, 'blend');
  const before = earlier.at(-1)?.footage.seconds;
  if (before === undefined && blend > 0) outOfRange('blend', blend, '0, as there is no shot before it');
  const room = Math.min(footage.seconds, before ?? 0);
  if (blend > room * (1 + ROUNDING))
    outOfRange('blend', blend, `at most the ${room} s of ${room === before ? 'the shot before' : 'this shot'}`);
  return { name, blend, footage };
}

function readFootage(shot: SequenceShot, { object, nose, own, options }: Rig): Footage {
  if ('playhead' in shot) throw new TypeError('it is a follower, but a shot is { path } with any of its options');
  if ('path' in shot) {
    const { path, name: _name, blend: _blend, ...given } = shot;
    return new PathFootage(object, path, { ...options, ...given }, own);
  }
  if (!('object' in shot)) throw new TypeError('it needs a path, or an object and a duration');
  checkKeys(shot, 'a shot through an object', ['object', 'duration', 'name', 'blend']);
  const source = checkObject3D(shot.object, 'object');
  return new ObjectFootage(source, checkPositive(shot.duration, 'duration'), object, nose, own);
}
