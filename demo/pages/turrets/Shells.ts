import { Line3, Vector3 } from 'three';
import type { TurretController } from 'three-path-follower';
import type { Target } from './recipe.js';
import { Sparks } from './Sparks.js';

interface Shell {
  readonly position: Vector3;
  readonly velocity: Vector3;
  readonly target: Target;
  /** Seconds until it is due at its target. */
  due: number;
}

const stride = new Line3();
const scratch = new Vector3();

/** Shells in free fall. One that touches any target is a hit, and one that passes its own bursts there as a miss. */
export class Shells {
  readonly sparks = new Sparks();
  hits = 0;
  misses = 0;
  readonly inFlight = new Set<Shell>();
  readonly #gravity: Vector3;

  constructor(gravity: Vector3) {
    this.#gravity = gravity;
  }

  fire(turret: TurretController, target: Target): void {
    const { origin, direction } = turret.getBore();
    const velocity = direction.multiplyScalar(turret.projectileSpeed);
    this.inFlight.add({ position: origin, velocity, target, due: turret.timeToImpact });
    this.sparks.burst(origin, '#fff1c2', 3);
  }

  areBoundFor(target: Target): boolean {
    return [...this.inFlight].some((shell) => shell.target === target);
  }

  /** Shells that are on their way go too, so that none counts toward the new score. */
  reset(): void {
    this.inFlight.clear();
    this.hits = this.misses = 0;
  }

  update(delta: number, targets: Target[]): void {
    this.sparks.update(delta);
    for (const shell of this.inFlight) {
      this.#fall(shell, delta);
      this.sparks.trail(shell.position);
      const struck = targets.find(isOnStride);
      if (struck) {
        this.hits++;
        struck.destroy();
        this.sparks.burst(struck.follower.object.position, '#ff7a3d', 9);
        this.inFlight.delete(shell);
      } else if (hasPassed(shell) || shell.position.y < 0) {
        this.misses++;
        this.sparks.burst(shell.position, '#6b6660', 5);
        this.inFlight.delete(shell);
      }
    }
  }

  /** Moves a shell along its exact parabola, and sets `stride` to the stretch that it covered. */
  #fall(shell: Shell, delta: number): void {
    const { position, velocity } = shell;
    stride.start.copy(position);
    position.addScaledVector(velocity, delta).addScaledVector(this.#gravity, delta ** 2 / 2);
    velocity.addScaledVector(this.#gravity, delta);
    stride.end.copy(position);
    shell.due -= delta;
  }
}

/** A lobbed shell also flies away from its target as it climbs, so only one that is overdue has passed. */
function hasPassed({ position, velocity, target, due }: Shell): boolean {
  return due < 0 && scratch.subVectors(target.follower.object.position, position).dot(velocity) < 0;
}

/** Testing the whole stride stops a fast shell from skipping through a target. */
function isOnStride({ alive, radius, follower: { object } }: Target): boolean {
  return alive && stride.closestPointToPoint(object.position, true, scratch).distanceTo(object.position) < radius;
}
