import { Vector3 } from 'three';
import { hermiteBetween } from '../core/cubic.js';
import { lerp } from '../core/lerp.js';
import { clamp, wrap, wrapAngle } from '../core/range.js';
import { normalize } from '../math/direction.js';
import { falloff } from '../math/falloff.js';
import type { Quat } from '../math/Quat.js';
import { lastWhere } from '../math/search.js';
import { PathSample } from '../path/PathSample.js';
import type { Placement, Spot } from './Placement.js';

/** The sines of 65°, 75° and 80°. Over a stretch steeper than the first, the horizon gives way as its peak goes from the second to the third. */
export const STEEP_VIEW = 0.9063;
export const NEARLY_OVERHEAD = 0.9659;
export const OVERHEAD = 0.9848;
/** A view with a greater sine is straight up or down, but for rounding. */
const VERTICAL = 1 - 1e-15;
/** Right overhead, a point that strays by this share of its range has left the plan for its anchor behind. */
const STRAY = 0.2;
/** The longest step of a survey, in radians as seen from the point. */
const SURVEY_STEP = 0.05;
const MOST_STEPS = 4000;
/** The share of a stretch over which a slope is measured. */
const TINY = 1e-6;
/** The edge of a steep stretch is found to one part in this many of a step. */
const EDGE_STEPS = 2 ** 50;

const probe = /* @__PURE__ */ new PathSample();
const sight = /* @__PURE__ */ new Vector3();

/** A stretch of path that is steeply above or below the point, and the heading's gentle turn across it. */
interface Overpass {
  readonly point: Vector3;
  readonly from: number;
  readonly span: number;
  /** The heading at either end, and its slope there. */
  readonly turn: readonly [number, number, number, number];
  /** How far the horizon gives way, from 0 to 1. */
  readonly give: number;
}

/**
 * Faces a point from along a path. A level view would whip round as it passed right above the point, so there the
 * heading turns evenly across the whole steep stretch, and the horizon tilts instead.
 */
export class LookAtSolver {
  readonly placement: Placement;
  readonly #up: Vector3;
  readonly #subjectOn: ((place: PathSample) => Vector3 | undefined) | undefined;
  #overpass: Overpass | undefined;

  /** `subjectOn` gives the point that is faced from each place, where a pass over it is planned. Without it, one point is faced all along. */
  constructor(placement: Placement, subjectOn?: (place: PathSample) => Vector3 | undefined) {
    this.placement = placement;
    this.#subjectOn = subjectOn;
    this.#up = placement.frames.up;
  }

  /**
   * The rotation that takes +Z toward `point`, or with none along the path, from a sample placed at a spot. A pass overhead is planned for any
   * `anchor`, such as where the point was when the view became steep. The further it strays from that, the less that counts.
   */
  face(spot: Spot, sample: PathSample, point: Vector3 | undefined, anchor: Vector3 | undefined, target: Quat): Quat {
    const placement = this.placement;
    if (!point) placement.faceAhead(sample);
    else if (!placement.aimAboutOwnUp?.(spot, sample, point)) this.#aim(sample, point, anchor);
    return sample.lean(placement.rollAt(spot, sample)).toQuaternion(target);
  }

