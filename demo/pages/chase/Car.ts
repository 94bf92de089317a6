import { type Box3, MathUtils, type Object3D, Vector3 } from 'three';

/** The radius of a circle that holds a car, in metres. */
const RADIUS = 1.45;
/** Metres a second squared, and the share of its speed that it loses a second. Together they set its top speed. */
const POWER = 14;
const DRAG = 1.1;
/** Radians a second, at full lock. */
const TURN_RATE = 2;
/** Seconds. No step is long enough to cross a wall. */
const LONGEST_STEP = 1 / 120;

const nearest = new Vector3();
const away = new Vector3();
const nose = new Vector3();

/** Drives a model over flat ground. It slides along whatever it meets. */
export class Car {
  readonly #model: Object3D;
  readonly #walls: readonly Box3[];
  readonly #rival: Object3D;
  #speed = 0;
  #steering = 0;

  constructor(model: Object3D, walls: readonly Box3[], rival: Object3D) {
    this.#model = model;
    this.#walls = walls;
    this.#rival = rival;
  }

  /** `throttle` and `steering` are from −1 to 1, with ahead and left above 0. */
  update(delta: number, throttle: number, steering: number): void {
    const steps = Math.ceil(delta / LONGEST_STEP);
    for (let step = 0; step < steps; step++) this.#step(delta / steps, throttle, steering);
  }

  #step(delta: number, throttle: number, steering: number): void {
    const { position, rotation } = this.#model;
    this.#speed += (POWER * (throttle < 0 ? 0.6 : 1) * throttle - DRAG * this.#speed) * delta;
    this.#steering = MathUtils.damp(this.#steering, steering, 10, delta);
    // The throttle alone turns it a little, so that it can work free of a wall.
    rotation.y += TURN_RATE * this.#steering * MathUtils.clamp(this.#speed / 4 + throttle / 3, -1, 1) * delta;
    position.addScaledVector(nose.set(Math.sin(rotation.y), 0, Math.cos(rotation.y)), this.#speed * delta);
    this.#keepFrom(this.#rival.position, 1.5 * RADIUS, delta);
    for (const wall of this.#walls) this.#keepFrom(wall.clampPoint(position, nearest), RADIUS, delta);
  }

  /** Pushes the car out to `gap` from a point, and slows it by how squarely it has hit. */
  #keepFrom(point: Vector3, gap: number, delta: number): void {
    const { position } = this.#model;
    const distance = away.subVectors(position, point).setY(0).length();
    if (distance >= gap) return;
    // A shove is shorter than the car's radius, so the rival cannot force it into a wall.
    position.addScaledVector(away.normalize(), Math.min(gap - distance, RADIUS / 3));
    const squareness = Math.max(-Math.sign(this.#speed) * away.dot(nose), 0);
    this.#speed *= Math.exp(-12 * squareness ** 2 * delta);
  }
}
