import { type Object3D, Quaternion, type QuaternionLike, Vector3, type Vector3Like } from 'three';
import { checkSigned, LARGEST, outOfRange, wrongType } from './check.js';

/** A point or vector as it may be configured: a `Vector3`, `{ x, y, z }` or `[x, y, z]`. */
export type PointInput = Vector3Like | ArrayLike<number>;

/** A rotation as it may be configured: a `Quaternion`, `{ x, y, z, w }` or `[x, y, z, w]`. */
export type RotationInput = QuaternionLike | ArrayLike<number>;

/** Whether `value` is an `Object3D`, from whichever copy of three. */
export function isObject3D(value: unknown): value is Object3D {
  return (value as Object3D | null | undefined)?.isObject3D === true;
}

/** Returns an `Object3D`, or throws. */
export function checkObject3D(value: unknown, label: string): Object3D {
  return isObject3D(value) ? value : wrongType(label, value, 'an Object3D');
}

const components = [0.5, 0.5, 0.5, 0.5];

/** Checks a point or a rotation, which has its components by name or by index. Gives them in a list that the next call overwrites. */
function readComponents(value: unknown, label: string, axes: string, expected: string): number[] {
  const given = (typeof value === 'object' && value ? value : {}) as Record<string, number>;
  const isNamed = 'x' in given;
  if (!isNamed && given.length !== axes.length) wrongType(label, value, expected);
  for (let i = 0; i < axes.length; i++) {
    const part = given[isNamed ? axes[i] : i];
    // A label is made only for a part that will be refused, as a path may have millions.
    if (!(typeof part === 'number' && Math.abs(part) <= LARGEST)) checkSigned(part, `${label}.${axes[i]}`);
    components[i] = part;
  }
  return components;
}

/** Copies a configured point into `target`, or throws an error that names `label` and leaves `target` alone. */
export function readPoint(value: unknown, label: string, target: Vector3 = new Vector3()): Vector3 {
  return target.fromArray(readComponents(value, label, 'xyz', 'a Vector3, {x, y, z} or [x, y, z]'));
}

/** Whether `value` is a point that `readPoint` accepts. If so it is now in `target`, which is overwritten either way. */
export function isPoint(value: unknown, target: Vector3): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const named = 'x' in value;
  const point = value as Vector3Like & ArrayLike<number>;
  const x = named ? point.x : point[0];
  const y = named ? point.y : point[1];
  const z = named ? point.z : point[2];
  // JSON writes NaN as null, which would otherwise count as 0.
  if (!(typeof x === 'number' && typeof y === 'number' && typeof z === 'number')) return false;
  target.x = x;
  target.y = y;
  target.z = z;
  return (named || point.length === 3) && Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= LARGEST;
}

/** Reads again a point that its owner may have edited. It is quicker than `readPoint`, but may spoil `target` if it throws. */
export function readLivePoint(point: PointInput, label: string, target: Vector3): void {
  if (!isPoint(point, target)) readPoint(point, label);
}

/** Normalises a vector or quaternion, unless it is of unit length already. That lets saved values reload exactly. */
function toUnit<Value extends Vector3 | Quaternion>(value: Value, label: string): Value {
  const lengthSq = value.lengthSq();
  if (lengthSq === 0) outOfRange(`the length of ${label}`, 0, 'above 0');
  if (Math.abs(lengthSq - 1) > 1e-14) value.normalize();
  return value;
}

/** A configured direction as a new unit vector, or an error that names `label`. */
export function readDirection(value: unknown, label: string): Vector3 {
  return toUnit(readPoint(value, label), label);
}

/** A configured rotation as a new unit quaternion, or an error that names `label`. */
export function readRotation(value: unknown, label: string): Quaternion {
  // `structuredClone` keeps only the fields behind a Quaternion's accessors.
  const { _x, _y, _z, _w } = (value ?? {}) as Record<string, unknown>;
  if (_w !== undefined) return readRotation([_x, _y, _z, _w], label);
  const parts = readComponents(value, label, 'xyzw', 'a Quaternion, {x, y, z, w} or [x, y, z, w]');
  return toUnit(new Quaternion().fromArray(parts), label);
}
