import { Group, type Light, LoadingManager, type Mesh, type WebGLRenderer } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import type { Model, ModelSource } from '../world/scenery.js';

/** Makes the loader take a file's buffers and images from `companions`, and never from the network. */
function linkCompanions({ json }: GLTFParser, companions: readonly File[], addresses: string[]): void {
  const missing: string[] = [];
  for (const resource of [...(json.buffers ?? []), ...(json.images ?? [])] as { uri?: string }[]) {
    if (resource.uri === undefined || resource.uri.startsWith('data:')) continue;
    const name = decodeURIComponent(resource.uri).split(/[/\\]/).pop() as string;
    const file = companions.find((file) => file.name === name);
    if (file) {
      resource.uri = URL.createObjectURL(file);
      addresses.push(resource.uri);
    } else missing.push(name);
  }
  if (missing.length) throw new Error(`it needs ${missing.join(' and ')}. Open or drop them together with it`);
}

/** Loads a `.gltf` or `.glb` file. */
export async function readModel(source: ModelSource, renderer: WebGLRenderer): Promise<Model> {
  const manager = new LoadingManager();
  const draco = new DRACOLoader(manager);
  const ktx2 = new KTX2Loader(manager).detectSupport(renderer);
  const addresses: string[] = [];
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setKTX2Loader(ktx2).setMeshoptDecoder(MeshoptDecoder);
  loader.register((parser) => ({
    name: 'companions',
    beforeRoot: async () => linkCompanions(parser, source.companions, addresses),
  }));
  try {
    const { scene, animations } = await loader.parseAsync(await source.file.arrayBuffer(), '');
    if (!scene) throw new Error('it has no scene');
    const root = new Group().add(scene);
    if (source.zUp) root.rotation.x = -Math.PI / 2;
    root.traverse((object) => {
      // The stage does the lighting.
      if ((object as Light).isLight) object.layers.disableAll();
      if ((object as Mesh).isMesh) object.castShadow = object.receiveShadow = true;
    });
    return { source, root, animations };
  } catch (failure) {
    // The decoders' workers fail with a message in a plain object.
    const { error } = failure as { error?: string };
    throw error ? new Error(error) : failure;
  } finally {
    for (const address of addresses) URL.revokeObjectURL(address);
    draco.dispose();
    ktx2.dispose();
  }
}
