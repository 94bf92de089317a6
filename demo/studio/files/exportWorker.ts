import { type NerfstudioOptions, toNerfstudio } from 'three-path-follower/formats';
import { follow, readSavedShot } from '../ShotDocument.js';
import { bakeGltf } from './bakeGltf.js';

/** What to make of a shot. */
export type ExportJob = { format: 'gltf'; radius: number } | { format: 'nerfstudio'; options: NerfstudioOptions };

/** The file's content, or why there is none. */
export type ExportResult = { content: BlobPart } | { failure: string };

async function make(saved: string, job: ExportJob): Promise<BlobPart> {
  const shot = readSavedShot(JSON.parse(saved));
  return job.format === 'gltf' ? bakeGltf(shot, job.radius) : JSON.stringify(toNerfstudio(follow(shot), job.options));
}

self.onmessage = ({ data: [saved, job] }: MessageEvent<[string, ExportJob]>): void => {
  const reply = (result: ExportResult): void => self.postMessage(result);
  make(saved, job).then(
    (content) => reply({ content }),
    (error: Error) => reply({ failure: error.message }),
  );
};
