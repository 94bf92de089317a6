import { Matrix4, Quaternion, Ray, Vector3 } from 'three';
import type { Waypoint } from 'three-path-follower';
import type { ParsedPath } from 'three-path-follower/formats';
import { AXES, type Axis, nearestAxis, turnOf, type Up } from '../../axes.js';
import type { Capture, Layout } from '../../notes.js';
import { NERFSTUDIO } from '../lineUp.js';
import { meanTop } from './presets.js';

const FOCUS_STEPS = 50;

const layout = (name: string, up: Up, matrix = new Matrix4()): Layout => ({ name, up, matrix: matrix.toArray() });

const centreOf = (points: readonly Vector3[]): Vector3 =>
  points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);

/** The point that the cameras look at: again and again, the mean of the nearest points on their lines of sight. */
function focusOf(cameras: readonly Waypoint[]): Vector3 {
  const rays = cameras.map(
    ({ position, quaternion }) => new Ray(position, AXES['−Z'].clone().applyQuaternion(quaternion as Quaternion)),
  );
  let focus = centreOf(cameras.map(({ position }) => position));
  for (let step = 0; step < FOCUS_STEPS; step++)
    focus = centreOf(rays.map((ray) => ray.closestPointToPoint(focus, new Vector3())));
  return focus;
}

/** Before it trains, nerfstudio centres the cameras, levels their mean top, and scales them to within ±1. */
function nerfstudioLayout(cameras: readonly Waypoint[]): Layout {
  const positions = cameras.map(({ position }) => position);
  const matrix = new Matrix4()
    .makeRotationFromQuaternion(new Quaternion().setFromUnitVectors(meanTop(cameras), AXES['+Y']))
    .multiply(new Matrix4().makeTranslation(centreOf(positions).negate()));
  const reach = positions.reduce(
    (most, position) => Math.max(most, ...position.clone().applyMatrix4(matrix).toArray().map(Math.abs)),
    0,
  );
  const scale = 1 / (reach || 1);
  return layout(NERFSTUDIO, '+Z', matrix.premultiply(new Matrix4().makeScale(scale, scale, scale)));
}

/** Other trainers start from COLMAP's world, and a `transforms.json` may say how it was turned from there. */
function colmapLayouts(text: string): Layout[] {
  const rows = /"applied_transform"\s*:\s*\[((?:\s*\[[^\]]*\]\s*,?){3})/.exec(text)?.[1];
  const numbers = rows?.match(/[-+.\de]+/gi)?.map(Number);
  if (numbers?.length !== 12) return [];
  const applied = new Matrix4().fromArray([...numbers, 0, 0, 0, 1]).transpose();
  if (!(applied.determinant() > 0)) return [];
  const toColmap = turnOf('+Z').multiply(applied).invert();
  const up = nearestAxis(AXES['+Y'].clone().transformDirection(toColmap));
  return [layout('COLMAP’s', up, turnOf(up).multiply(toColmap))];
}

/** How a file's cameras, which were stood upright from `up`, lie in their splats. Other routes say nothing of that. */
export function captureOf(
  { format, waypoints }: { format: ParsedPath['format']; waypoints: readonly Waypoint[] },
  up: Axis,
  text: string,
): Capture | undefined {
  const ups: Record<string, Up> = {
    colmap: up,
    cameras: up,
    transforms: '+Z',
    nerfstudio: '+Z',
    supersplat: '−Y, as SuperSplat',
  };
  if (!ups[format]) return undefined;
  const layouts = [layout('the file’s own', ups[format])];
  if (format !== 'transforms') return { layouts };
  return {
    layouts: [...layouts, nerfstudioLayout(waypoints), ...colmapLayouts(text)],
    focus: focusOf(waypoints).toArray(),
  };
}