  #aim(sample: PathSample, point: Vector3, anchor: Vector3 | undefined): void {
    const sine = Math.abs(normalize(sample.forward.subVectors(point, sample.position)).dot(this.#up));
    if (sine < VERTICAL && sample.forward.lengthSq() > 0) sample.level(this.#up);
    else this.#aimWithNoHeading(sample);
    const planned = sine > STEEP_VIEW && (this.#subjectOn?.(sample) ?? anchor);
    if (planned) this.#passOver(sample, point, planned);
  }

  /** On the point, or straight above it, the path's own frame is as good as any. */
  #aimWithNoHeading(sample: PathSample): void {
    sight.copy(sample.forward);
    this.placement.frames.level(sample);
    if (sight.lengthSq() === 0) return;
    sample.forward.copy(sight);
    sample.level(sight.cross(sample.left));
  }

  #passOver(sample: PathSample, point: Vector3, anchor: Vector3): void {
    const depth = (Math.abs(sample.forward.dot(this.#up)) - STEEP_VIEW) / (1 - STEEP_VIEW);
    const trust = falloff(point.distanceTo(anchor) / (depth * point.distanceTo(sample.position)), STRAY / 4, STRAY);
    if (!(trust > 0)) return;
    const { length, closed } = this.placement.frames.geometry.spline;
    const lap = closed && length;
    if (
      !(this.#overpass && (this.#subjectOn || this.#overpass.point.equals(anchor))) ||
      Math.abs(shareOf(this.#overpass, sample.distance, lap) - 0.5) > 0.5 + 1e-9
    ) {
      this.#overpass = this.#survey(sample.distance, anchor);
    }
    const { turn, give } = this.#overpass;
    if (!give) return;
    const heading = hermiteBetween(turn[0], turn[1], turn[2], turn[3], shareOf(this.#overpass, sample.distance, lap));
    const { left, forward } = this.placement.frames.compass.zero;
    sight.copy(left).multiplyScalar(Math.cos(heading)).addScaledVector(forward, -Math.sin(heading));
    sample.swingLeft(sight, trust * give);
  }

  #survey(distance: number, point: Vector3): Overpass {
    const length = this.placement.frames.geometry.spline.length;
    // The last waypoint of a stretch is looked up as part of the leg after it.
    const inside = this.#stepFrom(distance, point) ? distance : distance - 1e-12 * length;
    let from = this.#edge(inside, -1, point);
    let span = this.#edge(inside, 1, point) - from;
    if (span >= length) [from, span] = [0, length];

    const headings: number[] = [];
    let peak = 0;
    let swept = 0;
    const visit = (share: number): number => {
      const step = this.#stepFrom(from + share * span, point) / span;
      const heading = this.placement.frames.compass.headingOf(sight);
      peak = Math.max(peak, Math.abs(sight.dot(this.#up)));
      swept += wrapAngle(heading - headings[0] - swept) || 0;
      if (!Number.isNaN(heading)) headings.push(heading);
      return Math.max(step, 1 / MOST_STEPS);
    };
    visit(TINY);
    for (let share = 2 * TINY; share < 1 - 2 * TINY; ) share += visit(share);
    visit(1 - 2 * TINY);
    visit(1 - TINY);

    const steepest = 3 * Math.max(Math.abs(swept), 1);
    const [leaving, arriving] = [0, headings.length - 2].map((i) =>
      clamp(wrapAngle(headings[i + 1] - headings[i]) / TINY || 0, -steepest, steepest),
    );
    const turn = [headings[0] - leaving * TINY, headings[0] + swept + arriving * TINY, leaving, arriving] as const;
    const give = span && headings.length && falloff(peak, OVERHEAD, NEARLY_OVERHEAD);
    return { point: point.clone(), from, span, turn, give };
  }

  /** Walks one way from inside the steep stretch, then closes in on where it ends. */
  #edge(start: number, direction: number, point: Vector3): number {
    const { length, closed } = this.placement.frames.geometry.spline;
    const room = closed ? length : direction > 0 ? length - start : start;
    let inside = 0;
    let outside = 0;
    for (let step = this.#stepFrom(start, point); step && inside < room; ) {
      inside = outside;
      outside = Math.min(inside + Math.max(step, inside / MOST_STEPS, 1e-9 * length), room);
      step = this.#stepFrom(start + direction * outside, point);
    }
    const placeAt = (step: number): number => start + direction * lerp(inside, outside, step / EDGE_STEPS);
    return placeAt(lastWhere((step) => this.#stepFrom(placeAt(step), point) > 0, 0, EDGE_STEPS));
  }

  /** How far a survey may step from a distance without passing over an edge, or 0 outside a steep stretch. Leaves the line of sight in `sight`. */
  #stepFrom(distance: number, point: Vector3): number {
    const position = this.placement.placeAt(distance, probe);
    const subject = this.#subjectOn ? this.#subjectOn(probe) : point;
    const range = sight.subVectors(subject ?? point, position).length();
    const margin = Math.abs(sight.normalize().dot(this.#up)) - STEEP_VIEW;
    return subject && margin > 0 ? range * Math.min(margin + SURVEY_STEP / 20, SURVEY_STEP) : 0;
  }
}

/** The share of the way across an overpass. On a closed path, which gives its `lap`, that may lie over the seam. */
function shareOf({ from, span }: Overpass, distance: number, lap: number | false): number {
  const past = distance - from - span / 2;
  return 0.5 + (lap ? wrap(past + lap / 2, lap) - lap / 2 : past) / span || 0;
}
