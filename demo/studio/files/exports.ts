import { PerspectiveCamera } from 'three';
import { WaypointPath } from 'three-path-follower';
import { bakeClip } from 'three-path-follower/formats';
import { tell } from '../notices.js';
import { DEFAULT_FOV, follow, type ShotDocument } from '../ShotDocument.js';
import { download } from './download.js';
import { shotCode } from './shotCode.js';

export function saveJSON(shot: ShotDocument): void {
  download('shot.json', JSON.stringify(shot), 'application/json');
}

/** Saves a `.glb` with a camera that is animated through one pass. */
export async function exportGltf(shot: ShotDocument): Promise<void> {
  const { GLTFExporter } = await import('three/addons/exporters/GLTFExporter.js');
  const camera = new PerspectiveCamera(DEFAULT_FOV, 16 / 9, shot.camera.near, shot.camera.far);
  camera.name = 'Camera';
  const clip = bakeClip(follow(shot, camera));
  const zooms = new Set(shot.path.waypoints.flatMap(({ fov }) => fov ?? [])).size > 1;
  clip.tracks = clip.tracks.filter(({ name }) => !name.endsWith('.fov'));
  const glb = await new GLTFExporter().parseAsync(camera, { binary: true, animations: [clip] });
  download('shot.glb', glb as ArrayBuffer, 'model/gltf-binary');
  if (zooms) tell('glTF cannot animate the fov, so its camera keeps the first one. JSON and code keep the zoom.');
}

/** Puts the shot's code on the clipboard, or where the browser forbids that, in a file. */
export async function copyCode(shot: ShotDocument): Promise<void> {
  const code = shotCode(shot.toJSON(), follow({ path: new WaypointPath(), options: {} }).toJSON());
  try {
    await navigator.clipboard.writeText(code);
    tell('Copied. Paste it where your camera is in scope.');
  } catch {
    download('shot.js', code, 'text/javascript');
    tell('The browser would not allow copying, so the code was saved as shot.js.');
  }
}
