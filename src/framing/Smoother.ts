import { Vector3 } from 'three';
import { Damper } from '../math/Damper.js';

/** Smooths a moving point, and keeps up with it at any steady velocity. */
export class Smoother {
  readonly value = new Vector3();
  readonly #lag: number;
  readonly #first = new Damper();
  readonly #second = new Damper();

  /** Each stage trails by `lag` seconds. */
  constructor(lag: number) {
    this.#lag = lag;
  }

  get velocity(): Vector3 {
    return this.#first.velocity;
  }

  /** The share by which its velocity is still changing. While that is not small, it is not keeping up. */
  get unrest(): number {
    return this.#second.velocity.distanceTo(this.velocity) / this.velocity.length() || 0;
  }

  jump(point: Vector3): void {
    this.value.copy(this.#second.jump(this.#first.jump(point)));
  }

  follow(point: Vector3, seconds: number): Vector3 {
    const first = this.#first.follow(point, seconds, this.#lag);
    // The second stage trails the first by as much as that trails the point.
    return this.value.subVectors(first, this.#second.follow(first, seconds, this.#lag)).add(first);
  }
}
