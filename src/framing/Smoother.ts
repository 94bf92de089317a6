import { Vector3 } from 'three';
import { Damper } from '../math/Damper.js';

/** Each stage trails by this many seconds, which hides the steps of a physics engine. */
const LAG = 0.08;

/** Smooths a moving point, and keeps up with it at any steady velocity. */
export class Smoother {
  readonly value = new Vector3();
  readonly #first = new Damper();
  readonly #second = new Damper();

  get velocity(): Vector3 {
    return this.#first.velocity;
  }

  jump(point: Vector3): void {
    this.value.copy(this.#second.jump(this.#first.jump(point)));
  }

  follow(point: Vector3, seconds: number): Vector3 {
    const first = this.#first.follow(point, seconds, LAG);
    // The second stage trails the first by as much as that trails the point.
    return this.value.subVectors(first, this.#second.follow(first, seconds, LAG)).add(first);
  }
}
