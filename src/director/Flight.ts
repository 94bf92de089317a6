import { Vector3 } from 'three';
import type { WorkingPose } from '../scene/Pose.js';
import type { PoseBlend } from '../scene/PoseBlend.js';
import type { Corridor } from './Corridor.js';
import type { Course } from './Course.js';
import type { Departure, Goal } from './Goal.js';
import { type Move, mixValues } from './Move.js';
import { Pursuit } from './Pursuit.js';
import type { Values } from './Source.js';

/** Seconds in which a camera that is let go comes to rest. */
export const GLIDE = 0.5;

const end = /* @__PURE__ */ new Vector3();
const rest = /* @__PURE__ */ new Vector3();

/** What a flight among obstacles needs in order to meet a moving subject. */
export interface Avoidance {
  readonly corridor: Corridor;
  /** Plans the rest afresh, given the subject's speed. Throws a `RangeError` if there is no way. */
  replan(from: Departure, speed: number): Flight;
}

/** A move to a view. One that frames a subject moves along with that. */
export class Flight implements Move {
  readonly goal: Goal;
  readonly blend: PoseBlend;
  /** How fast the goal is moving. */
  readonly velocity = new Vector3();
  /** Whether its subject has drawn it toward an obstacle, so that it must be planned again. */
  isAstray = false;
  readonly #values: Values;
  readonly #course: Course;
  readonly #pursuit: Pursuit | undefined;
  readonly #avoidance: Avoidance | undefined;
  /** How far the goal has moved. */
  readonly #shift = new Vector3();
  #hasGivenUp = false;

  /** `watching` is how closely the course keeps the goal's subject in view, from 0 to 1. */
  constructor(goal: Goal, course: Course, values: Values, watching: number, avoidance?: Avoidance) {
    this.goal = goal;
    this.blend = course.blend;
    this.#values = { ...values };
    this.#course = course;
    this.#pursuit = goal.framed && new Pursuit(goal.framed, course.blend.duration, watching);
    this.#avoidance = avoidance;
  }

  readSubject(target: Vector3): Vector3 | undefined {
    return this.goal.subject && target.addVectors(this.goal.subject, this.#shift);
  }

  advance(seconds: number): void {
    const pursuit = this.#pursuit;
    const corridor = this.#avoidance?.corridor;
    this.blend.elapsed += seconds;
    if (!pursuit || this.#hasGivenUp) return;
    pursuit.advance(seconds);
    this.#shift.copy(pursuit.shift);
    this.velocity.copy(pursuit.velocity);
    if (!corridor) return;
    corridor.confine(this.#shift);
    corridor.confine(this.velocity);
    this.isAstray = !this.blend.done && !corridor.holds(pursuit);
    if (this.blend.done) this.#stopShortOfWalls(corridor);
  }

  /** The flight that takes over from one that is astray. If there is no way, it is this one, which follows its subject no further. */
  replan(from: Departure): Flight {
    try {
      return (this.#avoidance as Avoidance).replan(from, this.velocity.length());
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.#hasGivenUp = true;
      this.isAstray = false;
      this.velocity.set(0, 0, 0);
      return this;
    }
  }

  pose(target: WorkingPose, ahead = 0): WorkingPose {
    const { done, elapsed } = this.blend;
    const share = done ? 1 : (this.#pursuit?.shareAt(elapsed) ?? 0);
    target.copy(this.goal.pose);
    if (!done) this.#course.apply(target);
    target.position.addScaledVector(this.#shift, share).addScaledVector(this.velocity, share * ahead);
    return target;
  }

  mixValues(target: Record<string, number>): void {
    mixValues(this.#values, this.goal.values, this.blend.share, target);
  }

  /** The camera glides on as its goal was going, unless there is no room to. */
  #stopShortOfWalls(corridor: Corridor): void {
    end.addVectors(this.goal.pose.position, this.#shift);
    if (!corridor.isClear(end, rest.copy(end).addScaledVector(this.velocity, GLIDE / 2))) this.velocity.set(0, 0, 0);
  }
}
