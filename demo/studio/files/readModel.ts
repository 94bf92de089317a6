import { PerspectiveCamera, Sphere, type WebGLRenderer } from 'three';
import { working } from '../notices.js';
import { exposeLights } from '../world/Lighting.js';
import { type Model, type ModelSource, turnModel } from '../world/scenery.js';
import { isGltf, isSplats } from './modelKinds.js';

async function load(source: ModelSource, renderer: WebGLRenderer): Promise<Model> {
  const { file, companions } = source;
  if (!isGltf(file) && !isSplats(file)) {
    throw new Error(
      'the studio reads models as glTF. Export it as .glb, from the program that made it or from Blender',
    );
  }
  if (file.size === 0) throw new Error('it is empty. Export or download it again');
  const start = await file.slice(0, 64).text();
  if (start.startsWith('version https://git-lfs')) {
    throw new Error('it is only a Git LFS pointer to the model. Run "git lfs pull", or download the file itself');
  }
  if (/^\s*<(!doctype|html)/i.test(start)) {
    throw new Error('it is a web page, not a model. Download it again with the page’s own download button');
  }

  const content = isGltf(file)
    ? await (await import('./readGltf.js')).readGltf(file, companions, renderer)
    : await (await import('./readSplats.js')).readSplats(file, renderer);
  const up = source.up ?? (source.zUp ? '+Z' : content.up);
  const model = turnModel({ ...content, source, up }, up);
  exposeLights(model.root, model.bounds.getBoundingSphere(new Sphere()));
  // Splats show only once sorted, and a first sort is slow, so it counts as part of loading.
  await Promise.all(
    (['editor', 'shot'] as const).map((viewer) => content.splats?.sort(viewer, new PerspectiveCamera())),
  );
  return model;
}

/** Loads glTF or Gaussian splats, and their loader with them, under a notice. Its errors say what to do. */
export function readModel(source: ModelSource, renderer: WebGLRenderer): Promise<Model> {
  return working(`Loading ${source.file.name}`, load(source, renderer));
}

/** What a loader finds in a file, in the file's own coordinates. `up` is what is usual for such files. */
export type ModelContent = Omit<Model, 'source' | 'root' | 'bounds'>;
