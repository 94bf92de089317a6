import { Line3, type Ray, Vector3 } from 'three';
import { DRONE_RADIUS, type Drone } from './Drone.js';
import { Sparks } from './Sparks.js';

interface Shell {
  readonly position: Vector3;
  readonly velocity: Vector3;
}

const stride = new Line3();
const nearest = new Vector3();

/** Shells in free fall. They know nothing of the turret's aim: a hit is a shell that touches a drone. */
export class Shells {
  readonly sparks = new Sparks();
  hits = 0;
  misses = 0;
  readonly #inFlight = new Set<Shell>();
  readonly #drones: Drone[];
  readonly #gravity: Vector3;

  constructor(drones: Drone[], gravity: Vector3) {
    this.#drones = drones;
    this.#gravity = gravity;
  }

  fire({ origin, direction }: Ray, speed: number): void {
    this.#inFlight.add({ position: origin.clone(), velocity: direction.clone().multiplyScalar(speed) });
    this.sparks.burst(origin, '#fff1c2', 3);
  }

  update(delta: number): void {
    this.sparks.update(delta);
    for (const shell of this.#inFlight) {
      this.#fall(shell, delta);
      this.sparks.trail(shell.position);
      const struck = this.#drones.find(isOnStride);
      if (struck) {
        this.hits++;
        struck.shootDown();
        this.sparks.burst(struck.body.position, '#ff7a3d', 9);
        this.#inFlight.delete(shell);
      } else if (shell.position.y < 0) {
        this.misses++;
        this.sparks.burst(shell.position, '#8a7355', 4);
        this.#inFlight.delete(shell);
      }
    }
  }

  /** Moves a shell along its exact parabola, and sets `stride` to the stretch that it covered. */
  #fall({ position, velocity }: Shell, delta: number): void {
    stride.start.copy(position);
    position.addScaledVector(velocity, delta).addScaledVector(this.#gravity, delta ** 2 / 2);
    velocity.addScaledVector(this.#gravity, delta);
    stride.end.copy(position);
  }
}

/** Testing the whole stride stops a fast shell from skipping through a drone. */
function isOnStride({ flying, body }: Drone): boolean {
  return flying && stride.closestPointToPoint(body.position, true, nearest).distanceTo(body.position) < DRONE_RADIUS;
}
