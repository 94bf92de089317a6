import { SplatMesh } from '@sparkjsdev/spark';
import { Box3, type Vector3, type WebGLRenderer } from 'three';
import { Splats } from '../world/Splats.js';
import type { UpAxis } from '../world/scenery.js';
import type { ModelContent } from './readModel.js';

const MOST_SAMPLES = 20_000;
/** The share of the splats, at each side, that is left out of the bounds. A capture has strays and sky far away. */
const STRAYS = 0.02;
/** More than the header of any PLY file of splats. */
const HEADER_BYTES = 8192;

function boundsOfMost(centers: readonly Vector3[]): Box3 {
  const bounds = new Box3();
  const skipped = Math.floor(STRAYS * centers.length);
  for (const axis of ['x', 'y', 'z'] as const) {
    const sorted = Float64Array.from(centers, (center) => center[axis]).sort();
    bounds.min[axis] = sorted[skipped];
    bounds.max[axis] = sorted[sorted.length - 1 - skipped];
  }
  return bounds;
}

/** Trainers keep COLMAP's axes, with Y down. SPZ is defined as Y up, and nerfstudio notes its Z up in the header. */
function usualUp(file: File, header: string): UpAxis {
  if (/^comment Vertical Axis: z/im.test(header)) return '+Z';
  return /\.spz$/i.test(file.name) ? '+Y' : '−Y';
}

/** Loads Gaussian splats. */
export async function readSplats(file: File, renderer: WebGLRenderer): Promise<ModelContent> {
  const header = await file.slice(0, HEADER_BYTES).text();
  if (header.startsWith('ply') && /^element face [1-9]/m.test(header)) {
    throw new Error('it holds a mesh, not Gaussian splats. Import it into Blender, and export it as .glb');
  }
  // Spark's usual packing keeps a position to three digits, which is too few for a large scene.
  const mesh = new SplatMesh({ fileBytes: await file.arrayBuffer(), fileName: file.name, extSplats: true });
  await mesh.initialized.catch((error) => {
    const cause = error instanceof Error ? error.message : error;
    throw new Error(`it is damaged, cut off or not Gaussian splats. Export or download it again. (${cause})`);
  });

  const splats = mesh.extSplats as NonNullable<SplatMesh['extSplats']>;
  const samples = Math.min(splats.numSplats, MOST_SAMPLES);
  const centers = Array.from({ length: samples }, (_, sample) => Math.floor((sample * splats.numSplats) / samples))
    .map((index) => splats.getSplat(index).center.clone())
    .filter((center) => Number.isFinite(center.length()));
  if (!centers.length) throw new Error('it has no splats. Export it again');
  const up = usualUp(file, header);
  return { scene: mesh, animations: [], up, bounds: boundsOfMost(centers), splats: new Splats(mesh, renderer) };
}
