import { type Line, type LineLoop, type LineSegments, Vector3 } from 'three';
import { wrongType } from '../../input/check.js';
import { readPoint } from '../../input/points.js';
import type { Waypoint } from '../../path/waypoint.js';
import { checkCount } from '../file/limits.js';
import { chainSegments, type Segment } from './chainSegments.js';

/** The vertices that a line draws, in the order of drawing. */
function drawnPoints({ geometry: { attributes, index, drawRange } }: Line): Vector3[] {
  const end = Math.min((index ?? attributes.position)?.count ?? 0, drawRange.start + drawRange.count);
  return Array.from({ length: end - drawRange.start }, (_, drawn) => {
    const vertex = index ? index.getX(drawRange.start + drawn) : drawRange.start + drawn;
    return readPoint(new Vector3().fromBufferAttribute(attributes.position, vertex), `the line's vertex ${vertex}`);
  });
}

function joinSegments(points: Vector3[]): Vector3[] {
  const segments = points.flatMap((end, index): Segment[] => (index % 2 ? [[points[index - 1], end]] : []));
  const [chain = [], ...others] = chainSegments(points, segments);
  if (!others.length) return chain;
  throw new RangeError(`the line branches or has gaps: its segments make ${others.length + 1} pieces, and not one`);
}

/**
 * Waypoints along a `Line`, `LineLoop` or `LineSegments`, in world coordinates. Segments may be in any order. A loop
 * repeats its first point, which a closed path takes as no new leg. Throws if the line is empty, or not in one piece.
 */
export function waypointsFromLine(line: Line): Waypoint[] {
  if (!line?.isLine) wrongType('line', line, 'a Line, LineLoop or LineSegments');
  const drawn = drawnPoints(line);
  const points = (line as LineSegments).isLineSegments ? joinSegments(drawn) : drawn;
  if (!points.length) throw new RangeError('the line is empty: it draws nothing');
  if ((line as LineLoop).isLineLoop && !points[0].equals(points[points.length - 1])) points.push(points[0].clone());
  checkCount(points.length, 'points');
  line.updateWorldMatrix(true, false);
  return points.map((point) => ({ position: point.applyMatrix4(line.matrixWorld) }));
}
