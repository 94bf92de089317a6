import { Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { lerp } from '../core/lerp.js';
import { isCentred, Orbit, type ViewAxes } from './Orbit.js';
import { WorkingPose } from './Pose.js';
import { levelOff, type PoseRate } from './PoseRate.js';
import { RotationBlend } from './RotationBlend.js';

const position = /* @__PURE__ */ new Vector3();

/** An eased move from one pose to another, either of which may be moving. Neither end has a step in velocity or turn rate. */
export class PoseBlend {
  /** Where it starts. Rewrite it each frame to blend from something live. */
  readonly from = new WorkingPose();
  readonly duration: number;
  elapsed = 0;
  /** Whether the goal keeps its eye on the subject as it moves. One that does not may pass right through it. */
  goalWatches = false;
  readonly #axes: ViewAxes;
  readonly #motion: PoseRate | undefined;
  readonly #subject: Vector3 | undefined;
  readonly #turn = new RotationBlend();
  #orbit: Orbit | undefined;
  /** Unless the goal watches the subject, the orbit ends where the goal was at first, and its later travel is added on. */
  #firstGoal: WorkingPose | undefined;

  /** A start that is not live leaves with a `motion`, and may go round a `subject`. */
  constructor(from: WorkingPose, axes: ViewAxes, duration: number, motion?: PoseRate, subject?: Vector3) {
    this.from.copy(from);
    this.duration = duration;
    this.#axes = axes;
    this.#motion = motion;
    this.#subject = subject;
  }

  get done(): boolean {
    return this.elapsed >= this.duration * (1 - 1e-12);
  }

  /** How much of the goal there is in the blend, from 0 to 1. */
  get share(): number {
    return this.done ? 1 : smoothstep(this.elapsed / this.duration);
  }

  /** The seconds for which the first motion has run on. Faded out by the share, that is the decay of its velocity. */
  get coast(): number {
    return levelOff(this.elapsed / (1 + (2 * this.elapsed) / this.duration), this.#motion?.untilRest);
  }

  /** Draws `pose` back to where the move has got to on its way there. */
  apply(pose: WorkingPose): WorkingPose {
    if (this.done) return pose;
    const { from, share, coast } = this;
    const subject = this.#subject;
    if (subject) this.#placeOnOrbit(subject, pose, share, coast);
    pose.position.lerpVectors(from.position, pose.position, share);
    this.#turn.mix(from.quaternion, pose.quaternion, share, this.#axes, pose.quaternion);
    if (from.fov && pose.fov && from.fov !== pose.fov) pose.fov = lerp(from.fov, pose.fov, share);
    if (from.zoom && pose.zoom && from.zoom !== pose.zoom) pose.zoom = from.zoom * (pose.zoom / from.zoom) ** share;
    this.#motion?.addTo(pose, this.#axes.up, coast, share);
    if (subject) pose.position.copy(position);
    return pose;
  }

  /** Works out `position`. */
  #placeOnOrbit(subject: Vector3, goal: WorkingPose, share: number, coast: number): void {
    if (!this.#orbit) {
      this.#orbit = new Orbit(subject, this.from, this.#motion as PoseRate, this.#axes);
      if (!this.goalWatches || !isCentred(subject, goal, this.#axes)) this.#firstGoal = new WorkingPose().copy(goal);
      this.#orbit.place(goal, 0, 0, position);
      // Near half a turn, this tips the view the way that the orbit goes, and so keeps it on the subject.
      this.#turn.yaw = 0.1 * this.#orbit.turn.yaw;
    }
    const first = this.#firstGoal;
    this.#orbit.place(first ?? goal, share, coast, position);
    if (first) position.addScaledVector(goal.position, share).addScaledVector(first.position, -share);
  }
}
