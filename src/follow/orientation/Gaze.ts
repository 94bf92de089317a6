import { Vector3 } from 'three';
import { hermiteBetween } from '../../core/cubic.js';
import { clamp, wrap, wrapAngle } from '../../core/range.js';
import { normalize } from '../../math/direction.js';
import { Frame } from '../../math/Frame.js';
import { Place } from '../../path/Place.js';
import type { Rail } from './Rail.js';

/** The sines of 65° and 80°. Where a view steeper than the first also passes the second, the horizon gives way. */
const STEEP = 0.9063;
const OVERHEAD = 0.9848;
/** Right overhead, a point that strays by this share of its range has left the plan for its anchor behind. */
const STRAY = 0.2;
/** The steps of a survey, in radians as seen from the point. */
const STRIDE = 0.05;
const MOST_STRIDES = 4000;

const probe = /* @__PURE__ */ new Place();
const sight = /* @__PURE__ */ new Vector3();

/** A stretch of path that is steeply above or below the point, and the heading's gentle turn across it. */
interface Overpass {
  readonly point: Vector3;
  readonly from: number;
  readonly span: number;
  /** The heading at either end, and its slope there. Left out if the view never comes near the vertical. */
  readonly turn?: readonly [number, number, number, number];
}

/**
 * Faces a point from along a path. A level view would whip round as it passed right above the point, so there the
 * heading turns evenly across the whole steep stretch, and the horizon tilts instead.
 */
export class Gaze {
  readonly #rail: Rail;
  readonly #up: Vector3;
  /** Headings are measured from this frame's left toward its up; its forward is the path's up. */
  readonly #compass = new Frame();
  readonly #subjects: readonly (Vector3 | undefined)[] | undefined;
  #overpass: Overpass | undefined;

  /** `subjects` gives the point that is faced on each leg. Without it, any point is faced all along. */
  constructor(rail: Rail, subjects?: readonly (Vector3 | undefined)[]) {
    this.#rail = rail;
    this.#subjects = subjects;
    this.#up = rail.course.settings.up;
    this.#compass.forward.copy(this.#up);
    this.#compass.level(this.#up);
  }

