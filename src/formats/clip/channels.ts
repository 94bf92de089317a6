import {
  type KeyframeTrack,
  NumberKeyframeTrack,
  Quaternion,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';
import { lerp } from '../../core/lerp.js';
import { angleBetween } from '../../math/Quat.js';
import type { Pose } from '../../scene/Pose.js';
import { FLOAT32 } from './float32.js';
import type { Limits } from './tolerance.js';

/** A part of a pose at one time. */
export interface Sample {
  readonly time: number;
  readonly value: number[];
}

/** A part of a pose that has a track of its own. */
export interface Channel {
  /** The property of the object that it drives. */
  readonly property: string;
  read(pose: Pose): number[];
  /** How far a sample is from what a mixer plays between two keys, as a multiple of the tolerance. */
  misfit(from: Sample, to: Sample, sample: Sample): number;
  /** Whether every player takes the same way from one key to another. */
  canJoin(from: Sample, to: Sample): boolean;
  toTrack(name: string, keys: readonly Sample[]): KeyframeTrack;
}

/** Radians. Nearer to half a turn than this, rounding could decide which way round is shorter. */
const WIDEST_TURN = 3;

const blended = [0, 0, 0, 1];
const first = /* @__PURE__ */ new Quaternion();
const second = /* @__PURE__ */ new Quaternion();

const shareOf = (from: Sample, to: Sample, { time }: Sample): number => (time - from.time) / (to.time - from.time);
const timesOf = (keys: readonly Sample[]): number[] => keys.map((key) => key.time);
const valuesOf = (keys: readonly Sample[]): number[] => keys.flatMap((key) => key.value);
const turnBetween = (a: number[], b: number[]): number => angleBetween(first.fromArray(a), second.fromArray(b));

/** A channel that a mixer blends along straight lines. */
export function linearChannel(property: 'position' | 'fov' | 'zoom', limits: Limits): Channel {
  const Track = property === 'position' ? VectorKeyframeTrack : NumberKeyframeTrack;
  const limit = limits[property];
  const isRelative = property === 'zoom';
  return {
    property,
    read: (pose) => (property === 'position' ? pose.position.toArray() : [pose[property] as number]),
    misfit(from, to, sample) {
      const share = shareOf(from, to, sample);
      let gapSq = 0;
      let sizeSq = 0;
      for (let i = 0; i < sample.value.length; i++) {
        gapSq += (lerp(from.value[i], to.value[i], share) - sample.value[i]) ** 2;
        sizeSq += sample.value[i] ** 2;
      }
      const size = Math.sqrt(sizeSq);
      return Math.sqrt(gapSq) / Math.max(isRelative ? limit * size : limit, FLOAT32 * size);
    },
    canJoin: () => true,
    toTrack: (name, keys) => new Track(name, timesOf(keys), valuesOf(keys)),
  };
}

/** The orientation, to a tolerance in radians. */
export function rotationChannel(tolerance: number): Channel {
  return {
    property: 'quaternion',
    read: (pose) => pose.quaternion.toArray(),
    misfit(from, to, sample) {
      Quaternion.slerpFlat(blended, 0, from.value, 0, to.value, 0, shareOf(from, to, sample));
      return turnBetween(blended, sample.value) / Math.max(tolerance, 4 * FLOAT32);
    },
    canJoin: (from, to) => turnBetween(from.value, to.value) < WIDEST_TURN,
    toTrack(name, keys) {
      const values = valuesOf(keys);
      // q and −q are one orientation, but a player that blends each component alone needs neighbours to agree in sign.
      for (let at = 4; at < values.length; at += 4) {
        if (first.fromArray(values, at - 4).dot(second.fromArray(values, at)) >= 0) continue;
        for (let i = at; i < at + 4; i++) values[i] = -values[i];
      }
      return new QuaternionKeyframeTrack(name, timesOf(keys), values);
    },
  };
}
