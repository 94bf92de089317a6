import { MathUtils } from 'three';
import { checkPositive, checkRecord } from '../../input/check.js';
import { fovOf } from '../../math/lens.js';
import { checkFov } from '../../path/waypoint.js';
import { findPose, HALF_TURN_ABOUT_X, narrowFov, readMatrix, refuseMatrix, turnYUp } from '../file/axes.js';
import { checkList, checkNumbers } from '../file/numbers.js';
import type { CameraSettings } from '../file/options.js';
import { type Draft, onlyRoute, otherKeys, type Route } from '../file/Route.js';
import { sortByName } from './sortByName.js';

type JsonRecord = Record<string, unknown>;

const CAMERA_KEYS = ['img_name', 'position', 'rotation', 'height', 'fy'];
const FRAME_KEYS = ['frames', 'file_path', 'transform_matrix', 'camera_model'];
const LENS_KEYS = ['w', 'h', 'fl_x', 'fl_y', 'camera_angle_x', 'camera_angle_y'];

/** The degrees that a picture spans, from two keys of a record: its size and its focal length, both in pixels. */
function readFov(lens: JsonRecord, label: string, ...keys: [size: string, focal: string]): number | undefined {
  if (keys.some((key) => lens[key] == null)) return undefined;
  const [size, focal] = keys.map((key) => checkPositive(lens[key], `${label}.${key}`));
  return fovOf(size / focal);
}

/** The vertical fov of a frame of `transforms.json`. Older files give only an angle across, and perhaps no size. */
function frameFov(lens: JsonRecord, label: string, aspect: number): number | undefined {
  // A panorama has no lens that a perspective camera could copy.
  if (lens.camera_model === 'EQUIRECTANGULAR') return undefined;
  const positive = (key: string): number => checkPositive(lens[key], `${label}.${key}`);
  const fov = readFov(lens, label, 'h', lens.fl_y == null ? 'fl_x' : 'fl_y');
  if (fov) return fov;
  if (lens.camera_angle_y != null) return MathUtils.radToDeg(positive('camera_angle_y'));
  if (lens.camera_angle_x == null) return undefined;
  const shape = lens.w && lens.h ? positive('w') / positive('h') : aspect;
  return narrowFov(MathUtils.radToDeg(positive('camera_angle_x')), shape);
}

function photoAt(pose: Draft, name: unknown, fov: number | undefined, label: string): Draft {
  if (name != null) pose.name = String(name).trim();
  if (fov !== undefined) pose.fov = checkFov(fov, `the fov of ${label}`);
  return pose;
}

/** The `transforms.json` of nerfstudio or instant-ngp: three's camera axes, in a Z-up world. */
export function readTransforms(json: JsonRecord, { aspect }: CameraSettings): Route[] {
  const frames = checkList(json.frames, 'frames');
  const shared = Object.fromEntries([...LENS_KEYS, 'camera_model'].map((key) => [key, json[key]]));
  return onlyRoute(() => {
    const waypoints = frames.map((value, index) => {
      const label = `frames[${index}]`;
      const frame = { ...shared, ...checkRecord(value, label) };
      const pose = readMatrix(frame.transform_matrix, `${label}.transform_matrix`);
      turnYUp(pose);
      return photoAt(pose, frame.file_path, frameFov(frame, label, aspect), label);
    });
    sortByName(waypoints);
    const ignored = otherKeys({ ...json, ...(frames[0] as JsonRecord) }, [...FRAME_KEYS, ...LENS_KEYS]);
    return { waypoints, closed: false, ignored };
  });
}

/** The `cameras.json` of Gaussian splatting: cameras with +Y down and +Z forward, in COLMAP's world. */
export function readSplatCameras(json: unknown, { up }: CameraSettings): Route[] {
  const cameras = checkList(json, 'the file');
  return onlyRoute(() => {
    const waypoints = cameras.map((value, index) => {
      const label = `cameras[${index}]`;
      const camera = checkRecord(value, label);
      const [position, rotation] = [checkNumbers(camera.position, `${label}.position`, 3), `${label}.rotation`];
      const turn = checkNumbers(checkList(camera.rotation, rotation).flat(), rotation, 9);
      const rows = position.flatMap((offset, row) => [...turn.slice(3 * row, 3 * row + 3), offset]);
      const pose = findPose(rows) ?? refuseMatrix(rotation);
      pose.quaternion.multiply(HALF_TURN_ABOUT_X);
      if (up === 'z') turnYUp(pose);
      return photoAt(pose, camera.img_name, readFov(camera, label, 'height', 'fy'), label);
    });
    sortByName(waypoints);
    return { waypoints, closed: false, up, ignored: otherKeys(cameras[0] as JsonRecord, CAMERA_KEYS) };
  });
}
