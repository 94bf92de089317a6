import { Quaternion, Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { Damper } from '../math/Damper.js';
import type { Viewport } from '../scene/Viewport.js';
import { aimRay } from './aimRay.js';
import type { Bounds } from './Bounds.js';

/** A subject that fills the screen may still lag by this share of the way to its edge. */
const LEAST_ROOM = 0.25;
/** A dead zone stops here, just short of the screen's edge. */
const ZONE_EDGE = 0.95;
/** The share of the room up to the screen's edge that a lag may use. */
const SPARING = 0.9;
/** Where a dead zone is dragged to depends on the way there, so that goes in steps of at most this share of the range. */
const DRAG_STEP = 0.015;
const MOST_STEPS = 30;
/** Velocities are smoothed over this many seconds. */
const PACE_LAG = 0.12;

const toView = /* @__PURE__ */ new Quaternion();
const ray = /* @__PURE__ */ new Vector3();
const stepEye = /* @__PURE__ */ new Vector3();
/** The subject and the camera with the guessed lead taken off, and the goal with it left on. */
const sureSubject = /* @__PURE__ */ new Vector3();
const sureEye = /* @__PURE__ */ new Vector3();
const leadGoal = /* @__PURE__ */ new Vector3();
const sight = /* @__PURE__ */ new Vector3();

/** Where on the screen a subject belongs, and how freely. Pairs are x and y, from −1 to 1. */
export interface Composition {
  readonly screen: readonly number[];
  readonly deadZone: readonly number[];
  readonly damping: number;
}

/**
 * Turns or slides a camera after a subject. It holds a point in the world, which is carried along as far as the camera
 * keeps pace with the subject. So a camera has no lag as it passes a still subject, or as it travels with a moving one.
 */
export class Composer {
  /** The camera's rotation. */
  readonly rotation = new Quaternion();
  /** The point that the subject drags along as it leaves the dead zone, and the rotation that faces it. */
  readonly #goal = new Vector3();
  readonly #goalRotation = new Quaternion();
  readonly #point = new Damper();
  /** Where the subject and the camera last were. */
  readonly #subject = new Vector3();
  readonly #eye = new Vector3();
  readonly #goalPace = new Damper();
  readonly #eyePace = new Damper();
  readonly #lead: Vector3;

  /**
   * `lead` is a live vector: how far the subject's bounds have been moved ahead, on a guess at its next step. A guess may
   * be wrong, so it drags the dead zone only while it lasts.
   */
  constructor(lead: Vector3) {
    this.#lead = lead;
  }

  /** Starts afresh, on a subject, from a rotation that tells which way round a view straight down is. */
  jump(subject: Vector3, eye: Vector3, rotation: Quaternion): void {
    this.#goalPace.jump(this.#subject.copy(subject));
    this.#eyePace.jump(this.#eye.copy(eye));
    this.#point.current.set(0, 0, 0);
    this.#point.jump(this.#goal.copy(subject));
    this.rotation.copy(this.#goalRotation.copy(rotation));
  }

  /** Lets `delta` seconds pass. `Infinity` only levels the view. */
  follow(bounds: Bounds, eye: Vector3, up: Vector3, viewport: Viewport, composition: Composition, delta: number): void {
    const { screen, deadZone, damping } = composition;
    const range = bounds.centre.distanceTo(eye);
    if (!(range > 0)) return;
    const hasZone = deadZone[0] > 0 || deadZone[1] > 0;
    // The camera is drawn back by as much as the subject, so that one which keeps pace sees it from the same side.
    sureSubject.copy(bounds.centre).addScaledVector(this.#lead, -hasZone);
    sureEye.copy(eye).addScaledVector(this.#lead, -hasZone);
    const travel = hasZone ? this.#subject.distanceTo(sureSubject) + this.#eye.distanceTo(sureEye) : 0;
    const steps = clamp(Math.ceil(travel / range / DRAG_STEP), 1, MOST_STEPS);
    for (let left = steps; left > 0; left--) {
      const subject = this.#subject.lerp(sureSubject, 1 / left);
      stepEye.lerpVectors(this.#eye, sureEye, 1 / left);
      if (delta < Infinity) this.#keepAngles(subject, stepEye, delta / steps);
      this.#eye.copy(stepEye);
      if (hasZone) this.#drag(this.#goal, subject, stepEye, up, viewport, composition, delta / steps);
    }
    if (!hasZone) this.#goal.copy(bounds.centre);
    leadGoal.copy(this.#goal);
    if (!sureEye.equals(eye)) this.#drag(leadGoal, bounds.centre, eye, up, viewport, composition, 0);
    if (delta < Infinity) this.#carry(leadGoal, eye, delta);
    const angle = angleToEdge(viewport, composition, range);
    const room = range * Math.sin(Math.max(angle - Math.asin(Math.min(bounds.radius / range, 1)), LEAST_ROOM * angle));
    sight.subVectors(this.#point.follow(leadGoal, delta < Infinity ? delta : 0, damping, room), eye);
    aimRay(this.rotation, rayThrough(viewport, screen[0], screen[1], sight.length()), sight.normalize(), up, delta);
  }

  /** As `follow`, for an orthographic camera, which keeps its rotation and slides its `eye`. The subject stays beyond its near plane. */
  slide(bounds: Bounds, eye: Vector3, viewport: Viewport, composition: Composition, delta: number): void {
    const { screen, deadZone, damping } = composition;
    const { left, right, bottom, top } = viewport;
    const halfWidth = (right - left) / 2;
    const halfHeight = (top - bottom) / 2;
    toView.copy(this.rotation).conjugate();
    this.#dragFlat(this.#goal, sureSubject.subVectors(bounds.centre, this.#lead), viewport, composition);
    leadGoal.copy(this.#goal);
    if (!sureSubject.equals(bounds.centre)) this.#dragFlat(leadGoal, bounds.centre, viewport, composition);
    this.#carry(leadGoal, eye, delta);
    const edge = Math.min(
      halfWidth * beyondZone(screen[0], deadZone[0]),
      halfHeight * beyondZone(screen[1], deadZone[1]),
    );
    const room = SPARING * Math.max(edge - bounds.radius, LEAST_ROOM * edge);
    sight.subVectors(this.#point.follow(leadGoal, delta, damping, room), eye).applyQuaternion(toView);
    sight.x -= left + halfWidth * (screen[0] + 1);
    sight.y -= bottom + halfHeight * (screen[1] + 1);
    sight.z = Math.max(sight.z + viewport.near + bounds.radius + room, 0);
    eye.add(sight.applyQuaternion(this.rotation));
  }

  /** Carries the point along with its goal, as far as the camera's velocity is like the goal's. */
  #carry(goal: Vector3, eye: Vector3, delta: number): void {
    if (!(delta > 0)) return;
    const current = meanVelocity(this.#goalPace, goal, delta, this.#point.current);
    const unlikeness = meanVelocity(this.#eyePace, eye, delta, ray).distanceToSquared(current) / current.lengthSq();
    current.multiplyScalar(unlikeness < 1 ? 1 - unlikeness : 0);
  }

  /**
   * Scales the dead zone's offset and the lag as the camera's own move has scaled its range, so that closing in on the
   * subject turns nothing. The lag has been carried along for part of that move.
   */
  #keepAngles(subject: Vector3, eye: Vector3, delta: number): void {
    const range = subject.distanceTo(eye);
    const ofZone = range / subject.distanceTo(this.#eye);
    const ofLag = range / subject.distanceTo(sight.copy(this.#eye).addScaledVector(this.#point.current, delta));
    if (ofZone !== 1 && ofZone < Infinity) this.#goal.lerp(subject, 1 - ofZone);
    if (ofLag !== 1 && ofLag < Infinity) this.#point.scaleAbout(subject, ofLag);
  }

  /** As `#drag`, for an orthographic camera, once `toView` is set. */
  #dragFlat(goal: Vector3, subject: Vector3, viewport: Viewport, { screen, deadZone }: Composition): void {
    const halfWidth = (viewport.right - viewport.left) / 2;
    const halfHeight = (viewport.top - viewport.bottom) / 2;
    sight.subVectors(subject, goal).applyQuaternion(toView);
    sight.x -= halfWidth * (intoZone(screen[0] + sight.x / halfWidth, screen[0], deadZone[0]) - screen[0]);
    sight.y -= halfHeight * (intoZone(screen[1] + sight.y / halfHeight, screen[1], deadZone[1]) - screen[1]);
    // Rounding must not keep a camera from coming to rest.
    if (sight.length() > 1e-9 * halfHeight) goal.add(sight.applyQuaternion(this.rotation));
  }

  /** Moves a goal just enough for a view of it to have the subject in the dead zone. */
  #drag(
    goal: Vector3,
    subject: Vector3,
    eye: Vector3,
    up: Vector3,
    viewport: Viewport,
    { screen, deadZone }: Composition,
    delta: number,
  ): void {
    const rotation = this.#goalRotation;
    const range = subject.distanceTo(eye);
    // The goal keeps to the subject's range. That turns nothing, but makes it pass by as the subject does.
    if (Math.abs(goal.distanceTo(eye) - range) > 1e-9 * range) goal.sub(eye).setLength(range).add(eye);
    aimRay(
      rotation,
      rayThrough(viewport, screen[0], screen[1], range),
      sight.subVectors(goal, eye).normalize(),
      up,
      delta,
    );
    sight.subVectors(subject, eye).applyQuaternion(rotation.conjugate());
    rotation.conjugate();
    const depth = viewport.isFlat ? 1 : Math.max(-sight.z, 1e-9 * range);
    const x = (2 * (sight.x / depth - viewport.left)) / (viewport.right - viewport.left) - 1;
    const y = (2 * (sight.y / depth - viewport.bottom)) / (viewport.top - viewport.bottom) - 1;
    const allowedX = intoZone(x, screen[0], deadZone[0]);
    const allowedY = intoZone(y, screen[1], deadZone[1]);
    if (Math.abs(x - allowedX) <= 1e-9 && Math.abs(y - allowedY) <= 1e-9 && sight.z < 0) return;
    rayThrough(viewport, allowedX, allowedY, range);
    aimRay(rotation, ray, sight.subVectors(subject, eye).normalize(), up, delta);
    goal
      .copy(rayThrough(viewport, screen[0], screen[1], range))
      .applyQuaternion(rotation)
      .multiplyScalar(range)
      .add(eye);
  }
}

/** Lets a damper follow a point, and sets `target` to its mean velocity meanwhile. */
function meanVelocity(damper: Damper, point: Vector3, delta: number, target: Vector3): Vector3 {
  target.copy(damper.value);
  return target.sub(damper.follow(point, delta, PACE_LAG)).divideScalar(-delta);
}

/** The nearest place in a dead zone, along one axis of the screen. */
function intoZone(place: number, centre: number, reach: number): number {
  const edge = Math.max(ZONE_EDGE, Math.abs(centre));
  return clamp(clamp(place, centre - reach, centre + reach), -edge, edge);
}

/** What is left between a dead zone and the nearer edge, along one axis of the screen. */
function beyondZone(centre: number, reach: number): number {
  return 1 - Math.max(intoZone(1, centre, reach), -intoZone(-1, centre, reach));
}

/** The direction, in a camera's axes, of what is shown at a place on the screen from a range. It is left in `ray`. */
function rayThrough(viewport: Viewport, x: number, y: number, range: number): Vector3 {
  viewport.pointAt(x, y, ray);
  ray.z = viewport.isFlat ? -Math.sqrt(Math.max(range * range - ray.lengthSq(), 0)) : -1;
  return ray.normalize();
}

/** The least angle between the dead zone and an edge of the screen. */
function angleToEdge(viewport: Viewport, { screen, deadZone }: Composition, range: number): number {
  let least = Infinity;
  for (let corner = 0; corner < 4; corner++) {
    const across = corner % 2 ? 1 : -1;
    const above = corner > 1 ? 1 : -1;
    const x = intoZone(across, screen[0], deadZone[0]);
    const y = intoZone(above, screen[1], deadZone[1]);
    sight.copy(rayThrough(viewport, x, y, range));
    least = Math.min(least, sight.distanceTo(rayThrough(viewport, across, y, range)));
    least = Math.min(least, sight.distanceTo(rayThrough(viewport, x, above, range)));
  }
  return SPARING * least;
}
