import type { Object3D, Vector3 } from 'three';
import { checkObject3D } from '../input/points.js';
import { WorkingPose } from '../scene/Pose.js';
import { PoseWriter } from '../scene/PoseWriter.js';
import { OwnRotation } from './OwnRotation.js';

/** An object that a player moves. While the player is at rest, others are free to move it. */
export class Output {
  readonly writer: PoseWriter;
  readonly ownRotation: OwnRotation;
  /** Whoever has been lent the object. Nothing is shown on it meanwhile, and they are given the time that passes. */
  borrower: { easeOut(delta: number): boolean } | undefined;
  /** Whether it is on its way back from them. It then moves whatever the clock does. */
  isReturning?: boolean;
  /** The world point that a modifier last aimed it at, in place of its own. */
  aimedAt?: Vector3;
  /** The pose to work in. */
  protected draft = new WorkingPose();
  /** The pose last shown, until others move the object, and the time that it was for. */
  protected shown: WorkingPose | undefined;
  #time = 0;

  constructor(object: Object3D) {
    this.writer = new PoseWriter(checkObject3D(object, 'object'));
    this.ownRotation = new OwnRotation(object);
  }

  /** The pose to fill in for a time, or undefined if the object is to be left alone. It `turns` if its rotation is the player's. */
  begin(time: number, insists: boolean, turns: boolean): WorkingPose | undefined {
    const isOurs = !this.borrower && (insists || time !== this.#time || this.isInPlace(turns));
    this.#time = time;
    this.shown = isOurs ? this.draft : undefined;
    return this.shown;
  }

  /** Is told that a frame of `delta` seconds is over. */
  endFrame?(delta: number): void;

  /** Is told that the object is at rest where it is, as after a cut. */
  halt?(): void;

  protected isInPlace(turns: boolean): boolean {
    const shown = this.shown;
    const { object, fov, zoom } = this.writer;
    const isLensKept = !!shown && (!fov || (shown.fov || fov) === fov) && (!zoom || (shown.zoom || zoom) === zoom);
    return (
      isLensKept && shown.position.equals(object.position) && (!turns || shown.quaternion.equals(object.quaternion))
    );
  }
}
