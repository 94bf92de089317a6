import type { Matrix4Tuple, Vector3Tuple } from 'three';
import { UPS, type Up } from './axes.js';

/** One way in which splats may have been trained on a file's cameras. */
export interface Layout {
  readonly name: string;
  /** The splats' up, and what takes the cameras from where they opened to where they belong in those splats. */
  readonly up: Up;
  readonly matrix: Matrix4Tuple;
}

/** What a camera file says of the splats that it goes with. */
export interface Capture {
  readonly layouts: readonly Layout[];
  /** What the cameras looked at as they opened. It tells the layouts apart. */
  readonly focus?: Vector3Tuple;
  /** The name of the layout in use, and all that has moved the cameras since they opened. */
  readonly chosen?: string;
  readonly moved?: Matrix4Tuple;
}

/** What shapes a shot in the studio, besides its path and its follower. It is plain data, saved as the file's `userData`. */
export interface ShotNotes {
  /** Only in a file. In the browser, a shot's name is in its summary. */
  readonly name?: string;
  /** The least gap from the scenery, if one was typed. */
  readonly clearance?: number;
  /** The video's width and height in pixels, if they were chosen. */
  readonly videoSize?: readonly [number, number];
  /** The name of the file that is the shot's scenery, and which way up that stands. */
  readonly model?: { readonly name: string; readonly up: Up };
  /** Whether the path is in the model's own coordinates, and so turns with it. */
  readonly pathOnModel?: boolean;
  readonly capture?: Capture;
  /** Where the rider of a fly-over is at even steps of time, in a list for each take. */
  readonly track?: readonly (readonly Vector3Tuple[])[];
}

const isPositive = (value: unknown): boolean => typeof value === 'number' && value > 0 && value < Infinity;

/** Whether a clearance is one that any scene could use. */
export const isClearance = (value: unknown): boolean => typeof value === 'number' && value >= 1e-9 && value <= 1e9;

const isList = (value: unknown, isItem: (item: unknown) => boolean): value is unknown[] =>
  Array.isArray(value) && value.length > 0 && value.every(isItem);
const isPoint = (value: unknown): boolean => isList(value, Number.isFinite) && value.length === 3;
const isMatrix = (value: unknown): boolean => isList(value, Number.isFinite) && value.length === 16;
const isNamedUp = (value: unknown): boolean => typeof Object(value).name === 'string' && UPS.includes(Object(value).up);

function isCapture(value: unknown): boolean {
  const { layouts, focus, moved } = Object(value);
  const isLayout = (layout: unknown): boolean => isNamedUp(layout) && isMatrix(Object(layout).matrix);
  return (
    isList(layouts, isLayout) && (focus === undefined || isPoint(focus)) && (moved === undefined || isMatrix(moved))
  );
}

const IS_VALID: Record<keyof ShotNotes, (value: unknown) => boolean> = {
  name: (value) => typeof value === 'string',
  clearance: isClearance,
  videoSize: (value) => Array.isArray(value) && value.length === 2 && value.every(isPositive),
  model: isNamedUp,
  pathOnModel: (value) => value === true,
  capture: isCapture,
  track: (value) => isList(value, (take) => isList(take, isPoint) && take.length > 1),
};

/** The notes in a file's `userData`. Another program may have put anything there, so the rest is passed over. */
export function readNotes(userData: unknown): ShotNotes {
  const given: Record<string, unknown> = { ...(userData as object) };
  return Object.fromEntries(
    Object.entries(IS_VALID).flatMap(([key, isValid]) => (isValid(given[key]) ? [[key, given[key]]] : [])),
  );
}
