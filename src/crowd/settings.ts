import type { Vector3 } from 'three';
import {
  checkChoice,
  checkKeys,
  checkNonNegative,
  checkRate,
  checkRecord,
  checkSigned,
  checkWhole,
  wrongType,
} from '../input/check.js';
import { DIRECTION_OPTION, type OptionTable } from '../input/options.js';
import type { PointInput } from '../input/points.js';

/** Options of `PathInstances`. Each is also a live property, and `null` gives its default. */
export interface PathInstancesOptions {
  /** Units a second along each instance's own lane. A change sets all of `speeds`. Default: the path's length in 10 s. */
  speed?: number | null;
  /** How far each lane is to the left of the path. Instances take them in turn. A change sets all of `offsets`. Default `[0]`. */
  lanes?: readonly number[] | null;
  /**
   * The least distance along a lane from one instance to the next, centre to centre. Default 0: they drive through each
   * other.
   *
   * - It holds however long the step, and across the ends of a repeating path. Changes of speed are eased.
   * - It holds among those in one lane that face the same way, at any height. An instance is in the nearest of `lanes`,
   *   and beyond the outermost, each width of the model is another lane.
   * - A spawn waits, unseen, until it has a gap ahead, and a gap and room to brake behind. The first that can stop in
   *   time gives way to it, unless the lane is full.
   * - One that is put too close drops back. In a repeating lane that has too many, they share out its length and keep
   *   moving.
   */
  gap?: number | null;
  /** At the end of the path an instance comes on at the start, or with `'once'` arrives and is removed. Default `'repeat'`. */
  loop?: 'repeat' | 'once' | null;
  /** The model's nose. Default +Z. */
  forward?: PointInput | null;
  /**
   * Radians a second. A bend is eased if the fastest instance would turn faster there. Default π. Corners are eased for
   * the widest lane too, so a right angle needs legs about five times as long as the widest offset.
   */
  turnSpeed?: number | null;
}

/** The options of `PathInstances`, as its live properties. */
export interface PathInstancesProperties {
  get speed(): number;
  set speed(value: PathInstancesOptions['speed']);
  get lanes(): readonly number[];
  set lanes(value: PathInstancesOptions['lanes']);
  get gap(): number;
  set gap(value: PathInstancesOptions['gap']);
  get loop(): 'repeat' | 'once';
  set loop(value: PathInstancesOptions['loop']);
  get forward(): Vector3;
  set forward(value: PathInstancesOptions['forward']);
  get turnSpeed(): number;
  set turnSpeed(value: PathInstancesOptions['turnSpeed']);
}

/** The options, checked. */
export interface CrowdSettings {
  speed: number | undefined;
  lanes: readonly number[];
  gap: number;
  loop: 'repeat' | 'once';
  forward: Vector3 | undefined;
  turnSpeed: number;
}

export const CROWD_OPTIONS: OptionTable<CrowdSettings> = {
  speed: { read: checkSigned },
  lanes: {
    default: /* @__PURE__ */ Object.freeze([0]),
    read: (given, label) =>
      Array.isArray(given) && given.length > 0
        ? Object.freeze(Array.from(given, (lane, i) => checkSigned(lane, `${label}[${i}]`)))
        : wrongType(label, given, 'an array of one or more offsets'),
    equals: (kept, given) =>
      Array.isArray(given) && given.length === kept.length && kept.every((lane, i) => lane === given[i]),
  },
  gap: { read: checkNonNegative, default: 0 },
  loop: { read: (given, label) => checkChoice(given, label, ['repeat', 'once'] as const), default: 'repeat' },
  forward: DIRECTION_OPTION,
  turnSpeed: { read: checkRate, default: Math.PI },
};

/** How a new instance starts. */
export interface SpawnOptions {
  /** Along the path. Default: the start, or the end if `speed` is below 0. */
  distance?: number;
  /** Units a second. Default: the crowd's `speed`. */
  speed?: number;
  /** To the left of the path. Default: the next of the crowd's `lanes`. */
  offset?: number;
  /** Above the path. Default 0. */
  height?: number;
  /** In a `BatchedMesh`, the id of the geometry to show. Default 0. */
  geometry?: number;
}

const SPAWN_KEYS = ['distance', 'speed', 'offset', 'height', 'geometry'];

/** Refuses bad options of a spawn. Good ones cost no objects. */
export function checkSpawn(options: SpawnOptions): void {
  const fields = checkRecord(options, 'options');
  for (const key in fields) if (!SPAWN_KEYS.includes(key)) checkKeys(options, 'options', SPAWN_KEYS);
  checkSigned(options.distance ?? 0, 'distance');
  checkSigned(options.speed ?? 0, 'speed');
  checkSigned(options.offset ?? 0, 'offset');
  checkSigned(options.height ?? 0, 'height');
  checkWhole(options.geometry ?? 0, 'geometry', 0, Infinity);
}
