import { LARGEST } from '../input/check.js';
import { laneLength, type Stride } from './advance.js';
import { INDEX_MASK } from './Batch.js';
import type { FrameTable } from './FrameTable.js';
import { Queues } from './Queues.js';
import { lengthen } from './Slots.js';
import { RATE } from './SpanStore.js';
import type { Traffic } from './Traffic.js';

/** An instance takes this long to reach its speed from rest, or to stop. It can brake twice as hard if it has to. */
const STOP_SECONDS = 2;
/** It aims for this many gaps, so that one that is too close drops back to a whole gap in a finite time. */
const COMFORT = 1.02;
/** The gap is kept with a hair to spare, for rounding. */
const SPARE = 1 + 1e-6;
/** The gaps round a full lane take no more than this share of it. With no slack at all, nobody could start. */
const FULLEST = 0.999;

/** An instance's phase. One that is spawned is not on the road until it is admitted, and may have to wait for room. */
const STARTING = 0;
const DRIVING = 1;
const SPAWNED = 2;
const WAITING = 3;
/** Stands for the index of a neighbour where there is none. */
const NOBODY = -1;

/**
 * Chooses speeds that keep a gap, after Gipps: each instance goes no faster than lets it stop behind the one ahead, if
 * that brakes too. A queue is worked through from its front, so each knows its leader's move, however long the step.
 */
export class CarFollowing {
  readonly queues = new Queues();
  /** The speed at which each instance really moves. */
  speeds = new Float64Array(0);
  /** How many were waiting at the last step, or have been spawned since. */
  waiting = 0;
  #phases = new Uint8Array(0);
  /** The greatest speed that each has been asked for since it last cruised, which sets its acceleration. */
  #tops = new Float64Array(0);
  /** For each place in the queues, the length of lane up to the instance ahead. */
  #spacings = new Float64Array(0);
  /** In the queue at hand: the least spacing, and the one that is aimed for. */
  #least = 0;
  #wanted = 0;

  /** Makes room for the crowd's slots. New ones start at the speeds that they ask for. */
  reserve({ speeds }: Traffic): this {
    if (speeds.length <= this.speeds.length) return this;
    this.speeds = lengthen(this.speeds, speeds.slice());
    this.#phases = lengthen(this.#phases, new Uint8Array(speeds.length));
    this.#tops = lengthen(this.#tops, new Float64Array(speeds.length));
    this.#spacings = new Float64Array(speeds.length);
    return this;
  }

  spawn(index: number, traffic: Traffic): void {
    this.reserve(traffic).queues.rejoin(index, this.speeds.length);
    this.speeds[index] = traffic.speeds[index];
    this.#phases[index] = SPAWNED;
    this.#tops[index] = 0;
    this.waiting++;
  }

  isWaiting(index: number): boolean {
    return this.#phases[index] === WAITING;
  }

  /** Sets `speeds` for a step that takes some time. The queues must have been arranged for it. */
  plan(traffic: Traffic, table: FrameTable, gap: number, stride: Stride): void {
    const { queues } = this;
    if (this.waiting > 0) {
      for (let first = 0, end = 0; first < queues.size; first = end) {
        end = queues.endOf(first);
        this.#admit(first, end, traffic, table, gap, stride);
      }
      this.waiting = queues.omit(this.#phases, WAITING);
    }
    for (let first = 0, end = 0; first < queues.size; first = end) {
      end = queues.endOf(first);
      const around = this.#measure(first, end, traffic, table, gap, stride);
      this.#least = Math.min(SPARE * gap, (FULLEST * around) / (end - first));
      this.#wanted = Math.min(COMFORT * gap, (FULLEST * around) / (end - first));
      this.#drive(first, end, traffic, stride);
      this.#closeRing(first, end, traffic, stride);
    }
  }

  #isOnRoad(index: number): boolean {
    return this.#phases[index] < SPAWNED;
  }

