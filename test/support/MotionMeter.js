import { Quaternion, Vector3 } from 'three';

/** Measures an object's velocity and turn rate in the world, frame by frame, and the largest step in each. */
export class MotionMeter {
  speeds = [];
  largest = { velocityStep: 0, turnRateStep: 0 };

  constructor(object) {
    this.object = object;
    this.position = object.getWorldPosition(new Vector3());
    this.quaternion = object.getWorldQuaternion(new Quaternion());
  }

  /** Call it after each frame. Returns that frame's steps. */
  read(delta) {
    const position = this.object.getWorldPosition(new Vector3());
    const quaternion = this.object.getWorldQuaternion(new Quaternion());
    const velocity = position.clone().sub(this.position).divideScalar(delta);
    const { x, y, z, w } = quaternion.clone().multiply(this.quaternion.invert());
    const turnRate = new Vector3(x, y, z).multiplyScalar((2 * Math.sign(w)) / delta);
    const steps = {
      velocityStep: velocity.distanceTo(this.velocity ?? velocity),
      turnRateStep: turnRate.distanceTo(this.turnRate ?? turnRate),
    };
    for (const key in steps) this.largest[key] = Math.max(this.largest[key], steps[key]);
    this.speeds.push(velocity.length());
    Object.assign(this, { position, quaternion, velocity, turnRate });
    return steps;
  }
}
