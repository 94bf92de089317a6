import { type Camera, type Object3D, type PerspectiveCamera, Quaternion, Vector3, type Vector3Like } from 'three';
import {
  badNumber,
  checkBetween,
  checkBoolean,
  checkNonNegative,
  checkPositive,
  checkSigned,
  checkWhole,
  outOfRange,
  type Reader,
  wrongType,
} from '../input/check.js';
import { readNumbers, readPlainData } from '../input/plainData.js';
import {
  isObject3D,
  type PointInput,
  type RotationInput,
  readDirection,
  readPoint,
  readRotation,
} from '../input/points.js';

/** The most waypoints that a path takes. */
export const MAX_WAYPOINTS = 1_000_000;

/**
 * What a waypoint can say. Any field but `position` may be on only some waypoints. The aim, `roll`, `up`, `fov`, `zoom`
 * and `values` blend from one waypoint that sets them to the next, and stay as they are before the first and after the
 * last. They blend by distance on untimed legs, and by time on timed legs and turns on the spot. An unknown field is
 * ignored, but one of these in another letter case is refused.
 */
export interface WaypointFields<Point = PointInput, Rotation = RotationInput> {
  /** In the path's coordinates. */
  position: Point;
  /** Passed on in `waypoint` events. */
  name?: string;
  /** The path's `tension`, for this waypoint alone. */
  tension?: number;
  /** The path's `bias`, for this waypoint alone. */
  bias?: number;
  /** The path's `continuity`, for this waypoint alone. */
  continuity?: number;
  /** The Bézier handle on the arriving side, as an offset from `position`. Overrides tension, bias and continuity. */
  handleIn?: Point;
  /** The Bézier handle on the leaving side, likewise. */
  handleOut?: Point;
  /** The object's own quaternion here. Give this or `lookAt`. */
  quaternion?: Rotation;
  /**
   * A point to face here, in the path's coordinates; or `'ahead'`, along the path here and all the way to the next such
   * waypoint.
   *
   * Between two points that are nearer to each other than to the camera, the view follows a point that moves from one
   * to the other. As they get further apart, that gives way to a plain turn. The leg beside such a stretch may swing a
   * few degrees past its key, unless a `hold` is between them.
   */
  lookAt?: Point | 'ahead';
  /** Which way is top here, for terrain and globes. It stands in for `roll`, and levels this waypoint's `lookAt`. */
  up?: Point;
  /** Whole extra turns about up on the leg that arrives here, signed. */
  spin?: number;
  /** Radians about the direction of travel, for frames and `lookAt`. Positive lowers the right-hand side. */
  roll?: number;
  /**
   * Vertical field of view, in degrees. Between two views that show their subject at one size from different ranges, it
   * keeps that size: a dolly zoom.
   */
  fov?: number;
  /** The camera's `zoom`, above 0. It blends by ratio. */
  zoom?: number;
  /** Any named numbers. They blend as `fov` does, into a follower's `values`. */
  values?: Readonly<Record<string, number>>;
  /** Anything that JSON can hold. It is copied, passed on in `waypoint` events, and saved. */
  userData?: unknown;
  /**
   * Jumps here from the waypoint before, in no time and no length. Both sides behave as open ends. The two may have the
   * same `time`. With a later one, or a `duration`, the follower waits before the cut. A waypoint that only cuts
   * join needs a `hold` to be seen in playing, but `seek`, `scrubTo` and `goTo` show it without.
   */
  cut?: boolean;
  /**
   * Arrival on the clock, in seconds. Only differences count, so Unix times work. A timed waypoint is reached on time,
   * whatever `speed`, `turnSpeed` and the limits on acceleration say.
   */
  time?: number;
  /** Seconds for the leg that arrives here. */
  duration?: number;
  /** Cruise speed in units a second, from here to the next waypoint that has one, or the end of the pass. */
  speed?: number;
  /** Seconds to wait here. */
  hold?: number;
}

/** A waypoint as a path holds it. */
export type Waypoint = Readonly<WaypointFields<Vector3, Quaternion>>;

/** A bare point, a record, a point with a record's fields beside x, y and z, or an `Object3D`: its world position, and its orientation and its fov or zoom if it is a camera. */
export type WaypointInput = PointInput | Object3D | WaypointFields | (Vector3Like & Omit<WaypointFields, 'position'>);

/** Fields to change on a waypoint. `undefined` or `null` removes one. */
export type WaypointChange = { [Field in keyof WaypointFields]?: WaypointFields[Field] | null };

/** Returns a tension, bias, continuity or roll that is small enough not to overflow, or throws. */
export const checkShape = (value: unknown, label: string): number => checkBetween(value, label, -1e6, 1e6);

/** Returns a field of view in degrees, or throws. */
export const checkFov = (value: unknown, label: string): number =>
  checkPositive(value, label) < 180 ? (value as number) : badNumber(label, value, 'under 180');

const frozenPoint: Reader = (value, label) => Object.freeze(readPoint(value, label));

