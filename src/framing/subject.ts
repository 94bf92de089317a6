import type { Box3, Object3D, Sphere } from 'three';
import { checkKeys, checkNonNegative, wrongType } from '../input/check.js';
import { isObject3D, type PointInput, readPoint } from '../input/points.js';
import type { Margins } from '../scene/Viewport.js';

/** One thing to keep in view, in world coordinates. */
export type SubjectPart = Object3D | Box3 | Sphere | PointInput;

/** A React ref, or anything else whose `current` holds an object or will. While it is empty, that part is nowhere. */
export interface SubjectRef {
  /** It is read on every update. */
  readonly current: Object3D | null | undefined;
}

export function isRef(part: unknown): part is SubjectRef {
  return typeof part === 'object' && part !== null && 'current' in part;
}

/**
 * What to keep in view: an object, a `Box3`, a `Sphere`, a point, a ref, or a list of them. Of an object, only what is
 * visible counts. That is its meshes, or if it has none, its lines and points.
 */
export type Subject = SubjectPart | SubjectRef | readonly (SubjectPart | SubjectRef)[];

/** Whether a subject is a list of parts, and not the three numbers of a point. */
export function isList(subject: Subject): subject is readonly (SubjectPart | SubjectRef)[] {
  return Array.isArray(subject) && typeof subject[0] !== 'number';
}

/** The parts of a subject, with what each ref now holds in its place. Throws an error that names `label` if any is of no such kind. */
export function readParts(subject: unknown, label: string): SubjectPart[] {
  const parts = (isList(subject as Subject) ? subject : [subject]) as (SubjectPart | SubjectRef)[];
  parts.forEach((part, index) => {
    if (isObject3D(part) || isRef(part) || (part as Box3)?.isBox3 || (part as Sphere)?.isSphere) return;
    const name = parts === subject ? `${label}[${index}]` : label;
    const isPointLike = typeof part === 'object' && part && ('x' in part || 'length' in part);
    if (!isPointLike) wrongType(name, part, 'an Object3D, a Box3, a Sphere, a point or a list of them');
    readPoint(part, name);
  });
  return parts.flatMap((part) => (isRef(part) ? (part.current ?? []) : [part]));
}

/** Refuses a subject that cannot be seen. */
export function refuseInvisible(label: string): never {
  throw new RangeError(`${label} is empty: it has nothing visible to fit to the screen`);
}

/** A share of the screen to keep clear at every edge, or at each. One that is left out is 0.05. */
export type Padding = number | Partial<Margins>;

const SIDES = ['left', 'right', 'top', 'bottom'] as const;
const USUAL_PADDING = 0.05;

/** Checks a padding. Throws a `RangeError` if it leaves no room. */
export function readPadding(given: unknown, label = 'padding'): Margins {
  const isRecord = typeof given === 'object' && given !== null;
  if (isRecord) checkKeys(given, label, SIDES);
  const [left, right, top, bottom] = SIDES.map((side) =>
    checkNonNegative(
      (isRecord ? (given as Margins)[side] : given) ?? USUAL_PADDING,
      isRecord ? `${label}.${side}` : label,
    ),
  );
  const taken = Math.max(left + right, top + bottom);
  if (taken >= 1) throw new RangeError(`${label} leaves no room: two opposite edges take ${taken} of the screen`);
  return Object.freeze({ left, right, top, bottom });
}
