import { Vector3 } from 'three';
import type { Manoeuvre } from './Manoeuvre.js';
import type { PlannedTarget } from './options.js';

/** Where a target is expected to go from now on, in the world. */
export class Trajectory {
  readonly position = new Vector3();
  /** With a `plan`, this and `manoeuvre` are those of the space that carries it. */
  readonly velocity = new Vector3();
  manoeuvre: Manoeuvre | null = null;
  /** A target that knows its future at present. */
  plan: PlannedTarget | null = null;
  /** How far the target is from where its plan has it, as a modifier may put it. It is taken to stay so. */
  readonly offset = new Vector3();

  get isStraight(): boolean {
    return this.plan === null && this.manoeuvre === null;
  }

  /** The position some seconds from now. */
  at(seconds: number, target: Vector3): Vector3 {
    if (this.plan?.getPositionAhead(seconds, target)) target.add(this.offset);
    else target.copy(this.position);
    this.manoeuvre?.addDeparture(seconds, target);
    return target.addScaledVector(this.velocity, seconds);
  }
}
