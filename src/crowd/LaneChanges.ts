import { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { WorkingPose } from '../scene/Pose.js';
import type { Batch } from './Batch.js';
import { lengthen } from './Slots.js';
import type { SpanStore } from './SpanStore.js';
import type { Traffic } from './Traffic.js';

/** The tangent of 70°. Past that, the angle falls again: what hardly moves along its lane slides over, and does not turn broadside. */
const STEEPEST = 2.75;

const pose = /* @__PURE__ */ new WorkingPose();
const vector = /* @__PURE__ */ new Vector3();

/** Points each instance whose offset is on the move the way that it really goes. */
export class LaneChanges {
  /** At the last update: each offset, how fast it was changing, and the instance's angle to its lane. */
  #offsets = new Float64Array(0);
  #rates = new Float64Array(0);
  #yaws = new Float64Array(0);
  /** 1 for each instance whose rate or angle is not 0, and whether there is any. */
  #changing = new Uint8Array(0);
  #isAnyChanging = false;
  #wereAllCentred = true;

  /** Starts an instance afresh, at its offset. */
  spawn(index: number, { offsets }: Traffic): void {
    this.#reserve(offsets.length);
    this.#offsets[index] = offsets[index];
    this.#rates[index] = this.#yaws[index] = 0;
  }

  /** Finds each instance's angle to its lane, from how fast its offset is changing. */
  watch(traffic: Traffic, count: number, removed: Uint8Array, turnSpeed: number, delta: number): void {
    const { offsets, currentSpeeds, widest } = traffic;
    if (widest === 0 && this.#wereAllCentred && !this.#isAnyChanging) return;
    this.#reserve(offsets.length);
    this.#wereAllCentred = widest === 0;
    if (delta === 0) {
      this.#offsets.set(offsets);
      return;
    }
    const last = this.#offsets;
    const rates = this.#rates;
    const yaws = this.#yaws;
    const changing = this.#changing;
    const most = turnSpeed * Math.abs(delta);
    this.#isAnyChanging = false;
    for (let index = 0; index < count; index++) {
      if ((offsets[index] === last[index] && changing[index] === 0) || removed[index] === 1) continue;
      const rate = (offsets[index] - last[index]) / delta || 0;
      // Only what two steps in a row share counts, so that a jump to another lane turns nothing.
      const steady = clamp(rate, Math.min(rates[index], 0), Math.max(rates[index], 0));
      const speed = currentSpeeds[index];
      const yaw = Math.atan((steady * speed) / Math.max(speed * speed, (steady / STEEPEST) ** 2) || 0);
      yaws[index] = clamp(yaw, yaws[index] - most, yaws[index] + most);
      rates[index] = rate;
      last[index] = offsets[index];
      changing[index] = rate !== 0 || yaws[index] !== 0 ? 1 : 0;
      this.#isAnyChanging ||= changing[index] === 1;
    }
  }

  /** Turns the poses of a batch about each instance's own place. */
  steer(batch: Batch, store: SpanStore, { offsets }: Traffic): void {
    for (let i = 0; this.#isAnyChanging && i < batch.size; i++) {
      const index = batch.indices[i];
      const yaw = this.#yaws[index];
      if (!yaw) continue;
      const { position, quaternion } = store.read(batch, i, pose);
      // The offset will be taken along the turned frame. This makes up the difference.
      vector.set(1 - Math.cos(yaw), 0, Math.sin(yaw)).applyQuaternion(quaternion);
      position.addScaledVector(vector, offsets[index]);
      quaternion.setTurned(quaternion, vector.set(0, 1, 0).applyQuaternion(quaternion), yaw);
      store.hold(batch, i, pose);
    }
  }

  #reserve(capacity: number): void {
    if (capacity <= this.#offsets.length) return;
    this.#offsets = lengthen(this.#offsets, new Float64Array(capacity));
    this.#rates = lengthen(this.#rates, new Float64Array(capacity));
    this.#yaws = lengthen(this.#yaws, new Float64Array(capacity));
    this.#changing = lengthen(this.#changing, new Uint8Array(capacity));
  }
}