/** How to read each field but `position`. */
export const FIELD_READERS: Record<string, Reader> = {
  name: (value, label) => (typeof value === 'string' ? value : wrongType(label, value, 'a string')),
  tension: checkShape,
  bias: checkShape,
  continuity: checkShape,
  handleIn: frozenPoint,
  handleOut: frozenPoint,
  quaternion: (value, label) => Object.freeze(readRotation(value, label)),
  lookAt: (value, label) => (value === 'ahead' ? value : frozenPoint(value, label)),
  up: (value, label) => Object.freeze(readDirection(value, label)),
  spin: (value, label) => checkWhole(value, label, -1e6, 1e6),
  roll: checkShape,
  fov: checkFov,
  zoom: checkPositive,
  values: readNumbers,
  userData: (value, label) => readPlainData(value, label),
  cut: checkBoolean,
  time: checkSigned,
  duration: checkPositive,
  speed: checkPositive,
  hold: checkNonNegative,
};

/** Each field, by its name in lower case. */
const SPELLINGS = /* @__PURE__ */ (() =>
  new Map(['position', ...Object.keys(FIELD_READERS)].map((field) => [field.toLowerCase(), field])))();

/** Points this close, as a share of their size, differ only by rounding. */
const SAME_POINT = 1e-12;

/** Whether two points are one position, to within the rounding of coordinates as large as those of `scale`. */
export function samePosition(a: Vector3, b: Vector3, scale: Vector3 = a): boolean {
  return a.distanceToSquared(b) <= SAME_POINT ** 2 * Math.max(a.lengthSq(), scale.lengthSq()) + 1e-100;
}

/** Refuses to sample a path that has no waypoints. */
export function refuseEmpty(): never {
  throw new RangeError('the path is empty: it has no waypoints to sample');
}

/** Any form of waypoint as a record, not yet checked. */
export function fieldsOf(input: unknown): Record<string, unknown> {
  if (isObject3D(input)) {
    const position = input.getWorldPosition(new Vector3());
    if (!(input as Camera).isCamera) return { position };
    const { fov, zoom } = input as PerspectiveCamera;
    return {
      position,
      quaternion: input.getWorldQuaternion(new Quaternion()),
      ...('isOrthographicCamera' in input ? { zoom } : { fov }),
    };
  }
  if (typeof input !== 'object' || input === null || (input as Vector3).isVector3) return { position: input };
  if ('position' in input) return input;
  if ('x' in input) return { ...input, position: input };
  return 'length' in input ? { position: input } : (input as Record<string, unknown>);
}

/** Refuses one of our fields in another letter case, which would otherwise be left behind with the foreign ones. */
function checkSpelling(fields: Record<string, unknown>): void {
  for (const key in fields) {
    if (key === 'position' || key in FIELD_READERS) continue;
    const meant = SPELLINGS.get(key.toLowerCase());
    if (meant) wrongType('a field', key, `spelt "${meant}"`);
  }
}

/** Runs `read` on a numbered part of the input, and names that before the message of any error. */
export function inPart<T>(part: string, index: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const Kind = error instanceof RangeError ? RangeError : TypeError;
    throw new Kind(`${part} ${index}: ${(error as Error).message}`);
  }
}

/** A checked and frozen copy of a waypoint. Fields that are not ours are left behind. */
export function readWaypoint(input: unknown, index: number): Waypoint {
  return inPart('waypoint', index, () => {
    const fields = fieldsOf(input);
    checkSpelling(fields);
    const waypoint: Record<string, unknown> = { position: frozenPoint(fields.position, 'position') };
    if (fields.position === input && !('x' in fields)) return Object.freeze(waypoint) as Waypoint;
    for (const field in FIELD_READERS) {
      if (fields[field] != null) waypoint[field] = FIELD_READERS[field](fields[field], field);
    }
    if (waypoint.quaternion && waypoint.lookAt) throw new TypeError('quaternion and lookAt are both set; give one');
    return Object.freeze(waypoint) as Waypoint;
  });
}

/** Checks a whole list of waypoints, but for the order of their times. */
export function readWaypoints(inputs: unknown): Waypoint[] {
  if (!Array.isArray(inputs)) wrongType('waypoints', inputs, 'an array');
  checkWaypointCount(inputs.length);
  return Array.from(inputs, readWaypoint);
}

export function checkWaypointCount(count: number): void {
  if (count > MAX_WAYPOINTS) outOfRange('the number of waypoints', count, `at most ${MAX_WAYPOINTS}`);
}

/** A waypoint with some fields changed. Of two fields that say the same thing, the new one replaces the old. */
export function changeWaypoint(waypoint: Waypoint, change: unknown, index: number): Waypoint {
  const fields = fieldsOf(change);
  const kept: WaypointChange = { ...waypoint };
  if (fields.quaternion) kept.lookAt = null;
  if (fields.lookAt) kept.quaternion = null;
  // The first waypoint may have both: its duration is the closing leg's.
  if (index > 0 && fields.time != null) kept.duration = null;
  if (index > 0 && fields.duration != null) kept.time = null;
  return readWaypoint({ ...kept, ...fields }, index);
}
