import { Vector3 } from 'three';
import type { WorkingPose } from '../scene/Pose.js';
import type { PoseBlend } from '../scene/PoseBlend.js';
import { SHORTEST_FRAME } from '../scene/PoseHistory.js';
import type { Corridor } from './Corridor.js';
import type { Course } from './Course.js';
import type { Departure, Goal } from './Goal.js';
import { type Move, mixValues } from './Move.js';
import { Pursuit } from './Pursuit.js';
import type { Values } from './Source.js';

/** Seconds in which a camera that is let go comes to rest. */
export const GLIDE = 0.5;
/** The least seconds between two plans. It doubles after each that fails, as a search that finds no way is slow. */
const PLANNING_PAUSE = 0.2;

const end = /* @__PURE__ */ new Vector3();
const rest = /* @__PURE__ */ new Vector3();

/** How a flight is to get to its goal. */
export interface FlightPlan {
  readonly goal: Goal;
  readonly course: Course;
  /** How closely the course keeps the goal's subject in view, from 0 to 1. */
  readonly watching: number;
  /** Set if there are obstacles. */
  readonly corridor: Corridor | undefined;
  /** Plans the rest afresh, given the subject's speed. Throws a `RangeError` if there is no way. */
  replan(from: Departure, speed: number): Flight;
}

/** A move to a view. One that frames a subject moves along with that. */
export class Flight implements Move {
  readonly goal: Goal;
  readonly blend: PoseBlend;
  /** How fast the goal is moving. */
  readonly velocity = new Vector3();
  readonly #plan: FlightPlan;
  readonly #values: Values;
  readonly #pursuit: Pursuit | undefined;
  /** How far the goal has moved, and the share by which its view has widened. */
  readonly #shift = new Vector3();
  #growth = 0;
  /** Whether the subject has gone where the flight cannot follow, so that only a new plan can meet it. */
  #isAstray = false;
  #pause = PLANNING_PAUSE;
  #nextPlanAt = PLANNING_PAUSE;

  constructor(plan: FlightPlan, values: Values) {
    const { goal, course, watching } = plan;
    this.goal = goal;
    this.blend = course.blend;
    this.#plan = plan;
    this.#values = { ...values };
    this.#pursuit = goal.framed && new Pursuit(goal.framed, goal.pose, course.blend, watching);
  }

  readSubject(target: Vector3): Vector3 | undefined {
    return this.goal.subject && target.addVectors(this.goal.subject, this.#pursuit?.travel ?? this.#shift);
  }

  /** Where its goal will be in a second. */
  foreseeGoal(target: Vector3): Vector3 {
    target.addVectors(this.goal.pose.position, this.#shift);
    return this.#pursuit ? target.add(this.#pursuit.velocity) : target;
  }

  /** Takes on the subject's move over the seconds that are about to be shown. Returns whether it is time for a new plan instead. */
  pursue(seconds: number): boolean {
    const pursuit = this.#pursuit;
    const { corridor } = this.#plan;
    if (!(pursuit && seconds > SHORTEST_FRAME)) return false;
    const isSteady = pursuit.follow(seconds);
    this.#isAstray ||= !isSteady || corridor?.holds(this.#shift, pursuit, seconds) === false;
    if (this.#isAstray && this.blend.elapsed >= this.#nextPlanAt) return true;
    this.velocity.copy(pursuit.velocity).multiplyScalar(this.#isAstray ? 0 : 1);
    if (!this.#isAstray) {
      this.#shift.copy(pursuit.shift);
      this.#growth = pursuit.growth;
    }
    corridor?.confine(this.#shift);
    corridor?.confine(this.velocity);
    return false;
  }

  /** The flight that takes over from one that is astray. If there is no way for now, this one goes on to the goal that it had. */
  replan(from: Departure): Flight {
    const pursuit = this.#pursuit as Pursuit;
    try {
      const flight = this.#plan.replan(from, pursuit.velocity.length());
      (flight.#pursuit as Pursuit).teleports = pursuit.teleports;
      return flight;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.#nextPlanAt = this.blend.elapsed + this.#pause;
      this.#pause *= 2;
      this.velocity.set(0, 0, 0);
      return this;
    }
  }

  advance(seconds: number): void {
    const { corridor } = this.#plan;
    this.blend.elapsed += seconds;
    if (!(corridor && this.blend.done && this.velocity.lengthSq() > 0)) return;
    // The camera glides on as its goal was going, unless there is no room to.
    end.addVectors(this.goal.pose.position, this.#shift);
    if (!corridor.isClear(end, rest.copy(end).addScaledVector(this.velocity, GLIDE / 2))) this.velocity.set(0, 0, 0);
  }

  pose(target: WorkingPose, ahead = 0): WorkingPose {
    const { done, elapsed } = this.blend;
    const share = done ? 1 : (this.#pursuit?.shareAt(elapsed, this.#shift) ?? 0);
    target.copy(this.goal.pose);
    if (!done) this.#plan.course.apply(target);
    target.position.addScaledVector(this.#shift, share).addScaledVector(this.velocity, share * ahead);
    if (!target.fov) target.zoom /= 1 + share * this.#growth;
    return target;
  }

  mixValues(target: Record<string, number>): void {
    mixValues(this.#values, this.goal.values, this.blend.share, target);
  }
}
