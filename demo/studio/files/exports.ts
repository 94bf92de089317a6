import type { Remote } from 'comlink';
import type { NerfstudioOptions } from 'three-path-follower/formats';
import { Job } from '../Job.js';
import { tell } from '../notices.js';
import type { ShotDocument } from '../ShotDocument.js';
import type { Studio } from '../Studio.js';
import { download, downloadShot } from './download.js';
import type { Exporters } from './exportWorker.js';
import { shotCode } from './shotCode.js';

export function saveJSON(shot: ShotDocument, name: string): void {
  downloadShot(JSON.stringify(shot), name);
}

/** Makes a file in a worker, so that the page stays alive, and shows a notice that can cancel it meanwhile. */
async function exportInWorker(
  name: string,
  type: string,
  make: (api: Remote<Exporters>) => Promise<BlobPart>,
): Promise<void> {
  const job = new Job<Exporters>(() => new Worker(new URL('./exportWorker.ts', import.meta.url), { type: 'module' }));
  const content = await job.callWithNotice(`Making ${name}`, make).finally(() => job.stop());
  if (content) download(name, content, type);
}

/** Saves a `.glb` with a camera that is animated through one lap. */
export function exportGltf({ shot, world }: Studio, name: string): Promise<void> {
  return exportInWorker(`${name}.glb`, 'model/gltf-binary', (api) =>
    api.gltf(JSON.stringify(shot), world.reach.radius),
  );
}

/** Saves one lap as the frames that nerfstudio's `ns-render camera-path` renders. */
export function exportNerfstudio(shot: ShotDocument, options: NerfstudioOptions, name: string): Promise<void> {
  return exportInWorker(`${name} camera_path.json`, 'application/json', (api) =>
    api.nerfstudio(JSON.stringify(shot), options),
  );
}

/** Puts the shot's code on the clipboard, or where the browser forbids that, in a file. */
export async function copyCode({ shot, world }: Studio, name: string): Promise<void> {
  const code = shotCode(shot, world.shownModel);
  try {
    await navigator.clipboard.writeText(code);
    tell('Copied. Paste it where your camera is in scope.');
  } catch {
    download(`${name}.js`, code, 'text/javascript');
    tell(`The browser would not allow copying, so the code was saved as ${name}.js.`);
  }
}
