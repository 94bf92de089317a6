import { Vector3 } from 'three';
import { floorsOf, type ObstaclesLike } from './Clearing.js';
import { type Course, pointsOf } from './Course.js';
import type { Goal } from './Goal.js';
import type { Pursuit } from './Pursuit.js';

/** A course is checked as this many straight steps. */
const STEPS = 64;
/** A flight that has only just been planned has taken on next to nothing of its subject's move, for this many seconds. */
const FRESH = 0.2;
/** The fewest seconds that a flight is planned again for. */
export const LANDING = 0.6;
/** No cast shows where there is floor, so a walk may be shifted by only this many eye heights before it lands. */
const SIDESTEP = 0.15;

const from = /* @__PURE__ */ new Vector3();
const to = /* @__PURE__ */ new Vector3();

/** The room round a course that keeps clear of obstacles. A moving subject draws the flight aside, and may use it up. */
export class Corridor {
  readonly #course: Course;
  readonly #goal: Goal;
  readonly #obstacles: ObstaclesLike;
  readonly #clearance: number;
  readonly #up: Vector3;
  #points: Vector3[] | undefined;

  constructor(course: Course, goal: Goal, obstacles: ObstaclesLike, clearance: number, up: Vector3) {
    this.#course = course;
    this.#goal = goal;
    this.#obstacles = obstacles;
    this.#clearance = clearance;
    this.#up = up;
  }

  /** Keeps only the part of a move that the camera can follow: on floors, the level part. */
  confine(move: Vector3): Vector3 {
    return floorsOf(this.#obstacles) ? move.projectOnPlane(this.#up) : move;
  }

  /** Whether the rest of the flight still keeps half of its clearance, and ends with its subject no worse hidden. */
  holds(pursuit: Pursuit): boolean {
    const { elapsed, duration } = this.#course.blend;
    const { shift } = pursuit;
    const harmless = this.#clearance / 4 / shift.length();
    if (elapsed < FRESH || harmless >= 1) return true;
    const sidestep = SIDESTEP * (floorsOf(this.#obstacles)?.eyeHeight ?? Infinity);
    if (shift.length() > sidestep && duration - elapsed > LANDING) return false;
    this.#points ??= pointsOf(this.#course, this.#goal.pose, STEPS);
    for (let step = Math.floor((STEPS * elapsed) / duration); step < STEPS; step++) {
      const share = pursuit.shareAt((duration * (step + 1)) / STEPS);
      from.copy(this.#points[step]).addScaledVector(shift, pursuit.shareAt((duration * step) / STEPS));
      if (share > harmless && !this.isClear(from, to.copy(this.#points[step + 1]).addScaledVector(shift, share)))
        return false;
    }
    const { pose, subject = pose.position } = this.#goal;
    const isSeen =
      this.#obstacles.cast(from.addVectors(pose.position, shift), to.addVectors(subject, shift), 0) === Infinity;
    return isSeen || this.#obstacles.cast(pose.position, subject, 0) < Infinity;
  }

  isClear(start: Vector3, end: Vector3): boolean {
    const radius = this.#clearance / 2;
    // A cast takes no notice of what it is touching as it starts.
    return this.#obstacles.getGap(end) > radius && this.#obstacles.cast(start, end, radius) === Infinity;
  }
}
