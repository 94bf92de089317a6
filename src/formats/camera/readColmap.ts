import { Quaternion, Vector3 } from 'three';
import { checkWhole, outOfRange } from '../../input/check.js';
import { HALF_TURN_ABOUT_X, turnYUp } from '../file/axes.js';
import { checkCount } from '../file/limits.js';
import { firstDataLine, linesOf, valuesIn } from '../file/lines.js';
import { readDecimal } from '../file/numbers.js';
import type { CameraSettings } from '../file/options.js';
import type { Draft, RouteContent } from '../file/Route.js';
import { sortByName } from './sortByName.js';

const COLUMNS = ['IMAGE_ID', 'QW', 'QX', 'QY', 'QZ', 'TX', 'TY', 'TZ', 'CAMERA_ID'];
const HEADER = /IMAGE_ID\W+QW\W+QX\W+QY\W+QZ\W+TX\W+TY\W+TZ/i;
/** An image's line, and in it the name. */
const IMAGE = /^(?:[^\s,;]+[\s,;]+){9}(.*[^\s,;])/;
const BARE_IMAGE = /^\d+(?: +[-+.\de]+){7} +\d+ +.+\.[a-z]{3,4}$/i;

/** Whether a text is COLMAP's `images.txt`, by its header or, with none, by its first line. */
export function isColmap(text: string): boolean {
  const { above, line } = firstDataLine(text);
  return HEADER.test(above + line) || (!/\S/.test(above) && BARE_IMAGE.test(line));
}

/** The file says how to take the world into the camera, so the camera's pose is the inverse. */
function readImage(line: string, place: string): Draft {
  const values = valuesIn(line, COLUMNS.length);
  const [id, qw, qx, qy, qz, tx, ty, tz] = COLUMNS.map((column, at) => readDecimal(values[at], `${place}: ${column}`));
  checkWhole(id, `${place}: IMAGE_ID`, 0, 2 ** 32);
  const name = IMAGE.exec(line)?.[1];
  if (!name) throw new TypeError(`${place}: NAME is missing`);
  const quaternion = new Quaternion(qx, qy, qz, qw);
  const length = quaternion.length();
  if (!(Math.abs(length - 1) < 0.05)) outOfRange(`${place}: the length of the quaternion`, length, '1');
  const position = new Vector3().sub(new Vector3(tx, ty, tz).applyQuaternion(quaternion.normalize().invert()));
  return { position, quaternion: quaternion.multiply(HALF_TURN_ABOUT_X), name };
}

/** The cameras in COLMAP's `images.txt`, in the order of their images' names. */
export function readColmap(text: string, { up }: CameraSettings): RouteContent {
  const waypoints: Draft[] = [];
  let followsImage = false;
  for (const [number, line] of linesOf(text)) {
    if (line.startsWith('#') || HEADER.test(line.slice(0, 200))) continue;
    // An image's second line has three numbers for each of its points, but editors strip it where it is empty.
    const values = valuesIn(line, 12);
    const isPoints: boolean =
      followsImage && values.length % 3 === 0 && values.every((value) => !Number.isNaN(Number(value)));
    followsImage = values.length > 0 && !isPoints;
    if (followsImage) checkCount(waypoints.push(readImage(line, `line ${number}`)), 'images');
  }
  if (!waypoints.length) throw new RangeError('it lists no images');
  sortByName(waypoints);
  if (up === 'z') waypoints.forEach(turnYUp);
  return { waypoints, closed: false, up, ignored: ['IMAGE_ID', 'CAMERA_ID', 'POINTS2D'] };
}
