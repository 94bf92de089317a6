import { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { isFlat, pannedFlat } from '../scene/keepToSubject.js';
import type { ViewAxes } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import { PoseBlend } from '../scene/PoseBlend.js';
import { PoseRate } from '../scene/PoseRate.js';
import { type DollyZoom, dollyZoom } from '../scene/tracking.js';
import { pointsOf, straightCourse } from './Course.js';
import type { Sights } from './findSights.js';

/** A flight dips below its ends and its subject by no more than this share of the subject's height above them. */
const DIP = 0.005;
/** That is checked at this many steps. */
const STEPS = 32;

const straight = /* @__PURE__ */ new WorkingPose();
const shift = /* @__PURE__ */ new Vector3();
const part = /* @__PURE__ */ new Vector3();

/**
 * A flight's positions round the point that it looks at. The range and that point take the shortest way as van Wijk and
 * Nuij measure it, by how much the picture changes: the range goes by ratio, and grows for a long pan.
 */
export class Swoop {
  /** The flight as it would be round the first point, with an even change of range. It gives the rotation too. */
  readonly blend: PoseBlend;
  /** The point that it last looked at. */
  readonly point = new Vector3();
  readonly #straight: PoseBlend;
  readonly #sights: Sights;
  readonly #axes: ViewAxes;
  readonly #startRange: number;
  readonly #endRange: number;
  /** The length of that shortest way. */
  readonly #span: number;
  /** How fast the range's logarithm is falling at first. That dies away by ratio too, or it could go through the subject. */
  readonly #closing: number;
  readonly #keepSize: DollyZoom;
  /** The share of its height that is the straight line's. */
  #levelling = 0;

  /** Makes a swoop from the constructor's arguments, and levels it if it would sink under the ground. */
  static plan(...flight: ConstructorParameters<typeof Swoop>): Swoop {
    const [start, , end, { up }, sights] = flight;
    const swoop = new Swoop(...flight);
    const looksUp = (point: Vector3, { position }: WorkingPose): boolean => point.dot(up) > position.dot(up);
    const maySink = looksUp(sights.from, start) || looksUp(sights.to, end);
    // A swoop remembers the way round that it has taken, so the trial is made on another.
    if (maySink && !isFlat(end)) swoop.#levelling = new Swoop(...flight).#leastLevelling(end);
    return swoop;
  }

  constructor(
    start: WorkingPose,
    motion: PoseRate,
    end: WorkingPose,
    axes: ViewAxes,
    sights: Sights,
    duration: number,
  ) {
    const [first, last] = [sights.from.distanceTo(start.position), sights.to.distanceTo(end.position)];
    const outward = start.position.clone().sub(sights.from);
    this.#closing = isFlat(start) ? 0 : Math.min(motion.velocity.dot(outward) / outward.lengthSq(), 0);
    const velocity = motion.velocity.clone().addScaledVector(outward, -this.#closing);
    this.blend = new PoseBlend(start, axes, duration, Object.assign(new PoseRate(), motion, { velocity }), sights.from);
    this.#straight = new PoseBlend(start, axes, duration, motion);
    this.#sights = sights;
    this.#axes = axes;
    this.#startRange = first;
    this.#endRange = last;
    this.#span = Math.max(2 * Math.asinh(Math.hypot(sights.pan, last - first) / (2 * Math.sqrt(first * last))), 1e-6);
    this.#keepSize = dollyZoom(start.fov, first, end.fov, last, sights.weight);
  }

  /** Changes a copy of the goal's pose into the pose at the blend's `elapsed`. */
  apply(pose: WorkingPose): void {
    const { from, to, weight } = this.#sights;
    const { share, elapsed, coast } = this.blend;
    const early = Math.sinh((1 - share) * this.#span) / this.#startRange;
    const late = Math.sinh(share * this.#span) / this.#endRange;
    const range = (Math.exp(this.#closing * coast * (1 - share)) * Math.sinh(this.#span)) / (early + late);
    const flat = isFlat(this.blend.from);
    const panned = flat ? pannedFlat(share, this.blend.from, pose) : late / (early + late);
    const plannedZoom = this.blend.from.zoom * (pose.zoom / this.blend.from.zoom) ** share;
    this.#straight.elapsed = elapsed;
    if (weight < 1 || this.#levelling) this.#straight.apply(straight.copy(pose));
    pose.position.sub(to).add(from);
    this.blend
      .apply(pose)
      .position.sub(from)
      .multiplyScalar(range / lerp(this.#startRange, this.#endRange, share));
    pose.position.add(this.point.lerpVectors(from, to, panned));
    if (flat) this.#carryOnScreen(pose, plannedZoom);
    if (weight < 1) pose.position.lerp(straight.position, 1 - weight);
    if (this.#levelling) this.#level(pose);
    this.#keepSize(pose, range, share);
  }

  /** A view that tilts up while it is still far off would go under the ground. This tries the flight, and says how much to level it. */
  #leastLevelling(end: WorkingPose): number {
    const { up } = this.#axes;
    const line = straightCourse(this.#straight);
    const [own, level] = [this, line].map((course) => pointsOf(course, end, STEPS).map((point) => point.dot(up)));
    const subject = this.#sights.to.dot(up);
    const floor = lerp(Math.min(own[0], own[STEPS], subject), subject, -DIP);
    const shares = own.map((height, i) =>
      height < Math.min(floor, level[i]) ? (floor - height) / (level[i] - height) : 0,
    );
    return Math.min(Math.max(...shares), 1);
  }

  /** Draws a pose's height toward that of `straight`, and tilts it to keep its point. */
  #level({ position, quaternion }: WorkingPose): void {
    const { up, nose } = this.#axes;
    const before = shift.subVectors(this.point, position).angleTo(up);
    position.addScaledVector(up, this.#levelling * part.subVectors(straight.position, position).dot(up));
    const tilt = this.#sights.weight * (shift.subVectors(this.point, position).angleTo(up) - before);
    quaternion.setTurned(quaternion, part.copy(nose.left).applyQuaternion(quaternion), tilt).normalize();
  }

  /**
   * With no perspective, the first motion dies away as it is seen on the screen. Carried on in the world, a zoom would
   * magnify it until the subject was lost.
   */
  #carryOnScreen({ position, quaternion, zoom }: WorkingPose, plannedZoom: number): void {
    const { from, to } = this.#sights;
    const scale = Math.min(this.blend.from.zoom / zoom, 1);
    // The drift, and the slide that the first zoom gives whatever is off centre, look no larger than they did at the start.
    shift.subVectors(position, this.point).multiplyScalar(scale - 1);
    shift.addScaledVector(part.subVectors(from, to), scale * Math.log(zoom / plannedZoom));
    shift.addScaledVector(part.subVectors(this.point, to), plannedZoom / zoom - 1);
    position.add(shift.projectOnPlane(part.copy(this.#axes.nose.forward).applyQuaternion(quaternion)));
  }
}