  /** Lets on each of a queue's spawns that fits between its neighbours on the road. The others wait. */
  #admit(first: number, end: number, traffic: Traffic, table: FrameTable, gap: number, stride: Stride): void {
    const { indices } = this.queues;
    let front = NOBODY;
    let ahead = NOBODY;
    for (let at = end - 1; stride.repeats && ahead === NOBODY && at >= first; at--)
      if (this.#isOnRoad(indices[at])) ahead = indices[at];
    for (let at = first, next = first; at < end; at++) {
      const index = indices[at];
      if (!this.#isOnRoad(index)) {
        while (next < end && (next <= at || !this.#isOnRoad(indices[next]))) next++;
        const behind = next < end ? indices[next] : front;
        if (!this.#fits(index, ahead, behind, traffic, table, gap, stride)) {
          this.#phases[index] = WAITING;
          this.speeds[index] = 0;
          continue;
        }
        this.#phases[index] = STARTING;
      }
      ahead = index;
      if (stride.repeats && front === NOBODY) front = index;
    }
  }

  /** Whether a spawn has a gap ahead, and a gap behind with room for the one there to slow to its speed. */
  #fits(
    index: number,
    ahead: number,
    behind: number,
    traffic: Traffic,
    table: FrameTable,
    gap: number,
    stride: Stride,
  ): boolean {
    const { speeds } = this;
    const onward = traffic.facings[index] * Math.sign(stride.delta);
    const least = SPARE * gap;
    let speed = Math.abs(traffic.speeds[index]);
    if (ahead !== NOBODY) {
      const room = laneBetween(index, ahead, onward, traffic, table, least + STOP_SECONDS * speed) - least;
      if (room < 0) return false;
      speed = Math.min(speed, Math.sqrt(speeds[ahead] ** 2 + (2 * speed * room) / STOP_SECONDS));
    }
    if (behind === NOBODY) return true;
    const closing = Math.max(Math.abs(speeds[behind]) - speed, 0);
    const braking = Math.max(this.#tops[behind], Math.abs(speeds[behind])) / STOP_SECONDS;
    const needed = least + (closing && closing ** 2 / (2 * braking));
    return laneBetween(index, behind, -onward, traffic, table, needed) >= needed;
  }

  /** Finds a queue's spacings, and returns their sum. On a path that repeats, its front follows its back. */
  #measure(first: number, end: number, traffic: Traffic, table: FrameTable, gap: number, stride: Stride): number {
    const { indices } = this.queues;
    const { facings, speeds: asked } = traffic;
    const spacings = this.#spacings;
    const direction = facings[indices[first]] * Math.sign(stride.delta);
    const lookAhead = STOP_SECONDS / 2 + Math.abs(stride.delta);
    this.#measureWithinSpans(first, end, traffic, table, direction);
    if (!(stride.repeats && end - first > 1)) spacings[first] = LARGEST;
    let around = 0;
    for (let at = first; at < end; at++) {
      if (spacings[at] < 0) {
        const index = indices[at];
        const most = COMFORT * gap + lookAhead * Math.max(this.#tops[index], Math.abs(asked[index]));
        spacings[at] = laneLength(index, traffic, table, -direction * spacings[at], most);
      }
      around += spacings[at];
    }
    return around;
  }

  /** Where the instance ahead is on another span, this leaves minus the distance to it along the path. */
  #measureWithinSpans(first: number, end: number, traffic: Traffic, table: FrameTable, direction: number): void {
    const { indices } = this.queues;
    const { distances, offsets } = traffic;
    const { spans, starts, lanes } = table;
    const { data } = table.store;
    const spacings = this.#spacings;
    let leader = distances[indices[end - 1]] + direction * table.geometry.spline.length;
    for (let at = first; at < end; at++) {
      const index = indices[at] & INDEX_MASK;
      let stretch = 1;
      if (offsets[index] !== 0) {
        const rate = data[spans[index] + RATE];
        const from = (distances[index] - starts[index]) * rate;
        const to = (leader - starts[index]) * rate;
        const isOnSpan = lanes[3 * index] === offsets[index] && from > 0 && from < 1 && to > 0 && to < 1;
        stretch = isOnSpan ? lanes[3 * index + 1] + (lanes[3 * index + 2] * (from + to)) / 2 : -1;
      }
      spacings[at] = Math.abs(leader - distances[index]) * stretch;
      leader = distances[index];
    }
  }

  #drive(first: number, end: number, { facings, speeds: asked }: Traffic, { delta }: Stride): void {
    const { speeds } = this;
    const { indices } = this.queues;
    const phases = this.#phases;
    const tops = this.#tops;
    const spacings = this.#spacings;
    const seconds = Math.abs(delta);
    const perSecond = 1 / seconds;
    const least = this.#least;
    const wanted = this.#wanted;
    const facing = facings[indices[first]];
    const back = indices[end - 1];
    let leader = Math.max(facing * (phases[back] === DRIVING ? speeds : asked)[back], 0);
    for (let at = first; at < end; at++) {
      const index = indices[at];
      const goal = Math.abs(asked[index]);
      const phase = phases[index];
      const before = phase === DRIVING ? Math.max(facing * speeds[index], 0) : goal;
      const top = Math.max(tops[index], goal);
      const braking = top / STOP_SECONDS;
      const change = braking * seconds;
      const room = spacings[at] - least;
      let speed = Math.max(before - change, Math.min(goal, before + change));

      const safeSquared = (leader + change) ** 2 + 2 * braking * (spacings[at] - wanted);
      if (safeSquared < (speed + change) ** 2) {
        speed = Math.max(Math.sqrt(Math.max(safeSquared, 0)) - change, 0);
        // One that has been cut in on brakes hard, but no harder than it has to.
        if (phase === DRIVING && speed < before - 2 * change) {
          const needed = room > 0 ? ((before - leader) ** 2 / (2 * room)) * seconds : before;
          speed = Math.max(speed, Math.min(before - 2 * change, Math.max(leader, before - needed)));
        }
      }
      speed = Math.min(speed, leader + Math.max(room, 0) * perSecond);

      phases[index] = DRIVING;
      tops[index] = speed === goal && goal > 0 ? goal : top;
      speeds[index] = facing * speed;
      leader = speed;
    }
  }

  /** The front of a ring counted on the back's last speed. If that has slowed since, whoever would come too close does too. */
  #closeRing(first: number, end: number, { facings }: Traffic, { delta }: Stride): void {
    const { speeds } = this;
    const { indices } = this.queues;
    let leader = Math.abs(speeds[indices[end - 1]]);
    for (let at = first; ; at = at + 1 < end ? at + 1 : first) {
      leader += Math.max(this.#spacings[at] - this.#least, 0) / Math.abs(delta);
      if (!(Math.abs(speeds[indices[at]]) > leader)) return;
      speeds[indices[at]] = facings[indices[at]] * leader;
    }
  }
}

/** The length of lane from one instance to another in a direction, round the ends if need be. It is exact up to `most`. */
function laneBetween(
  from: number,
  to: number,
  direction: number,
  traffic: Traffic,
  table: FrameTable,
  most: number,
): number {
  const apart = direction * (traffic.distances[to] - traffic.distances[from]);
  const distance = apart < 0 ? apart + table.geometry.spline.length : apart;
  return traffic.offsets[from] === 0 ? distance : laneLength(from, traffic, table, direction * distance, most);
}
