import { Group, type Object3D } from 'three';
import type { PathFollower, PathNetwork } from 'three-path-follower';
import { pick } from '../common/landscape.js';
import { driveTo, type Target } from './recipe.js';
import { createTruckBody } from './scenery.js';

/** Seconds from one truck to the next, and from one wave to the next. */
const SPACING = 1.7;
const LULL = 9;
const LARGEST_WAVE = 14;

class Truck implements Target {
  readonly name: string;
  readonly follower: PathFollower;
  readonly radius = 2;

  constructor(name: string, follower: PathFollower) {
    this.name = name;
    this.follower = follower;
  }

  get alive(): boolean {
    return this.follower.object.parent !== null;
  }

  get secondsLeft(): number {
    return this.follower.duration - this.follower.time;
  }

  destroy(): void {
    this.follower.object.removeFromParent();
  }
}

/** Ever larger waves of trucks, each of which takes one branch of the road or the other. */
export class Waves {
  readonly group = new Group();
  trucks: Target[] = [];
  wave = 1;
  /** How many have come to the end of their road. */
  through = 0;
  readonly #roads: PathNetwork;
  readonly #body: Object3D = createTruckBody();
  #sent = 0;
  #untilNext = 0;

  constructor(roads: PathNetwork) {
    this.#roads = roads;
  }

  /** Clears the road, and starts again from the first wave. */
  reset(): void {
    this.group.clear();
    [this.wave, this.through, this.#sent, this.#untilNext] = [1, 0, 0, 0];
  }

  update(delta: number): void {
    this.trucks = this.trucks.filter(({ alive }) => alive);
    for (const { follower } of this.trucks) follower.update(delta);
    this.#untilNext -= delta;
    if (this.#untilNext > 0) return;
    const size = Math.min(3 + 2 * this.wave, LARGEST_WAVE);
    if (this.#sent === size) [this.wave, this.#sent] = [this.wave + 1, 0];
    this.#send();
    this.#untilNext = this.#sent === size ? LULL : SPACING;
  }

  #send(): void {
    const follower = driveTo(this.#body.clone(), this.#roads, pick(['farm', 'mill']));
    const truck = new Truck(`truck ${++this.#sent}`, follower);
    follower.addEventListener('finished', () => {
      this.through++;
      truck.destroy();
    });
    this.group.add(follower.object);
    this.trucks.push(truck);
  }
}
