import { LARGEST } from '../input/check.js';
import { Admission } from './Admission.js';
import { laneLength, type Stride } from './advance.js';
import { INDEX_MASK } from './Batch.js';
import type { FrameTable } from './FrameTable.js';
import { DRIVING, LEAST_GAPS, Motorists, SPAWNED, STOP_SECONDS, WAITING, WANTED_GAPS } from './Motorists.js';
import { Queues } from './Queues.js';
import { INVERSE_LENGTH } from './SpanStore.js';
import type { Traffic } from './Traffic.js';

/** The gaps round a full lane take no more than this share of it. With no slack at all, nobody could start. */
const FULLEST = 0.999;

/**
 * Chooses speeds that keep a gap, after Gipps: each instance goes no faster than lets it stop behind the one ahead, if
 * that brakes too. A queue is worked through from its front, so each knows its leader's move, however long the step.
 */
export class CarFollowing {
  readonly queues = new Queues();
  /** How many were waiting at the last step, or have been spawned since. */
  waiting = 0;
  readonly #motorists = new Motorists();
  readonly #admission = new Admission(this.#motorists, this.queues);
  /** In the queue at hand: the least spacing, and the one that is aimed for. */
  #least = 0;
  #wanted = 0;

  /** The speed at which each of a crowd's instances really moves. */
  speedsIn(traffic: Traffic): Float64Array<ArrayBuffer> {
    this.#motorists.reserve(traffic);
    return this.#motorists.speeds;
  }

  spawn(index: number, traffic: Traffic): void {
    this.speedsIn(traffic)[index] = traffic.speeds[index];
    this.queues.rejoin(index, traffic.speeds.length);
    this.#motorists.phases[index] = SPAWNED;
    this.#motorists.topSpeeds[index] = 0;
    this.waiting++;
  }

  isWaiting(index: number): boolean {
    return this.#motorists.phases[index] === WAITING;
  }

  /** Sets the speeds for a step that takes some time. The queues must have been arranged for it. */
  plan(traffic: Traffic, table: FrameTable, gap: number, stride: Stride): void {
    const { queues } = this;
    if (this.waiting > 0) this.waiting = this.#admission.admit(traffic, table, gap, stride);
    for (let first = 0, end = 0; first < queues.size; first = end) {
      end = queues.endOf(first);
      const around = this.#measure(first, end, traffic, table, gap, stride);
      this.#least = Math.min(LEAST_GAPS * gap, (FULLEST * around) / (end - first));
      this.#wanted = Math.min(WANTED_GAPS * gap, (FULLEST * around) / (end - first));
      this.#drive(first, end, traffic, stride);
      this.#closeRing(first, end, traffic, stride);
    }
  }

  /** Finds a queue's spacings, and returns their sum. On a path that repeats, its front follows its back. */
  #measure(first: number, end: number, traffic: Traffic, table: FrameTable, gap: number, stride: Stride): number {
    const { indices, spacings } = this.queues;
    const { facings, speeds: asked } = traffic;
    const direction = facings[indices[first]] * Math.sign(stride.delta);
    const lookAhead = STOP_SECONDS / 2 + Math.abs(stride.delta);
    this.#measureWithinSpans(first, end, traffic, table, direction);
    if (!(stride.repeats && end - first > 1)) spacings[first] = LARGEST;
    let around = 0;
    for (let at = first; at < end; at++) {
      if (spacings[at] < 0) {
        const index = indices[at];
        const most = WANTED_GAPS * gap + lookAhead * Math.max(this.#motorists.topSpeeds[index], Math.abs(asked[index]));
        spacings[at] = laneLength(index, traffic, table, -direction * spacings[at], most);
      }
      around += spacings[at];
    }
    return around;
  }

  /** Finds the spacings that lie within one span. Any other is marked as minus the distance along the path. */
  #measureWithinSpans(first: number, end: number, traffic: Traffic, table: FrameTable, direction: number): void {
    const { indices, spacings } = this.queues;
    const { distances, offsets } = traffic;
    const { spans, starts, stretches } = table;
    const { data } = table.store;
    let leader = distances[indices[end - 1]] + direction * table.geometry.spline.length;
    for (let at = first; at < end; at++) {
      const index = indices[at] & INDEX_MASK;
      let stretch = 1;
      if (offsets[index] !== 0) {
        const rate = data[spans[index] + INVERSE_LENGTH];
        const from = (distances[index] - starts[index]) * rate;
        const to = (leader - starts[index]) * rate;
        const isOnSpan = stretches[3 * index] === offsets[index] && from > 0 && from < 1 && to > 0 && to < 1;
        stretch = isOnSpan ? stretches[3 * index + 1] + (stretches[3 * index + 2] * (from + to)) / 2 : -1;
      }
      spacings[at] = Math.abs(leader - distances[index]) * stretch;
      leader = distances[index];
    }
  }

  /** Sets the speeds of one queue, from its front to its back. */
  #drive(first: number, end: number, { facings, speeds: asked }: Traffic, { delta }: Stride): void {
    const { speeds, phases, topSpeeds, stopDistances } = this.#motorists;
    const { indices, spacings } = this.queues;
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
      const top = Math.max(topSpeeds[index], goal);
      const braking = top / STOP_SECONDS;
      const change = braking * seconds;
      const room = spacings[at] - least;
      let speed = Math.max(before - change, Math.min(goal, before + change));
      if (stopDistances[index] > 0) {
        const stoppable =
          Math.sqrt(change * change + 2 * braking * Math.max(stopDistances[index] - wanted, 0)) - change;
        speed = Math.min(speed, Math.max(stoppable, before - change));
        stopDistances[index] = 0;
      }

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
      topSpeeds[index] = speed === goal && goal > 0 ? goal : top;
      speeds[index] = facing * speed;
      leader = speed;
    }
  }

  /** The front of a ring counted on the back's last speed. If that has slowed since, whoever would come too close does too. */
  #closeRing(first: number, end: number, { facings }: Traffic, { delta }: Stride): void {
    const { speeds } = this.#motorists;
    const { indices, spacings } = this.queues;
    let leader = Math.abs(speeds[indices[end - 1]]);
    for (let at = first; ; at = at + 1 < end ? at + 1 : first) {
      leader += Math.max(spacings[at] - this.#least, 0) / Math.abs(delta);
      if (!(Math.abs(speeds[indices[at]]) > leader)) return;
      speeds[indices[at]] = facings[indices[at]] * leader;
    }
  }
}