  /**
   * Turns a located place to face `point`, which sets all but its `roll`. A pass overhead is planned for `anchor`, which
   * is where the point was when the view last was not steep; the further the point strays from it, the less that counts.
   */
  aim(place: Place, point: Vector3, anchor: Vector3): void {
    const { x, y, z } = normalize(sight.subVectors(point, place.position));
    const sine = Math.abs(x * this.#up.x + y * this.#up.y + z * this.#up.z);
    const onThePoint = x === 0 && y === 0 && z === 0;
    // On the point, or straight above it, the path's own frame is as good as any.
    if (onThePoint || sine > 1 - 1e-15) this.#rail.course.level(place);
    if (onThePoint) return;
    place.forward.copy(sight);
    place.level(sine > 1 - 1e-15 ? sight.cross(place.left) : this.#up);
    if (sine > STEEP) this.#passOver(place, point, anchor);
    else if (anchor !== point) anchor.copy(point);
  }

  #passOver(place: Place, point: Vector3, anchor: Vector3): void {
    const depth = (Math.abs(place.forward.dot(this.#up)) - STEEP) / (1 - STEEP);
    const trust = 1 - point.distanceTo(anchor) / (STRAY * depth * point.distanceTo(place.position));
    if (!(trust > 0)) return;
    const { length, closed } = this.#rail.course.spline;
    const lap = closed && length;
    if (
      !this.#overpass?.point.equals(anchor) ||
      Math.abs(shareOf(this.#overpass, place.distance, lap) - 0.5) > 0.5 + 1e-9
    ) {
      this.#overpass = this.#survey(place.distance, anchor);
    }
    const { turn } = this.#overpass;
    if (!turn) return;
    const heading = hermiteBetween(turn[0], turn[1], turn[2], turn[3], shareOf(this.#overpass, place.distance, lap));
    const { left, up } = this.#compass;
    sight.copy(up).multiplyScalar(Math.cos(heading)).addScaledVector(left, -Math.sin(heading));
    place.left.lerp(sight, trust);
    place.level(sight.crossVectors(place.forward, place.left));
  }

  #survey(distance: number, point: Vector3): Overpass {
    const { length } = this.#rail.course.spline;
    // The last waypoint of a stretch is looked up as part of the leg after it.
    const inside = this.#isSteep(distance, point) ? distance : distance - 1e-12 * length;
    let from = this.#edge(inside, -1, point);
    let span = this.#edge(inside, 1, point) - from;
    if (span >= length) [from, span] = [0, length];

    const tiny = 1e-6 * span;
    const end = from + span - 2 * tiny;
    const marks = [from + tiny];
    let overhead = false;
    for (let past = 2 * tiny; past < span - 2 * tiny; past += Math.max(this.#stride(point), span / MOST_STRIDES)) {
      marks.push(from + past);
      if (Math.abs(this.#look(from + past, point).dot(this.#up)) > OVERHEAD) overhead = true;
    }
    marks.push(end, end + tiny);
    const headings = marks.map((at) => this.#heading(at, point));
    const known = headings.filter((heading) => !Number.isNaN(heading));
    const overpass = { point: point.clone(), from, span };
    if (!overhead || known.length === 0) return overpass;

    const swept = known.reduce((total, heading, i) => total + (i && wrapAngle(heading - known[i - 1])), 0);
    const steepest = 3 * Math.max(Math.abs(swept), 1);
    const slopeAt = (i: number): number =>
      clamp(wrapAngle(headings[i + 1] - headings[i]) * 1e6 || 0, -steepest, steepest);
    const [leaving, arriving] = [slopeAt(0), slopeAt(headings.length - 2)];
    return { ...overpass, turn: [known[0] - leaving / 1e6, known[0] + swept + arriving / 1e6, leaving, arriving] };
  }

  /** Walks one way from inside the steep stretch, then closes in on where it ends. */
  #edge(start: number, direction: number, point: Vector3): number {
    const { length, closed } = this.#rail.course.spline;
    const room = closed ? length : direction > 0 ? length - start : start;
    let inside = 0;
    let outside = 0;
    while (this.#isSteep(start + direction * outside, point)) {
      inside = outside;
      if (inside >= room) break;
      outside = Math.min(inside + Math.max(this.#stride(point), inside / MOST_STRIDES, 1e-9 * length), room);
    }
    for (let halvings = 0; halvings < 50; halvings++) {
      const middle = (inside + outside) / 2;
      if (this.#isSteep(start + direction * middle, point)) inside = middle;
      else outside = middle;
    }
    return start + direction * inside;
  }

  /** The unit line of sight from a distance along the path. Leaves `probe` there. */
  #look(distance: number, point: Vector3): Vector3 {
    probe.distance = distance;
    return sight.subVectors(point, this.#rail.locate(probe)).normalize();
  }

  #stride(point: Vector3): number {
    return STRIDE * probe.position.distanceTo(point);
  }

  #isSteep(distance: number, point: Vector3): boolean {
    return (
      Math.abs(this.#look(distance, point).dot(this.#up)) > STEEP &&
      (!this.#subjects || this.#subjects[probe.leg]?.equals(point) === true)
    );
  }

  /** The heading of the line of sight, or NaN if that is vertical. */
  #heading(distance: number, point: Vector3): number {
    const along = this.#look(distance, point).dot(this.#compass.left);
    const across = sight.dot(this.#compass.up);
    return along * along + across * across > 1e-20 ? Math.atan2(across, along) : NaN;
  }
}

/** The share of the way across an overpass. On a closed path, which gives its `lap`, that may lie over the seam. */
function shareOf({ from, span }: Overpass, distance: number, lap: number | false): number {
  const past = distance - from - span / 2;
  return 0.5 + (lap ? wrap(past + lap / 2, lap) - lap / 2 : past) / span || 0;
}
