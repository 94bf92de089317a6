import { type Triangle, Vector3 } from 'three';
import { clamp } from '../core/range.js';

/** A point that misses a triangle by this share of its size still counts as on it, so that none slips between two. */
export const EDGE_SLACK = 1e-9;

const along = /* @__PURE__ */ new Vector3();
const edge = /* @__PURE__ */ new Vector3();
const between = /* @__PURE__ */ new Vector3();
const normal = /* @__PURE__ */ new Vector3();
const onSegment = /* @__PURE__ */ new Vector3();
const onTriangle = /* @__PURE__ */ new Vector3();
const away = /* @__PURE__ */ new Vector3();
const nearest = /* @__PURE__ */ new Vector3();
const weights = /* @__PURE__ */ new Vector3();

/** Whether a point is on a triangle, or straight off its face. */
export function isOverTriangle(point: Vector3, triangle: Triangle): boolean {
  return triangle.getBarycoord(point, weights) !== null && Math.min(weights.x, weights.y, weights.z) >= -EDGE_SLACK;
}

/** How far a point is from the segment between two others. */
function distanceToSegment(point: Vector3, start: Vector3, end: Vector3): number {
  along.subVectors(end, start);
  between.subVectors(point, start);
  const share = clamp(between.dot(along) / along.lengthSq() || 0, 0, 1);
  return between.addScaledVector(along, -share).length();
}

/** How far a point is from the polyline through some others. It stops at any part that is near `enough`. */
export function distanceToLine(point: Vector3, line: readonly Vector3[], enough = 0): number {
  let least = Infinity;
  for (let i = 1; i < line.length && least > enough; i++)
    least = Math.min(least, distanceToSegment(point, line[i - 1], line[i]));
  return least;
}

/** How far some points stray from the chord between the first and the last. */
export function bulgeOf(points: readonly Vector3[]): number {
  const last = points.length - 1;
  let bulge = 0;
  for (let i = 1; i < last; i++) bulge = Math.max(bulge, distanceToSegment(points[i], points[0], points[last]));
  return bulge;
}

/**
 * Whether a plane is found that keeps all of `points`, and so their convex hull, `gap` from a triangle. For two points
 * the answer is exact. For more, the plane is the one that is best for the chord from the first to the last.
 */
export function hullClearsTriangle(points: readonly Vector3[], triangle: Triangle, gap: number): boolean {
  const { a, b, c } = triangle;
  const start = points[0];
  const end = points[points.length - 1];
  normal.subVectors(b, a).cross(edge.subVectors(c, a)).normalize();
  if (between.subVectors(start, a).dot(normal) < 0) normal.negate();
  if (allBeyond(points, a, normal, gap)) return true;

  const startHeight = between.subVectors(start, a).dot(normal);
  const endHeight = between.subVectors(end, a).dot(normal);
  away.set(Infinity, 0, 0);
  if (endHeight < 0) {
    onSegment.lerpVectors(start, end, startHeight / (startHeight - endHeight));
    if (triangle.containsPoint(onSegment)) return false;
  }
  keepNearer(start, triangle.closestPointToPoint(start, onTriangle));
  keepNearer(end, triangle.closestPointToPoint(end, onTriangle));
  tryEdge(start, end, a, b);
  tryEdge(start, end, b, c);
  tryEdge(start, end, c, a);
  return away.length() >= gap && (points.length === 2 || allBeyond(points, nearest, away.normalize(), gap));
}

function allBeyond(points: readonly Vector3[], origin: Vector3, direction: Vector3, gap: number): boolean {
  for (const point of points) if (between.subVectors(point, origin).dot(direction) < gap) return false;
  return true;
}

/** If two points are the nearest pair so far, notes the triangle's in `nearest`, and the way from it in `away`. */
function keepNearer(ofSegment: Vector3, ofTriangle: Vector3): void {
  if (!(ofSegment.distanceToSquared(ofTriangle) < away.lengthSq())) return;
  away.subVectors(ofSegment, ofTriangle);
  nearest.copy(ofTriangle);
}

/** The nearest points of two segments: solve for their lines, then clamp to each in turn. */
function tryEdge(start: Vector3, end: Vector3, from: Vector3, to: Vector3): void {
  along.subVectors(end, start);
  edge.subVectors(to, from);
  between.subVectors(start, from);
  const alongSq = along.lengthSq();
  const edgeSq = edge.lengthSq();
  const shared = along.dot(edge);
  const alongOffset = along.dot(between);
  const edgeOffset = edge.dot(between);
  const first = clamp((shared * edgeOffset - alongOffset * edgeSq) / (alongSq * edgeSq - shared ** 2) || 0, 0, 1);
  const ofEdge = clamp((shared * first + edgeOffset) / edgeSq, 0, 1);
  const ofSegment = clamp((shared * ofEdge - alongOffset) / alongSq || 0, 0, 1);
  keepNearer(onSegment.lerpVectors(start, end, ofSegment), onTriangle.lerpVectors(from, to, ofEdge));
}
