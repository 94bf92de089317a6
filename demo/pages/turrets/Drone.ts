import { EllipseCurve, Vector3 } from 'three';
import { easings, PathFollower, rescaleClamped, WaypointPath } from 'three-path-follower';
import type { Target } from './recipe.js';
import { createDroneBody } from './scenery.js';

/** Seconds after a hit at which a drone starts to grow back, and at which it is whole. */
const GONE = 1.5;
const WHOLE = 2;

/** A target that circles the range, and comes back soon after it is shot down. */
export class Drone implements Target {
  readonly name: string;
  readonly radius = 1.4;
  readonly secondsLeft = Infinity;
  readonly body = createDroneBody();
  readonly follower: PathFollower;
  #sinceHit = WHOLE;

  /** Each `index` gets its own circuit, height and starting place. */
  constructor(index: number) {
    this.name = `drone ${index + 1}`;
    const circuit = new EllipseCurve(0, 0, 27 + (index % 3) * 3, 23).getPoints(8);
    const height = 8 + ((index * 3) % 8) * 1.2;
    const waypoints = circuit.map(({ x, y }) => new Vector3(x, height - y / 8, y - 6));
    this.follower = new PathFollower(this.body, new WaypointPath(waypoints, { closed: true }), { speed: 4.5, bank: 3 });
    this.follower.progress = index / 8;
  }

  get alive(): boolean {
    return this.#sinceHit >= WHOLE;
  }

  destroy(): void {
    this.#sinceHit = 0;
  }

  update(delta: number): void {
    this.follower.update(delta);
    this.#sinceHit += delta;
    this.body.visible = this.#sinceHit > GONE;
    if (this.body.visible)
      this.body.scale.setScalar(easings.quadOut(rescaleClamped(GONE, WHOLE, 0, 1, this.#sinceHit)));
  }
}
