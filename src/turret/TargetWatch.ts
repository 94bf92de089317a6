import { Matrix4, type Object3D, Vector3 } from 'three';
import { isObject3D, isPoint, type PointInput, readLivePoint } from '../input/points.js';
import { applyInverse, readWorldMatrix, readWorldPosition } from '../scene/sceneGraph.js';
import { isPlanned, type PlannedTarget, type TurretSettings, type TurretTarget } from './options.js';
import type { Trajectory } from './Trajectory.js';
import { VelocityEstimator } from './VelocityEstimator.js';

/** Seconds over which a plan's present velocity is measured. */
const MOMENT = 1e-5;

const spaceToWorld = /* @__PURE__ */ new Matrix4();
const scratch = /* @__PURE__ */ new Vector3();
const later = /* @__PURE__ */ new Vector3();

/** What a turret has seen of its target, and so where it expects it to go. */
export class TargetWatch {
  /** Follows the target or, while that keeps to a plan, the way that the plan's space has carried it. */
  readonly #estimator = new VelocityEstimator();
  #target: TurretTarget = null;
  #plan: PlannedTarget | null = null;
  #lastSpace: Matrix4 | undefined;

  /** Whether enough has been seen to lead the target. A plan that lies straight in a scene needs no watching. */
  get isKnown(): boolean {
    return this.#estimator.isKnown || (this.#plan !== null && !spaceOf(this.#plan)?.parent);
  }

  /** Reads the target into `trajectory`, `delta` seconds after the last time, and returns whether it is a new one. */
  update(settings: TurretSettings, delta: number, trajectory: Trajectory): boolean {
    const { target, targetVelocity, projectileSpeed } = settings;
    const estimator = this.#estimator;
    const leads = projectileSpeed < Infinity;
    if (target !== null) readTarget(target, settings, trajectory);
    const plan = target === null ? null : trajectory.plan;
    const switched = !isSameTarget(target, this.#target);
    const restarts = switched || plan !== this.#plan;
    this.#target = target;
    this.#plan = plan;

    const position = plan ? this.#readDrift(plan, trajectory.position, restarts) : trajectory.position;
    if (restarts || targetVelocity)
      estimator.restart(target, position, target && targetVelocity && trajectory.velocity);
    else if (target !== null) estimator.update(target, position, delta, leads);
    if (leads) estimator.getMotion(trajectory);
    return switched;
  }

  /** Reads any target into `trajectory`, and changes nothing. Only the present one has been seen to move. */
  peek(target: NonNullable<TurretTarget>, settings: TurretSettings, trajectory: Trajectory): void {
    readTarget(target, settings, trajectory);
    if (settings.targetVelocity || settings.projectileSpeed === Infinity) return;
    if (target === this.#target && trajectory.plan === this.#plan) this.#estimator.getMotion(trajectory);
    else trajectory.velocity.set(0, 0, 0);
  }

  /** Where the target was last seen, unless it keeps to a plan. */
  getPosition(target: Vector3): Vector3 {
    return this.#estimator.getPosition(target);
  }

  /** The velocity in use: the `given` one if that is a vector, or else the target's own. */
  getVelocity(given: PointInput | null, target: Vector3): Vector3 {
    if (isPoint(given, target)) return target;
    this.#estimator.getVelocity(target);
    if (this.#plan?.getPositionAhead(0, scratch) && this.#plan.getPositionAhead(MOMENT, later))
      target.addScaledVector(later.sub(scratch), 1 / MOMENT);
    return target;
  }

  /** How far the space of a plan has carried its target in all, as the deck of a ship carries a walker. */
  #readDrift(plan: PlannedTarget, position: Vector3, restarts: boolean): Vector3 {
    this.#lastSpace ??= new Matrix4();
    const lastSpace = this.#lastSpace;
    const drift = restarts ? scratch.set(0, 0, 0) : this.#estimator.getPosition(scratch);
    readWorldMatrix(spaceOf(plan), spaceToWorld);
    if (!restarts && !spaceToWorld.equals(lastSpace)) {
      const before = applyInverse(position, spaceToWorld, later).applyMatrix4(lastSpace);
      if (Number.isFinite(before.lengthSq())) drift.add(position).sub(before);
    }
    lastSpace.copy(spaceToWorld);
    return drift;
  }
}

/** Reads what a target tells of itself, and any given velocity. Throws if either is not finite. */
function readTarget(target: NonNullable<TurretTarget>, settings: TurretSettings, trajectory: Trajectory): void {
  const { targetVelocity } = settings;
  const { position, offset } = trajectory;
  trajectory.plan = trajectory.manoeuvre = null;
  if (isPlanned(target)) {
    const isWanted = settings.projectileSpeed < Infinity && !targetVelocity;
    readLivePoint(readWorldPosition(target.object, position), 'target', position);
    if (isWanted && target.getPositionAhead(0, offset)) {
      trajectory.plan = target;
      readLivePoint(offset.subVectors(position, offset), 'target', offset);
    }
  } else {
    readLivePoint(isObject3D(target) ? readWorldPosition(target, position) : target, 'target', position);
  }
  if (targetVelocity) readLivePoint(targetVelocity, 'targetVelocity', trajectory.velocity);
}

/** All points count as one target, so that a new one may be given on each frame. */
function isSameTarget(a: TurretTarget, b: TurretTarget): boolean {
  return a === b || (isPointTarget(a) && isPointTarget(b));
}

function isPointTarget(target: TurretTarget): boolean {
  return target !== null && !isObject3D(target) && !isPlanned(target);
}

function spaceOf({ space, object }: PlannedTarget): Object3D | null {
  return space ?? object.parent;
}
