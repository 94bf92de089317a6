import { Vector3 } from 'three';
import { floorsOf, type ObstaclesLike } from './Clearing.js';
import { type Course, pointsOf } from './Course.js';
import type { Goal } from './Goal.js';
import type { Pursuit } from './Pursuit.js';

/** A course is checked as this many straight steps. */
const STEPS = 64;
/** On floors, the eye's height and the subject's may each be out by this many eye heights. */
const UNEVEN = 0.2;

const from = /* @__PURE__ */ new Vector3();
const to = /* @__PURE__ */ new Vector3();
const level = /* @__PURE__ */ new Vector3();
const below = /* @__PURE__ */ new Vector3();

/** The room round a course that keeps clear of obstacles. A moving subject draws the flight aside, and may use it up. */
export class Corridor {
  readonly #course: Course;
  readonly #goal: Goal;
  readonly #obstacles: ObstaclesLike;
  readonly #clearance: number;
  readonly #up: Vector3;
  /** 0 unless the obstacles are floors. */
  readonly #eyeHeight: number;
  #points: Vector3[] | undefined;

  constructor(course: Course, goal: Goal, obstacles: ObstaclesLike, clearance: number, up: Vector3) {
    this.#course = course;
    this.#goal = goal;
    this.#obstacles = obstacles;
    this.#clearance = clearance;
    this.#up = up;
    this.#eyeHeight = floorsOf(obstacles)?.eyeHeight ?? 0;
  }

  /** Keeps only the part of a move that the camera can follow: on floors, the level part. */
  confine(move: Vector3): Vector3 {
    return this.#eyeHeight ? move.projectOnPlane(this.#up) : move;
  }

  /**
   * Whether the flight can go from the shift that it has `taken` to its pursuit's in the next `seconds`, keep half of
   * its clearance to the end, and have its subject no worse hidden there.
   */
  holds(taken: Vector3, pursuit: Pursuit, seconds: number): boolean {
    const { elapsed, duration } = this.#course.blend;
    const shift = this.confine(level.copy(pursuit.shift));
    if (shift.distanceTo(pursuit.shift) > UNEVEN * this.#eyeHeight) return false;
    const harmless = this.#clearance / 4 / Math.max(shift.length(), taken.length());
    if (harmless >= 1) return true;
    this.#pointAt(elapsed, from).addScaledVector(taken, pursuit.shareAt(elapsed, taken));
    for (let time = elapsed + seconds; time < duration * (1 + 1 / STEPS) + seconds; time += duration / STEPS) {
      const share = pursuit.shareAt(time, shift);
      this.#pointAt(time, to).addScaledVector(shift, share);
      if (share > harmless && !this.isClear(from, to)) return false;
      from.copy(to);
    }
    const { pose, subject = pose.position } = this.#goal;
    const isSeen = this.#obstacles.cast(from, to.addVectors(subject, pursuit.travel), 0) === Infinity;
    return isSeen || this.#obstacles.cast(pose.position, subject, 0) < Infinity;
  }

  /** Whether the camera can take a straight step. */
  isClear(start: Vector3, end: Vector3): boolean {
    const obstacles = this.#obstacles;
    const eyeHeight = this.#eyeHeight;
    const radius = this.#clearance / 2;
    // A cast takes no notice of what it is touching as it starts.
    if (!(obstacles.getGap(end) > radius && obstacles.cast(start, end, radius) === Infinity)) return false;
    const height = eyeHeight && obstacles.cast(end, below.copy(end).addScaledVector(this.#up, -2 * eyeHeight), 0);
    return Math.abs(height - eyeHeight) <= UNEVEN * eyeHeight;
  }

  #pointAt(time: number, target: Vector3): Vector3 {
    this.#points ??= pointsOf(this.#course, this.#goal.pose, STEPS);
    const place = STEPS * Math.min(time / this.#course.blend.duration, 1);
    const step = Math.min(Math.floor(place), STEPS - 1);
    return target.lerpVectors(this.#points[step], this.#points[step + 1], place - step);
  }
}
