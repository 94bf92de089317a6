import type { WorkingPose } from '../scene/Pose.js';
import { cubicAt } from '../spline/Spline.js';
import { BATCH_SIZE, type Batch } from './Batch.js';
import { lengthen } from './Slots.js';

/*
 * A span is a short part of a leg. It has the distances from the leg's start at which it starts and ends, one over its
 * length, and a cubic in its own share for each number of a position and of a quaternion, which need not be unit.
 *
 * A lane at offset o runs along P + o·left, so for each unit of the path it covers |tangent + o·left′|, which is
 * √(1 + o·(BEND + o·SWING)). A span keeps those two numbers for its start and for its end.
 *
 * These are the offsets of a span's numbers. `BEND` and `SWING` count from `AT_START` or `AT_END`.
 */
export const FROM = 0;
export const TO = 1;
export const INVERSE_LENGTH = 2;
export const AT_START = 3;
export const AT_END = 5;
export const BEND = 0;
export const SWING = 1;
export const X = 7;
export const Y = 11;
export const Z = 15;
export const QX = 19;
export const QY = 23;
export const QZ = 27;
export const QW = 31;
export const SPAN_SIZE = 35;
/** The numbers in a cubic. */
export const TERMS = 4;

/** The first spans have no length. There is one for each place in a batch, to hold a pose that no fitted span gives. */
const HELD = BATCH_SIZE * SPAN_SIZE;

/** The spans of a crowd, end to end. A span is known by where it starts, and stays as it is until `clear`. */
export class SpanStore {
  data = new Float64Array(HELD);
  size = HELD;

  clear(): void {
    this.size = HELD;
  }

  add(span: Float64Array): void {
    if (this.size === this.data.length) this.data = lengthen(this.data, new Float64Array(2 * this.size));
    this.data.set(span, this.size);
    this.size += SPAN_SIZE;
  }

  /** The pose at a place in a batch. */
  read({ spans, shares }: Batch, i: number, pose: WorkingPose): WorkingPose {
    return poseAt(this.data, spans[i], shares[i], pose);
  }

  /** Gives a place in a batch this pose. */
  hold({ spans, shares }: Batch, i: number, pose: WorkingPose): void {
    spans[i] = i * SPAN_SIZE;
    shares[i] = 0;
    writeTerm(pose, this.data, spans[i], 0);
  }
}

/** Writes a pose's numbers as one term, from 0 to 3, of a span's cubics. */
export function writeTerm({ position, quaternion }: WorkingPose, data: Float64Array, span: number, term: number): void {
  const at = span + term;
  data[at + X] = position.x;
  data[at + Y] = position.y;
  data[at + Z] = position.z;
  data[at + QX] = quaternion.x;
  data[at + QY] = quaternion.y;
  data[at + QZ] = quaternion.z;
  data[at + QW] = quaternion.w;
}

/** The pose at a share of a span. */
export function poseAt(data: Float64Array, span: number, share: number, pose: WorkingPose): WorkingPose {
  const { position, quaternion } = pose;
  position.x = cubicAt(data, span + X, share);
  position.y = cubicAt(data, span + Y, share);
  position.z = cubicAt(data, span + Z, share);
  quaternion.x = cubicAt(data, span + QX, share);
  quaternion.y = cubicAt(data, span + QY, share);
  quaternion.z = cubicAt(data, span + QZ, share);
  quaternion.w = cubicAt(data, span + QW, share);
  quaternion.normalize();
  return pose;
}

/** A lane's length for each unit of path, from the `BEND` and `SWING` at `at`. */
export function stretchAt(data: Float64Array, at: number, offset: number): number {
  return Math.sqrt(Math.abs(1 + offset * (data[at + BEND] + offset * data[at + SWING])));
}
