import { Box2, type Curve, type Path, type Shape, ShapeUtils, Vector2, type Vector2Like } from 'three';
import { lerp } from '../core/lerp.js';
import { checkSigned, outOfRange, wrongType } from '../input/check.js';

/** A cross-section, with x to the left of the path and y up. A list of points is closed if its last is its first. */
export type ShapeInput = Shape | readonly (Vector2Like | ArrayLike<number>)[];

/** A sharper turn than this, in radians, is a hard edge. So twelve sides look round, and eight do not. */
const CREASE = 0.55;
/** The default tolerance, as a share of the profile's size. */
export const FINENESS = 1 / 500;
/** A curve of a `Shape` is measured in this many steps, and is then drawn with no more than `MOST_STEPS`. */
const SURVEY_STEPS = 32;
const MOST_STEPS = 256;

/** A vertex of a profile. A hard edge has two, one with each side's normal. */
interface ProfileVertex {
  readonly point: Vector2;
  readonly normal: Vector2;
  readonly u: number;
}

/** What each ring of a surface is a copy of. */
export interface Section {
  readonly vertices: readonly ProfileVertex[];
  /** The index of each vertex that an edge joins to the next one. */
  readonly edges: readonly number[];
  readonly isClosed: boolean;
}

/** The cross-section of a sweep, at a width of 1. */
export class Profile implements Section {
  readonly vertices: ProfileVertex[] = [];
  readonly edges: number[] = [];
  readonly box = new Box2();
  /** The longer side of its box. */
  readonly size: number;
  /** How far its farthest point is from the path. */
  reach = 0;
  longestEdge = 0;
  isClosed = false;

  /** A `Shape`'s curves are followed to within `tolerance`. A bad shape is refused. */
  constructor(shape: ShapeInput, tolerance?: number) {
    if (Array.isArray(shape)) {
      const points = readOutline(shape, 'shape');
      this.#add(facesOutward(points) ? points : points.reverse());
    } else {
      if (!Array.isArray((shape as Shape).curves)) wrongType('shape', shape, 'a Shape or an array of points');
      for (const [i, path] of [shape as Shape, ...((shape as Shape).holes ?? [])].entries()) {
        const label = i === 0 ? 'shape' : `shape.holes[${i - 1}]`;
        const points = trace(path, tolerance ?? FINENESS * sizeOf(readOutline(path.getPoints(), label)));
        const outline = readOutline([...points, ...points.slice(0, 1)], label);
        this.#add(ShapeUtils.isClockWise(outline) === i > 0 ? outline : outline.reverse());
      }
    }
    this.size = sizeOf([this.box.min, this.box.max]);
  }

  /**
   * The same section with a vertex where an edge passes the path. A fold moves only the inner end of such an edge,
   * which would otherwise take the middle of the road along with it.
   */
  splitAtPath(): Section {
    const starts = new Set(this.edges);
    const vertices: ProfileVertex[] = [];
    const edges: number[] = [];
    for (const [i, from] of this.vertices.entries()) {
      vertices.push(from);
      if (!starts.has(i)) continue;
      edges.push(vertices.length - 1);
      const to = this.vertices[i + 1];
      if (from.point.dot(to.point) >= 0) continue;
      vertices.push(nearestToPath(from, to));
      edges.push(vertices.length - 1);
    }
    return { vertices, edges, isClosed: this.isClosed };
  }

  /** Adds an outline whose faces are to its right. */
  #add(points: Vector2[]): void {
    const sides = points.slice(1).map(({ x, y }, i) => new Vector2(y - points[i].y, points[i].x - x));
    const isClosed = points[0].equals(points[sides.length]);
    const perimeter = sides.reduce((sum, side) => sum + side.length(), 0);
    const blends = (side: Vector2, other?: Vector2): other is Vector2 => !!other && side.angleTo(other) < CREASE;
    // The longer side counts for more, so that a flat face beside a rounded corner stays flat.
    const normalOf = (side: Vector2, other?: Vector2): Vector2 =>
      (blends(side, other) ? side.clone().add(other) : side.clone()).normalize();
    let passed = 0;
    sides.forEach((side, i) => {
      const before = sides[isClosed && i === 0 ? sides.length - 1 : i - 1];
      const after = sides[isClosed ? (i + 1) % sides.length : i + 1];
      if (i === 0 || !blends(side, before))
        this.vertices.push({ point: points[i], normal: normalOf(side, before), u: passed / perimeter });
      passed += side.length();
      this.edges.push(this.vertices.length - 1);
      this.vertices.push({ point: points[i + 1], normal: normalOf(side, after), u: passed / perimeter });
      this.longestEdge = Math.max(this.longestEdge, side.length());
    });
    this.isClosed = isClosed;
    for (const point of points) {
      this.box.expandByPoint(point);
      this.reach = Math.max(this.reach, point.length());
    }
  }
}

function nearestToPath(from: ProfileVertex, to: ProfileVertex): ProfileVertex {
  const side = to.point.clone().sub(from.point);
  const share = -from.point.dot(side) / side.lengthSq();
  return {
    point: from.point.clone().lerp(to.point, share),
    normal: from.normal.clone().lerp(to.normal, share).normalize(),
    u: lerp(from.u, to.u, share),
  };
}

function sizeOf(points: Vector2[]): number {
  const { x, y } = new Box2().setFromPoints(points).getSize(new Vector2());
  return Math.max(x, y);
}

/** Checks and copies points. Repeats are left out, and an end that is within rounding of the start is put on it. */
function readOutline(given: readonly unknown[], label: string): Vector2[] {
  const all = Array.from(given, (value, i) => {
    const point = Object(value);
    if (!('x' in point ? !point.z : point.length === 2))
      wrongType(`${label}[${i}]`, value, 'a Vector2, {x, y} or [x, y]');
    const [x, y] = 'x' in point ? [point.x, point.y] : point;
    return new Vector2(checkSigned(x, `${label}[${i}].x`), checkSigned(y, `${label}[${i}].y`));
  });
  const rounding = 1e-9 * sizeOf(all);
  const points = all.filter((point, i) => i === 0 || point.distanceTo(all[i - 1]) > rounding);
  if (points.length < 2) outOfRange(`the number of different points in ${label}`, points.length, '2 or more');
  if (points[0].distanceTo(points[points.length - 1]) <= rounding) points[points.length - 1] = points[0];
  return points;
}

/** Whether the right of an outline is its top, if its ends are well apart as a road's are, or else its outside. */
function facesOutward(points: Vector2[]): boolean {
  const across = points[0].x - points[points.length - 1].x;
  const { min, max } = new Box2().setFromPoints(points);
  return Math.abs(across) > (max.x - min.x) / 2 ? across > 0 : !ShapeUtils.isClockWise(points);
}

/** Points along each curve of a path: as many as an arc of the same length and turn needs, to be near and look smooth. */
function trace(path: Path, tolerance: number): Vector2[] {
  return path.curves.flatMap((curve: Curve<Vector2>) => {
    const survey = curve.getPoints(SURVEY_STEPS);
    const steps = survey.slice(1).map((point, i) => point.clone().sub(survey[i]));
    const turns = steps.slice(1).map((step, i) => Math.abs(Math.atan2(step.cross(steps[i]), step.dot(steps[i]))));
    const turn = SURVEY_STEPS * Math.max(...turns);
    const count = Math.max(1, (2 * turn) / CREASE, Math.sqrt((curve.getLength() * turn) / (8 * tolerance)));
    return curve.getPoints(Math.min(Math.ceil(count), MOST_STEPS));
  });
}
