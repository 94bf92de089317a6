import type { NerfstudioOptions } from 'three-path-follower/formats';
import { tell, working } from '../notices.js';
import type { ShotDocument } from '../ShotDocument.js';
import type { Studio } from '../Studio.js';
import { download } from './download.js';
import type { ExportJob, ExportResult } from './exportWorker.js';
import { shotCode } from './shotCode.js';

export function saveJSON(shot: ShotDocument): void {
  download('shot.json', JSON.stringify(shot), 'application/json');
}

/** Makes a file in a worker, so that the page stays alive, and shows a notice that can cancel it meanwhile. */
async function exportInWorker(shot: ShotDocument, job: ExportJob, name: string, type: string): Promise<void> {
  const worker = new Worker(new URL('./exportWorker.ts', import.meta.url), { type: 'module' });
  let cancel = (): void => {};
  const made = new Promise<ExportResult | null>((resolve) => {
    cancel = () => resolve(null);
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve({ failure: message || 'the exporter did not load. Reload the page' });
    worker.postMessage([JSON.stringify(shot), job]);
  });
  const result = await working(`Making ${name}`, made, cancel).finally(() => worker.terminate());
  if (result && 'failure' in result) throw new Error(result.failure);
  if (result) download(name, result.content, type);
}

/** Saves a `.glb` with a camera that is animated through one lap. */
export function exportGltf({ shot, world }: Studio): Promise<void> {
  return exportInWorker(shot, { format: 'gltf', radius: world.reach.radius }, 'shot.glb', 'model/gltf-binary');
}

/** Saves one lap as the frames that nerfstudio's `ns-render camera-path` renders. */
export function exportNerfstudio(shot: ShotDocument, options: NerfstudioOptions): Promise<void> {
  return exportInWorker(shot, { format: 'nerfstudio', options }, 'camera_path.json', 'application/json');
}

/** Puts the shot's code on the clipboard, or where the browser forbids that, in a file. */
export async function copyCode(shot: ShotDocument): Promise<void> {
  const code = shotCode(shot);
  try {
    await navigator.clipboard.writeText(code);
    tell('Copied. Paste it where your camera is in scope.');
  } catch {
    download('shot.js', code, 'text/javascript');
    tell('The browser would not allow copying, so the code was saved as shot.js.');
  }
}
