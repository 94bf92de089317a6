import { Group, PerspectiveCamera, Scene, Vector3 } from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { bakeClip, gltfLensPlugin } from 'three-path-follower/formats';
import { DEFAULT_FOV, follow, type ShotContent } from '../ShotDocument.js';

/** How far the baked camera may stray, as a share of the move's size. */
const TOLERANCE = 1e-5;
/** How many times its own size a move may be from the origin, before float32 keys begin to lose it. */
const FAR = 10;

/** A `.glb` with a camera that is animated through one lap, zoom included. `radius` is that of the scenery. */
export async function bakeGltf(shot: ShotContent, radius: number): Promise<ArrayBuffer> {
  const bounds = shot.path.getBounds();
  const center = bounds.getCenter(new Vector3());
  // A camera that pans on the spot has no size to go by.
  const size = Math.max(bounds.getSize(new Vector3()).length(), radius / 100);
  const camera = new PerspectiveCamera(DEFAULT_FOV, 16 / 9, Math.min(size, radius) / 1000, 10 * (size + radius));
  camera.name = 'Camera';
  const scene = new Scene().add(camera);
  if (center.length() > FAR * size) {
    const origin = Object.assign(new Group(), { name: 'Origin' });
    origin.position.copy(center);
    scene.add(origin.add(camera));
  }

  const follower = follow({ path: shot.path, options: { ...shot.options, space: scene } }, camera);
  const animations = [bakeClip(follower, { tolerance: { position: TOLERANCE * size } })];
  const exporter = new GLTFExporter().register(gltfLensPlugin);
  return (await exporter.parseAsync(scene, { binary: true, animations })) as ArrayBuffer;
}
