import { type Object3D, Vector3 } from 'three';
import { LookAtSolver, STEEP_VIEW } from '../aim/LookAtSolver.js';
import type { PointInput } from '../input/points.js';
import type { Player } from '../play/Player.js';
import type { Stage, StageFrame } from '../play/Stage.js';
import { readPointIn } from '../scene/livePoint.js';
import type { WorkingPose } from '../scene/Pose.js';

const sight = /* @__PURE__ */ new Vector3();

/** Turns the pose to face the live `lookAt`. It remembers where that was when the view became steep. */
export class LiveAim implements Stage {
  readonly aims = true;
  lookAt!: Object3D | PointInput;
  readonly #player: Player;
  /** The point, in the path's coordinates, as it was last read. */
  readonly #point = new Vector3();
  /** The point when the view became steep, or when it was last shown if it was not. */
  readonly #anchor = new Vector3();
  /** How steep the view last shown was, as a sine; NaN after a jump. */
  #steepness = Number.NaN;
  #solver: LookAtSolver | undefined;

  constructor(player: Player) {
    this.#player = player;
  }

  prepare(): void {
    this.#point.copy(readPointIn(this.#player.pathSpace, this.lookAt, 'lookAt', sight));
  }

  apply(pose: WorkingPose, frame: StageFrame): void {
    const { shot, cursor } = frame;
    const { placement, nose, up } = shot.aim;
    cursor.place.position.copy(pose.position);
    if (frame.isShown) this.#note(pose.position, up);
    if (this.#solver?.placement !== placement) this.#solver = new LookAtSolver(placement);
    const anchor = this.#steepness > STEEP_VIEW ? this.#anchor : this.#point;
    nose.adapt(this.#solver.face(cursor, cursor.place, this.#point, anchor, pose.quaternion));
    frame.turns = true;
  }

  reset(): void {
    this.#steepness = Number.NaN;
  }

  /** Says where the point was when the view became steep, for a caller that shows frames in any order. */
  anchorAt(point: Vector3): void {
    this.#anchor.copy(point);
    this.#steepness = 1;
  }

  subjectAfter(): Vector3 {
    return this.#point;
  }

  /** Notes that the view from a position is about to be shown. */
  #note(position: Vector3, up: Vector3): void {
    const before = this.#steepness;
    const steepness = Math.abs(sight.subVectors(this.#point, position).dot(up)) / sight.length() || 0;
    // Taking the point at the very instant of the crossing makes the pass the same at every frame rate.
    if (steepness <= STEEP_VIEW || Number.isNaN(before)) this.#anchor.copy(this.#point);
    else if (before <= STEEP_VIEW) this.#anchor.lerp(this.#point, (STEEP_VIEW - before) / (steepness - before));
    this.#steepness = steepness;
  }
}
