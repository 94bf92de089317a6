import { laneLength, type Stride } from './advance.js';
import type { FrameTable } from './FrameTable.js';
import { LEAST_GAPS, type Motorists, SPAWNED, STARTING, STOP_SECONDS, WAITING, WANTED_GAPS } from './Motorists.js';
import type { Queues } from './Queues.js';
import type { Traffic } from './Traffic.js';

/** Stands for the index of a neighbour where there is none. */
const NOBODY = -1;

/** Lets spawns on to the road where they fit. For one that has to wait, the first instance that can stop in time gives way. */
export class Admission {
  readonly #motorists: Motorists;
  readonly #queues: Queues;
  /** Those of the step at hand. */
  #traffic!: Traffic;
  #table!: FrameTable;
  #stride!: Stride;
  #gap = 0;

  constructor(motorists: Motorists, queues: Queues) {
    this.#motorists = motorists;
    this.#queues = queues;
  }

  /** Takes the spawns that are left waiting out of the queues, and returns how many those are. */
  admit(traffic: Traffic, table: FrameTable, gap: number, stride: Stride): number {
    const queues = this.#queues;
    this.#traffic = traffic;
    this.#table = table;
    this.#stride = stride;
    this.#gap = gap;
    for (let first = 0, end = 0; first < queues.size; first = end) {
      end = queues.endOf(first);
      this.#admitTo(first, end);
    }
    return queues.omit(this.#motorists.phases, WAITING);
  }

  #admitTo(first: number, end: number): void {
    const { phases, speeds } = this.#motorists;
    const { indices } = this.#queues;
    const { repeats } = this.#stride;
    let front = NOBODY;
    let ahead = NOBODY;
    for (let at = end - 1; repeats && ahead === NOBODY && at >= first; at--)
      if (phases[indices[at]] < SPAWNED) ahead = indices[at];
    let onRoad = 0;
    for (let at = first, next = first; at < end; at++) {
      const index = indices[at];
      if (phases[index] >= SPAWNED) {
        while (next < end && (next <= at || phases[indices[next]] >= SPAWNED)) next++;
        phases[index] = this.#fits(index, ahead, next < end ? indices[next] : front) ? STARTING : WAITING;
      }
      if (phases[index] === WAITING) {
        speeds[index] = 0;
        continue;
      }
      onRoad++;
      ahead = index;
      if (repeats && front === NOBODY) front = index;
    }
    if (onRoad === end - first || !this.#hasRoomFor(onRoad + 1, indices[first])) return;
    // Of those that wait in a row, the hindmost is the first that traffic comes to.
    for (let at = first; at < end; at++)
      if (phases[indices[at]] === WAITING && !(at + 1 < end && phases[indices[at + 1]] === WAITING))
        this.#giveWay(at, first, end);
  }

  /** Whether an instance's lane holds so many. In a ring that does not, giving way would stop them all for good. */
  #hasRoomFor(count: number, index: number): boolean {
    const needed = count * WANTED_GAPS * this.#gap;
    const { length } = this.#table.geometry.spline;
    return !this.#stride.repeats || this.#laneOver(index, length, Infinity) > needed;
  }

  /** Stops the first instance behind a place in a queue that can do so, a gap short of it. */
  #giveWay(place: number, first: number, end: number): void {
    const { phases, speeds, topSpeeds, stopDistances } = this.#motorists;
    const { indices } = this.#queues;
    const last = this.#stride.repeats ? place + end - first : end;
    for (let at = place + 1; at < last; at++) {
      const index = indices[at < end ? at : at - end + first];
      if (phases[index] >= SPAWNED) continue;
      const most = WANTED_GAPS * this.#gap + (STOP_SECONDS + Math.abs(this.#stride.delta)) * topSpeeds[index];
      const distance = this.#laneBetween(index, indices[place], 1, most);
      if (distance < LEAST_GAPS * this.#gap + this.#brakingRoom(index, Math.abs(speeds[index]))) continue;
      stopDistances[index] = Math.min(stopDistances[index] || Infinity, distance);
      return;
    }
  }

  /** Whether a spawn has a gap ahead, and a gap behind with room for the one there to slow to its speed. */
  #fits(index: number, ahead: number, behind: number): boolean {
    const { speeds } = this.#motorists;
    const least = LEAST_GAPS * this.#gap;
    let speed = Math.abs(this.#traffic.speeds[index]);
    if (ahead !== NOBODY) {
      const room = this.#laneBetween(index, ahead, 1, least + STOP_SECONDS * speed) - least;
      if (room < 0) return false;
      speed = Math.min(speed, Math.sqrt(speeds[ahead] ** 2 + (2 * speed * room) / STOP_SECONDS));
    }
    if (behind === NOBODY) return true;
    const needed = least + this.#brakingRoom(behind, Math.max(Math.abs(speeds[behind]) - speed, 0));
    return this.#laneBetween(index, behind, -1, needed) >= needed;
  }

  /** The distance in which an instance sheds a speed. */
  #brakingRoom(index: number, speed: number): number {
    const { topSpeeds, speeds } = this.#motorists;
    return speed && (speed * speed * STOP_SECONDS) / (2 * Math.max(topSpeeds[index], Math.abs(speeds[index])));
  }

  /** The length of lane from one instance to another that is ahead (1) or behind (−1), round the ends if need be. */
  #laneBetween(from: number, to: number, way: number, most: number): number {
    const { distances, facings } = this.#traffic;
    const direction = way * facings[from] * Math.sign(this.#stride.delta);
    const apart = direction * (distances[to] - distances[from]);
    return this.#laneOver(from, direction * (apart < 0 ? apart + this.#table.geometry.spline.length : apart), most);
  }

  /** The length of an instance's lane over a signed distance. It is exact up to `most`. */
  #laneOver(index: number, distance: number, most: number): number {
    const traffic = this.#traffic;
    return traffic.offsets[index] === 0 ? Math.abs(distance) : laneLength(index, traffic, this.#table, distance, most);
  }
}
