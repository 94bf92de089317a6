import { checkBoolean, checkPositive, checkRecord } from '../../input/check.js';
import { checkFov } from '../../path/waypoint.js';
import { readMatrix, turnYUp } from '../file/axes.js';
import { checkList } from '../file/numbers.js';
import { type Draft, onlyRoute, otherKeys, type Route } from '../file/Route.js';
import { closeInTime } from './closeInTime.js';

function readFrame(value: unknown, label: string, time: number): Draft {
  const { camera_to_world, fov } = checkRecord(value, label);
  const waypoint: Draft = { ...readMatrix(camera_to_world, `${label}.camera_to_world`), time };
  if (fov !== undefined) waypoint.fov = checkFov(fov, `${label}.fov`);
  turnYUp(waypoint);
  return waypoint;
}

/** The frames of a nerfstudio camera path. Its `keyframes` are passed over, as their layout differs between versions. */
export function readNerfstudio(json: Record<string, unknown>): Route[] {
  const frames = checkList(json.camera_path, 'camera_path');
  if (!frames.length) throw new RangeError('camera_path has no frames; add keyframes, and export the path again');
  return onlyRoute(() => {
    const fps =
      json.fps == null ? frames.length / checkPositive(json.seconds, 'seconds') : checkPositive(json.fps, 'fps');
    const waypoints = frames.map((frame, index) => readFrame(frame, `camera_path[${index}]`, index / fps));
    const closed = checkBoolean(json.is_cycle ?? false, 'is_cycle') && frames.length > 1;
    // A lap need not last a whole number of frames.
    const endsLap = typeof json.seconds === 'number' && Math.abs(json.seconds * fps - frames.length) < 0.999;
    if (closed) closeInTime(waypoints, endsLap ? (json.seconds as number) : frames.length / fps);
    return { waypoints, closed, ignored: otherKeys(json, ['camera_path', 'fps', 'seconds', 'is_cycle']) };
  });
}
