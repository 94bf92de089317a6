import { Quaternion, Vector3 } from 'three';
import type { Waypoint } from 'three-path-follower';
import type { ParsedPath } from 'three-path-follower/formats';
import { AXES, type Axis, nearestAxis } from '../../axes.js';

/** How the tools of robotics and Blender, whose worlds are Z up, head the third coordinate. */
const Z_UP_HEADING = /^(?:p|t|p_\w+|(?:.*\W)?(?:pose?\W+position|translation|location))[\W_]*z\b/i;
/** By how much of a mean cosine the orientations must favour one axis over the usual one. */
const CLEARLY = 0.25;
/** Rows. More than this cannot be edited by hand, and would slow the page. */
const LONG_RECORDING = 50_000;

/** Whether a file says where the photographs of a capture were taken. */
export const isPhotos = ({ format }: ParsedPath): boolean => ['colmap', 'cameras', 'transforms'].includes(format);

/** The mean direction of the cameras' tops. */
export const meanTop = (cameras: readonly Waypoint[]): Vector3 =>
  cameras
    .reduce(
      (sum, { quaternion }) => sum.add(AXES['+Y'].clone().applyQuaternion(quaternion as Quaternion)),
      new Vector3(),
    )
    .normalize();

/** The body's axis that stays nearest to one of the world's, and the mean cosine between them. */
export function steadiestAxis({ waypoints }: ParsedPath, world: Axis): { axis: Axis; cosine: number } {
  const turns = waypoints.flatMap(({ quaternion }) => quaternion ?? []);
  const [mean, inBody, inverse] = [new Vector3(), new Vector3(), new Quaternion()];
  for (const turn of turns)
    mean.addScaledVector(inBody.copy(AXES[world]).applyQuaternion(inverse.copy(turn).invert()), 1 / turns.length);
  const axis = nearestAxis(mean);
  return { axis, cosine: AXES[axis].dot(mean) };
}

/** Which way is up, going by the file's layout, or else by the axis about which its body turns. */
export function presetUp(parsed: ParsedPath): Axis {
  const { headings, columns } = parsed;
  // Photographs are taken upright, whichever way their world lies.
  if (isPhotos(parsed)) return nearestAxis(meanTop(parsed.waypoints));
  const [aboutY, aboutZ] = [steadiestAxis(parsed, '+Y'), steadiestAxis(parsed, '+Z')];
  const heading = headings[columns.z ?? -1] ?? '';
  const isBareTum = headings.length === 8 && heading === 'column 4' && columns.qw === 7;
  return isBareTum || Z_UP_HEADING.test(heading) || aboutZ.cosine > aboutY.cosine + CLEARLY ? '+Z' : '+Y';
}

/** Whether the file says that it is a loop, or is an untimed line that ends one ordinary step from its start. */
export function presetClosed({ closed, waypoints }: ParsedPath): boolean {
  if (closed || waypoints.length < 20 || waypoints.some(({ time }) => time !== undefined)) return closed;
  const steps = waypoints.map(({ position }, index) =>
    position.distanceTo((waypoints.at(index - 1) ?? waypoints[0]).position),
  );
  const gap = steps[0];
  return gap < 1.5 * steps.sort((a, b) => a - b)[steps.length >> 1];
}

/** On for what a GPS recorded, as against a line drawn on a map, and for very long recordings. */
export function presetSmoothing({ origin, format, waypoints }: ParsedPath): boolean {
  const isRecorded = waypoints.some(({ time }) => time !== undefined) || (format === 'gpx' && waypoints.length > 50);
  return (origin !== undefined && isRecorded) || waypoints.length > LONG_RECORDING;
}
