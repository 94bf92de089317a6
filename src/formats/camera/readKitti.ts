import { outOfRange } from '../../input/check.js';
import { findPose, HALF_TURN_ABOUT_X, refuseMatrix } from '../file/axes.js';
import { checkCount } from '../file/limits.js';
import { firstDataLine, linesOf, valuesIn } from '../file/lines.js';
import { readDecimal } from '../file/numbers.js';
import type { Draft, RouteContent } from '../file/Route.js';
import { namesCoordinates } from '../table/headings.js';

/** Whether a text has no header, and starts with the twelve numbers of a pose. */
export function isKitti(text: string): boolean {
  const { above, line } = firstDataLine(text);
  const numbers = valuesIn(line).map(Number);
  return numbers.length === 12 && !!findPose(numbers) && !namesCoordinates(valuesIn(above));
}

/** KITTI poses: a row-major 3×4 matrix a line, with +Y down and +Z forward in both the world and the camera. */
export function readKitti(text: string): RouteContent {
  const waypoints: Draft[] = [];
  for (const [number, line] of linesOf(text)) {
    const values = valuesIn(line, 100);
    if (!values.length || line.startsWith('#')) continue;
    if (values.length !== 12) outOfRange(`line ${number}: the count of numbers`, values.length, '12');
    const rows = values.map((value, column) => readDecimal(value, `line ${number}, column ${column + 1}`));
    const { position, quaternion } = findPose(rows) ?? refuseMatrix(`line ${number}`);
    position.set(position.x, 0 - position.y, 0 - position.z);
    waypoints.push({ position, quaternion: quaternion.premultiply(HALF_TURN_ABOUT_X).multiply(HALF_TURN_ABOUT_X) });
    checkCount(waypoints.length, 'poses');
  }
  return { waypoints, closed: false };
}
