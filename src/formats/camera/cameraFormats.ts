import { startsWithRecord } from '../file/foreign.js';
import type { CameraSettings } from '../file/options.js';
import type { JsonFormat, RecognisedFile } from '../file/PathFormat.js';
import { onlyRoute } from '../file/Route.js';
import { readSplatCameras, readTransforms } from './readCapture.js';
import { isColmap, readColmap } from './readColmap.js';
import { isKitti, readKitti } from './readKitti.js';
import { readNerfstudio } from './readNerfstudio.js';
import { readSuperSplat } from './readSuperSplat.js';

/** A list of records may have a `rotation` too, as three angles or a quaternion. */
const startsWithMatrix = (json: unknown): boolean => [Object(json)[0]?.rotation].flat(2).length > 4;

/** The camera files that are JSON. */
export const CAMERA_FORMATS: JsonFormat<CameraSettings>[] = [
  { format: 'nerfstudio', fits: (json) => 'camera_path' in json, mark: /"camera_path"\s*:/, read: readNerfstudio },
  { format: 'supersplat', fits: (json) => 'animTracks' in json, mark: /"animTracks"\s*:/, read: readSuperSplat },
  {
    format: 'transforms',
    fits: ({ frames }) => startsWithRecord(frames, 'transform_matrix'),
    mark: /"transform_matrix"\s*:/,
    read: readTransforms,
  },
  {
    format: 'cameras',
    fits: (json) => startsWithMatrix(json) && (startsWithRecord(json, 'img_name') || startsWithRecord(json, 'fy')),
    mark: /"img_name"\s*:/,
    read: readSplatCameras,
  },
];

/** Recognises the camera files that are lines of numbers. */
export function recognisePoses(text: string, settings: CameraSettings): RecognisedFile | undefined {
  if (isColmap(text)) return { format: 'colmap', readRoutes: () => onlyRoute(() => readColmap(text, settings)) };
  return isKitti(text) ? { format: 'kitti', readRoutes: () => onlyRoute(() => readKitti(text)) } : undefined;
}
