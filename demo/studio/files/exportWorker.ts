import { expose } from 'comlink';
import { type NerfstudioOptions, toNerfstudio } from 'three-path-follower/formats';
import { follow, readSavedShot } from '../ShotDocument.js';
import { bakeGltf } from './bakeGltf.js';

/** Each makes a file's content from a shot's JSON text. */
const exporters = {
  gltf: (saved: string, radius: number): Promise<BlobPart> => bakeGltf(readSavedShot(JSON.parse(saved)), radius),
  nerfstudio: (saved: string, options: NerfstudioOptions): string =>
    JSON.stringify(toNerfstudio(follow(readSavedShot(JSON.parse(saved))), options)),
};

export type Exporters = typeof exporters;

expose(exporters);
